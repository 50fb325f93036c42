package browser

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// publicHost is an address for documentation (RFC 5737). Only the tests' proxy is ever told it.
const publicHost = "203.0.113.7"

// proxyTo returns a proxy that leads every tunnel to one site on loopback.
func proxyTo(t *testing.T, site string) *url.URL {
	proxy, err := url.Parse(serve(t, func(w http.ResponseWriter, r *http.Request) {
		far, err := new(net.Dialer).DialContext(r.Context(), "tcp", strings.TrimPrefix(site, "http://"))
		if err != nil {
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer near.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
	}))
	require.NoError(t, err)
	return proxy
}

// reaching returns a page that asks a site for /secret in four ways. It loads until the worker and the socket have an answer.
func reaching(site string) string {
	return strings.ReplaceAll(`<a href=SECRET>Link</a><img src=SECRET><iframe src=SECRET></iframe><iframe id=wait></iframe><script>
		wait.contentDocument.open();
		const worker = new Worker(URL.createObjectURL(new Blob(['fetch("SECRET", {mode: "no-cors"}).finally(() => postMessage(0))'])));
		worker.onmessage = () => new WebSocket("SECRET".replace("http", "ws")).onclose = () => {
			document.body.append("all tried ", document.cookie);
			wait.contentDocument.close();
		}</script>`, "SECRET", site+"/secret")
}

func keepsPrivateSitesApart(v visitor) {
	var hits atomic.Int32
	private := serve(v.T, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/secret" {
			hits.Add(1)
		} else {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "on"})
		}
	})
	v.call("go", `{"url":%q}`, private)

	public := v
	public.site = "http://" + publicHost
	page := public.show(reaching(private))
	assert.Regexp(v, "(?s)kept apart.*all tried", page)
	assert.Contains(v, v.click(page, "Link"), "To go there, use browser_go")
	assert.Zero(v, hits.Load(), "from a public page of the same conversation")

	again := v.show("<iframe src=" + public.site + "></iframe>" + reaching(private))
	assert.Regexp(v, "(?s)kept apart.*all tried session=on", again)
	assert.Greater(v, v.number(again, "Link"), v.number(page, "Link"))
	assert.EqualValues(v, 4, hits.Load(), "a conversation's private sites reach each other")
}
