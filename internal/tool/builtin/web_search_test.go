package builtin

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestSearchServices(t *testing.T) {
	const query = "台北 & a=b"
	const hits = `{"results":[{"title":"A &amp; B","url":"https://example.com/a","content":"excerpt"},{"url":"javascript:x"}]}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var posted searchArguments
		_ = json.NewDecoder(r.Body).Decode(&posted)
		switch asked := r.URL.Query().Get("q") == query; {
		case r.URL.Path == "/res/v1/web/search" && asked && r.Header.Get("X-Subscription-Token") == "key":
			_, _ = io.WriteString(w, `{"type":"search","web":`+strings.Replace(hits, "content", "description", 1)+`}`)
		case r.URL.Path == "/search" && posted.Query == query && r.Header.Get("Authorization") == "Bearer key",
			r.URL.Path == "/search" && asked && r.URL.Query().Get("format") == "json":
			_, _ = io.WriteString(w, hits)
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	for service := range searchServices {
		kit := newKit(t, &tool.Settings{Search: tool.Search{Service: service, URL: server.URL + "/"}})
		must(t, kit.SetSecret(t.Context(), tool.WebSearch, " key\n"))
		result, err := run(t, kit, tool.WebSearch, searchArguments{query})
		must(t, err)
		if len(result.Links) != 1 || result.Links[0] != (timeline.Link{URL: "https://example.com/a", Title: "A & B"}) || !strings.Contains(result.Text, "excerpt") {
			t.Errorf("%s: %+v", service, result)
		}
		if err := kit.Test(t.Context(), tool.WebSearch); !fault.Is(err, fault.Invalid) {
			t.Errorf("%s: a refused test gave %v", service, err)
		}
	}
}

func TestSearchKeyFollowsNoRedirect(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	server := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusFound))
	defer server.Close()
	kit := newKit(t, &tool.Settings{Search: tool.Search{Service: tool.Brave, URL: server.URL}})
	wantError(t, kit.Test(t.Context(), tool.WebSearch), "no key")
	must(t, kit.SetSecret(t.Context(), tool.WebSearch, "key"))
	wantError(t, kit.Test(t.Context(), tool.WebSearch), "302")
}
