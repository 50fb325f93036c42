package proxy

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func chooser(configured string, environment map[string]string) *Chooser {
	c := New(func() string { return configured })
	c.getenv = func(name string) string { return environment[name] }
	c.readSystem = func() rule { return func(*url.URL) (*url.URL, error) { return url.Parse("http://system.test") } }
	return c
}

func chosen(t *testing.T, choose rule, address string) string {
	t.Helper()
	target, err := url.Parse(address)
	require.NoError(t, err)
	proxy, err := choose(target)
	require.NoError(t, err)
	if proxy == nil {
		return ""
	}
	return proxy.String()
}

func TestConfiguredThenEnvironmentThenSystem(t *testing.T) {
	environment := map[string]string{"all_proxy": "socks5://env.test:1", "NO_PROXY": "direct.test"}
	for want, c := range map[string]*Chooser{
		"http://set.test:2": chooser("set.test:2", environment), "socks5://env.test:1": chooser("", environment), "http://system.test": chooser("", nil),
	} {
		assert.Equal(t, want, chosen(t, c.For, "https://api.test"))
		for _, loopback := range []string{"http://LocalHost:1", "http://127.0.0.2", "http://[::1]:1", "http://a.localhost", "http://0.0.0.0:1"} {
			assert.Empty(t, chosen(t, c.For, loopback))
		}
	}
	assert.Empty(t, chosen(t, chooser("", environment).For, "https://direct.test"))
}

func TestClientGoesThroughTheProxy(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RequestURI) }))
	defer server.Close()
	response, err := chooser(server.URL, nil).Client().Get("http://api.invalid/v1")
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	asked, _ := io.ReadAll(response.Body)
	assert.Equal(t, "http://api.invalid/v1", string(asked))
}

func TestBadProxyIsRefusedAndNotBypassed(t *testing.T) {
	for _, good := range []string{"", "p.test:1", "https://me:pw@p.test/", "socks5h://[::1]:1"} {
		assert.NoError(t, Check(good), good)
	}
	for _, bad := range []string{"ftp://me:secret@p.test", "http://", "p.test:70000", "a b", "http://p.test/proxy.pac"} {
		_, err := chooser(bad, nil).For(&url.URL{Scheme: "https", Host: "api.test"})
		require.Error(t, err, bad)
		assert.NotContains(t, err.Error(), "secret")
	}
}
