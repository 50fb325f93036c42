package builtin

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"parley/internal/timeline"
	"parley/internal/tool"
)

//go:embed web_search.md
var searchDescription string

const searchSchema = `{"type":"object","properties":{
"query":{"type":"string","description":"A few words, as typed into a search engine.","minLength":1,"maxLength":400}
},"required":["query"],"additionalProperties":false}`

const (
	maxHits        = 8
	maxAnswerBytes = 4 << 20
	searchPatience = 30 * time.Second
)

var searchServices = map[tool.SearchService]struct {
	name, base, path string
	needsKey         bool
}{
	tool.Brave:   {"Brave Search", "https://api.search.brave.com", "/res/v1/web/search", true},
	tool.Tavily:  {"Tavily", "https://api.tavily.com", "/search", true},
	tool.SearXNG: {"SearXNG", "", "/search", false},
}

type searchArguments struct {
	Query string `json:"query"`
}

// searchAnswer fits all the services. Brave uses Web and Description; the others, Results and Content.
type searchAnswer struct {
	Type    string `json:"type"`
	Results []hit  `json:"results"`
	Web     struct {
		Results []hit `json:"results"`
	} `json:"web"`
	FailedEngines []json.RawMessage `json:"unresponsive_engines"`
}

type hit struct {
	Title       string `json:"title"`
	URL         string `json:"url"`
	Content     string `json:"content"`
	Description string `json:"description"`
}

// searchAddress takes the service's address with or without its endpoint's path.
func searchAddress(search tool.Search) (*url.URL, error) {
	service := searchServices[search.Service]
	address, err := url.Parse(cmp.Or(strings.TrimSpace(search.URL), service.base))
	if err != nil {
		return nil, err
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), service.path) + service.path
	return address, nil
}

func searchAccount(search tool.Search) string {
	if checkSearch(search) != nil {
		return ""
	}
	address, _ := searchAddress(search)
	return "search:" + string(search.Service) + ":" + strings.ToLower(address.Host)
}

func (k Kit) webSearch(ctx context.Context, arguments searchArguments) (tool.Result, error) {
	search := k.Settings().Search
	if err := checkSearch(search); err != nil {
		return tool.Result{}, err
	}
	service, key := searchServices[search.Service], ""
	client := *k.HTTP
	client.Timeout = searchPatience
	if service.needsKey {
		var err error
		if key, err = k.Keys.Get(ctx, searchAccount(search)); err != nil {
			return tool.Result{}, fmt.Errorf("no key for %s could be read; enter it in Settings → Tools", service.name)
		}
		// A redirect would carry the key along.
		client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	request, err := searchRequest(ctx, search, key, arguments.Query)
	if err != nil {
		return tool.Result{}, err
	}
	response, err := client.Do(request)
	if err != nil {
		return tool.Result{}, fmt.Errorf("%s could not be reached (%w); check the network and its address in Settings → Tools", service.name, withoutAddress(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return tool.Result{}, fmt.Errorf("%s answered %d; %s", service.name, response.StatusCode, searchAdvice(search.Service, response.StatusCode))
	}
	var answer searchAnswer
	err = json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&answer)
	// Brave leaves its list out when it finds nothing.
	if err != nil || answer.Results == nil && answer.Web.Results == nil && answer.Type != "search" {
		return tool.Result{}, fmt.Errorf("%s did not answer with search results; check its address in Settings → Tools", service.name)
	}
	return answer.result()
}

func searchRequest(ctx context.Context, search tool.Search, key, query string) (*http.Request, error) {
	address, err := searchAddress(search)
	if err != nil {
		return nil, err
	}
	method, values := http.MethodGet, address.Query()
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {userAgent}}
	var body []byte
	switch search.Service {
	case tool.Brave:
		header.Set("X-Subscription-Token", key)
		values.Set("q", query)
		values.Set("count", fmt.Sprint(maxHits))
		values.Set("text_decorations", "false")
	case tool.Tavily:
		method = http.MethodPost
		header.Set("Authorization", "Bearer "+key)
		header.Set("Content-Type", "application/json")
		body, _ = json.Marshal(map[string]any{"query": query, "max_results": maxHits})
	case tool.SearXNG:
		values.Set("q", withoutBangs(query))
		values.Set("format", "json")
	}
	address.RawQuery = values.Encode()
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	return request, nil
}

// withoutBangs keeps a query text: at "!!", SearXNG redirects to another site.
func withoutBangs(query string) string {
	words := strings.Fields(query)
	for i, word := range words {
		if strings.HasPrefix(word, "!!") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func searchAdvice(service tool.SearchService, status int) string {
	switch {
	case service == tool.SearXNG && status == http.StatusForbidden:
		return "add json to search.formats in its settings.yml"
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusUnprocessableEntity:
		return "check the key in Settings → Tools"
	case status == http.StatusTooManyRequests || status == http.StatusPaymentRequired || status == 432 || status == 433:
		return "its rate limit or the plan's quota is used up, so wait or check the plan"
	case status >= http.StatusInternalServerError:
		return "try again later"
	}
	return "check its address in Settings → Tools"
}

func (a searchAnswer) result() (tool.Result, error) {
	var (
		links   []timeline.Link
		entries []string
	)
	seen := map[string]bool{}
	for _, found := range append(a.Results, a.Web.Results...) {
		address, err := url.Parse(found.URL)
		if err != nil || !isWeb(address) || seen[found.URL] || len(links) == maxHits {
			continue
		}
		seen[found.URL] = true
		title := cmp.Or(oneLine(html.UnescapeString(found.Title), 200), address.Host)
		excerpt := oneLine(cmp.Or(found.Content, html.UnescapeString(found.Description)), 1500)
		links = append(links, timeline.Link{URL: found.URL, Title: title})
		entries = append(entries, fmt.Sprintf("%d. %s\n%s\n%s", len(links), title, found.URL, excerpt))
	}
	if len(links) == 0 && len(a.FailedEngines) > 0 {
		return tool.Result{}, errors.New("nothing was found, but some of SearXNG's engines did not answer; try again later")
	}
	return tool.Result{Text: cmp.Or(strings.Join(entries, "\n\n"), "Nothing was found. Try other words."), Links: links}, nil
}
