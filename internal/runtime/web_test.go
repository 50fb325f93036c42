package runtime

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/creachadair/jrpc2/channel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/frontend"
	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
)

func TestTheDevelopmentLinkWorksOnce(t *testing.T) {
	w := newWorld(t, echo)
	first, second := w.signedOut(), w.signedOut()
	path := strings.TrimPrefix(w.link, first.Origin)
	first.get("/sign-in?token=guess")
	assert.False(t, first.isIn())
	first.get(path)
	second.get(path)
	assert.Equal(t, access.House, must(first.connect().Accounts.Me())(t).Account.ID)
	assert.False(t, second.isIn())
}

func TestEverythingNeedsASignIn(t *testing.T) {
	b := newWorld(t, echo).signedOut()
	for _, path := range []string{"/rpc", "/rpc/stream", "/index.html", "/assets/a.js", "/files/backup", "/files/a/b", "/files/attachments/a/original", "/files/exports/a/md"} {
		assert.Equal(t, http.StatusUnauthorized, b.get(path).StatusCode, path)
	}
	for _, path := range []string{"/rpc/stream/a", "/files/attachments/a", "/files/histories/a", "/files/backups/a"} {
		assert.Equal(t, http.StatusUnauthorized, must(b.Do(http.MethodPut, path, strings.NewReader("x")))(t).StatusCode, path)
	}
	assert.Equal(t, "/sign-in", b.get("/").Header.Get("Location"))
	assert.Contains(t, b.get("/sign-in", "Accept-Language", "zh-TW,en;q=0.5").Text, "登入 Parley")
	_, err := b.Dial()
	assert.ErrorContains(t, err, "401")
}

func TestHostAndOriginAreChecked(t *testing.T) {
	w := newWorld(t, echo)
	b := w.invited(access.House)
	for _, path := range []string{"/", "/sign-in", "/s/a", "/rpc"} {
		assert.Equal(t, http.StatusMisdirectedRequest, b.get(path, "Host", "rebound.example").StatusCode, path)
	}
	assert.Equal(t, http.StatusOK, b.get("/sign-in", "Host", "localhost:9000").StatusCode, "as through a tunnel")
	for _, from := range [][]string{
		{"Origin", "https://elsewhere.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"},
		{"Origin", strings.Replace(b.Origin, "http", "https", 1)}, {"Sec-Fetch-Site", "same-site"},
	} {
		for _, request := range []string{"GET /rpc", "GET /rpc/stream", "PUT /rpc/stream/a", "GET /files/backup", "PUT /files/backups/a", "POST /sign-in", "POST /sign-in/redeem", "POST /sign-out"} {
			method, path, _ := strings.Cut(request, " ")
			assert.Equal(t, http.StatusForbidden, must(b.Do(method, path, nil, from...))(t).StatusCode, "%s from %s", request, from)
		}
	}
	assert.Equal(t, http.StatusOK, b.get("/", "Sec-Fetch-Site", "cross-site").StatusCode, "another site may link to a page")
}

func TestTheViewIsCompressedAndCacheable(t *testing.T) {
	b := newWorld(t, echo).invited(access.House)
	plain, packed := b.get("/", "Accept-Encoding", "gzip;q=0"), b.get("/", "Accept-Encoding", "br, gzip")
	assert.Equal(t, "the view", plain.Text)
	assert.Equal(t, frontend.ContentPolicy, plain.Header.Get("Content-Security-Policy"))
	assert.Equal(t, "the view", string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(packed.Text)))(t)))(t)))
	assert.Equal(t, http.StatusNotModified, b.get("/", "If-None-Match", plain.Header.Get("ETag")).StatusCode)
	assert.Equal(t, http.StatusNotFound, b.get("/absent").StatusCode)
}

func TestRequestSizesAreLimited(t *testing.T) {
	b := newWorld(t, echo).invited(access.House)
	assert.Equal(t, http.StatusRequestEntityTooLarge, must(b.SignIn("owner", strings.Repeat("x", 40<<10)))(t).StatusCode)

	address := must(url.Parse(b.Origin))(t)
	status := func(headers string) int {
		conn := must(net.Dial("tcp", address.Host))(t)
		defer conn.Close()
		cookie := ""
		for _, each := range b.Client.Jar.Cookies(address) {
			cookie += each.String() + "; "
		}
		fmt.Fprintf(conn, "PUT /files/backups/a HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\n%s\r\n\r\n", address.Host, cookie, headers)
		return must(http.ReadResponse(bufio.NewReader(conn), nil))(t).StatusCode
	}
	assert.Equal(t, http.StatusRequestEntityTooLarge, status("Content-Length: 1000000000000"))
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, status("Filler: "+strings.Repeat("x", 40<<10)))

	const call = `{"jsonrpc":"2.0","id":1,"method":"Accounts.Me"}`
	for name, message := range map[string]string{
		"a batch": "[" + call + "]", "a notification": `{"jsonrpc":"2.0","method":"Accounts.Me"}`, "no JSON": "{", "too long": call + strings.Repeat(" ", 32<<20),
	} {
		socket := must(b.Dial())(t)
		_ = socket.Send([]byte(message))
		_, err := socket.Recv()
		assert.Error(t, err, name)
		_ = socket.Close()
	}
}

func TestSocketsAreLimitedForEachSignIn(t *testing.T) {
	w := newWorld(t, echo)
	b := w.invited(access.House)
	var sockets []channel.Channel
	for range 32 {
		sockets = append(sockets, must(b.Dial())(t))
	}
	_, err := b.Dial()
	require.ErrorContains(t, err, "429")
	other := w.signedOut()
	other.signIn("owner", goodPassword)
	for _, socket := range append(sockets, must(other.Dial())(t)) {
		_ = socket.Close()
	}
}

func TestCallsWorkWithoutAWebSocket(t *testing.T) {
	w := newWorld(t, echo)
	ann, bob := w.newcomer("Ann", false), w.newcomer("Bob", false)
	stream := must(ann.Client.Get(ann.Origin + "/rpc/stream"))(t)
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	next := func() string {
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data: "); found {
				return data
			}
		}
		return ""
	}
	path := next()
	call := func(b tab, method string) int {
		return must(b.Do(http.MethodPut, path, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"`+method+`"}`)))(t).StatusCode
	}
	assert.Equal(t, http.StatusGone, call(bob, "Accounts.Me"), "a stream is one sign-in's")
	require.Equal(t, http.StatusNoContent, call(ann, "Accounts.Me"))
	assert.Contains(t, next(), `"name":"Ann"`)
	call(ann, "Serving.Status")
	assert.Contains(t, next(), string(fault.AdminsOnly))
	w.setDisabled("Ann", true)
	assert.Empty(t, next())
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
