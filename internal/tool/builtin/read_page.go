package builtin

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"parley/internal/tool"
)

//go:embed read_page.md
var pageDescription string

const pageSchema = `{"type":"object","properties":{
"url":{"type":"string","description":"The whole address, starting with http:// or https://."}
},"required":["url"],"additionalProperties":false}`

const (
	maxPageBytes = 10 << 20
	maxRedirects = 10
	pagePatience = 30 * time.Second
	userAgent    = "Mozilla/5.0 (compatible; Parley)"
)

var errPageTooLarge = fmt.Errorf("the page is larger than the limit of %d MB", maxPageBytes>>20)

type pageArguments struct {
	URL string `json:"url"`
}

// PageAddress returns the address in read_page's arguments, or "".
func PageAddress(arguments json.RawMessage) string {
	var page pageArguments
	if json.Unmarshal(arguments, &page) != nil {
		return ""
	}
	return strings.TrimSpace(page.URL)
}

func (k Kit) readPage(ctx context.Context, arguments pageArguments) (tool.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, pagePatience)
	defer cancel()
	result, err := k.fetch(ctx, strings.TrimSpace(arguments.URL))
	if refusal, ok := errors.AsType[privateError](err); ok {
		return result, refusal
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return result, fmt.Errorf("the page was not read within %v; try again later, or another source", pagePatience)
	}
	return result, withoutAddress(err)
}

func (k Kit) fetch(ctx context.Context, address string) (tool.Result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return tool.Result{}, errors.New("that is no web address; give one such as https://example.com/page")
	}
	request.URL.RawQuery = escapeQuery(request.URL.RawQuery)
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "text/html, text/markdown, text/plain, application/json, */*;q=0.8")
	client := http.Client{
		Transport: k.Guarded(),
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			if len(earlier) > maxRedirects {
				return fmt.Errorf("the page redirects more than %d times; it may need cookies or a sign-in", maxRedirects)
			}
			next.Header.Del("Referer")
			return nil
		},
	}
	response, err := client.Do(request)
	if err != nil {
		return tool.Result{}, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return tool.Result{}, fmt.Errorf("the site answered %d %s; check the address, or try another source", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if response.ContentLength > maxPageBytes {
		return tool.Result{}, errPageTooLarge
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes+1))
	if err != nil {
		return tool.Result{}, fmt.Errorf("the page broke off: %w", err)
	}
	if len(content) > maxPageBytes {
		return tool.Result{}, errPageTooLarge
	}
	return present(ctx, content, response.Header.Get("Content-Type"), response.Request.URL)
}

// escapeQuery does what a browser does with spaces and Chinese, which net/http would send raw.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, b := range []byte(query) {
		if b == ' ' || b >= utf8.RuneSelf {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// present turns a response's body into what a model can take.
func present(ctx context.Context, content []byte, contentType string, address *url.URL) (tool.Result, error) {
	sniffed, _, _ := mime.ParseMediaType(http.DetectContentType(content))
	kind, _, _ := mime.ParseMediaType(contentType)
	if kind == "" || kind == "application/octet-stream" {
		kind = sniffed
	}
	switch sniffed {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		name := path.Base(address.Path)
		if strings.Trim(name, "./") == "" {
			name = "picture." + path.Base(sniffed)
		}
		picture := tool.File{Name: oneLine(name, 100), MIME: sniffed, Data: content}
		return tool.Result{Text: "The picture at " + address.String(), Files: []tool.File{picture}}, nil
	}
	if !strings.HasPrefix(kind, "text/") && !strings.HasPrefix(sniffed, "text/") {
		return tool.Result{}, fmt.Errorf("the address holds %s; only web pages, text, JSON and pictures can be read", kind)
	}
	// The library guesses from the first kilobyte, which often is plain ASCII.
	if encoding, _, certain := charset.DetermineEncoding(content, contentType); certain || !utf8.Valid(content) {
		var err error
		if content, err = encoding.NewDecoder().Bytes(content); err != nil {
			return tool.Result{}, fmt.Errorf("decode the page: %w", err)
		}
	}
	text := strings.ToValidUTF8(strings.TrimPrefix(string(content), "\uFEFF"), "\uFFFD")
	if kind == "text/html" || kind == "application/xhtml+xml" {
		text, err := readable(ctx, text, address)
		return tool.Result{Text: text}, err
	}
	if strings.TrimSpace(text) == "" {
		text = "The page is empty."
	}
	return tool.Result{Text: text}, nil
}
