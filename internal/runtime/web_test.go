package runtime

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/frontend"
	"parley/internal/fault"
	"parley/internal/protocol"
)

func TestBrowserNeedsTheOneTimeLink(t *testing.T) {
	w := newWorld(t, echo)
	origin, _, _ := strings.Cut(w.link, "/sign-in")
	browser, stranger := &http.Client{Jar: must(cookiejar.New(nil))(t)}, &http.Client{}
	get := func(c *http.Client, address, host string) *http.Response {
		request := must(http.NewRequest(http.MethodGet, address, nil))(t)
		request.Host = host
		response := must(c.Do(request))(t)
		require.NoError(t, response.Body.Close())
		return response
	}
	dial := func(c *http.Client, from string) (*websocket.Conn, error) {
		conn, _, err := websocket.Dial(t.Context(), origin+"/rpc", &websocket.DialOptions{HTTPClient: c, HTTPHeader: http.Header{"Origin": {from}}})
		return conn, err
	}

	assert.Equal(t, "/sign-in", get(stranger, origin, "").Request.URL.Path)
	assert.Equal(t, "/sign-in", get(stranger, origin+"/sign-in?token=guess", "").Request.URL.Path)
	assert.Equal(t, http.StatusMisdirectedRequest, get(browser, w.link, "rebound.example").StatusCode)
	assert.Equal(t, frontend.ContentPolicy, get(browser, w.link, "").Header.Get("Content-Security-Policy"))
	assert.Equal(t, "/sign-in", get(stranger, w.link, "").Request.URL.Path, "the link is used up")

	_, err := dial(stranger, origin)
	require.Error(t, err)
	_, err = dial(browser, "https://elsewhere.example")
	require.Error(t, err)
	conn := must(dial(browser, origin))(t)
	defer func() { _ = conn.CloseNow() }()
	require.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(`{"jsonrpc":"2.0","id":1,"method":"Agents.List"}`)))
	_, answer, err := conn.Read(t.Context())
	require.NoError(t, err)
	assert.Contains(t, string(answer), "mock/m1")
}

func TestFetchImageReturnsOnlyPictures(t *testing.T) {
	w := newWorld(t, echo)
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(out, map[string]string{"/gif": "GIF89a", "/page": "<html>", "/huge": "GIF89a" + strings.Repeat("x", 10<<20)}[r.URL.Path])
	}))
	defer site.Close()
	assert.Equal(t, "data:image/gif;base64,R0lGODlh", must(w.System.FetchImage(protocol.Link{URL: site.URL + "/gif"}))(t))
	for address, code := range map[string]fault.Code{site.URL + "/page": fault.BadImage, site.URL + "/huge": fault.BadImage, "file:///a.gif": fault.BadLink} {
		_, err := w.System.FetchImage(protocol.Link{URL: address})
		assert.True(t, fault.Is(err, code), address)
	}
}
