package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Go's default client follows these variables too, so the proxy would hear from a library as well. It dials only the scripted model.
func TestAFreshParleyContactsOnlyItsProvidersAndSaysNothingOfTheMachine(t *testing.T) {
	u := newUser(t, echo)
	model, err := url.Parse(u.model.URL)
	require.NoError(t, err)
	var mu sync.Mutex
	hosts, headers := map[string]bool{}, map[string]bool{}
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		mu.Lock()
		hosts[r.Host] = true
		for name := range r.Header {
			headers[name] = true
		}
		mu.Unlock()
		if r.Host != "compatible.example" {
			http.Error(out, "not here", http.StatusBadRequest)
			return
		}
		assert.Equal(t, "Parley", r.UserAgent())
		httputil.NewSingleHostReverseProxy(model).ServeHTTP(out, r)
	}))
	t.Cleanup(proxy.Close)
	u = u.with("HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL, "MINE=a-key")

	for _, kind := range []string{"compatible", "anthropic", "openai", "gemini"} {
		u.ok("provider", "add", kind, "--kind", kind, "--url", "http://"+kind+".example", "--key-env", "MINE", "--model", "m1")
		asked := u.run("ask", "--model", kind+"/m1", "See ![this](https://picture.example/a.png) at https://page.example")
		assert.Equal(t, kind == "compatible", asked.status == 0, asked.err)
	}
	u.ok("search", "page")
	u.run("doctor")
	u.ok("quit")

	mu.Lock()
	defer mu.Unlock()
	assert.Equal(t, []string{"anthropic.example", "compatible.example", "gemini.example", "openai.example"}, slices.Sorted(maps.Keys(hosts)))
	assert.Subset(t, []string{
		"Accept", "Accept-Encoding", "Anthropic-Version", "Authorization", "Content-Length", "Content-Type", "User-Agent", "X-Api-Key", "X-Goog-Api-Key",
	}, slices.Collect(maps.Keys(headers)))
}
