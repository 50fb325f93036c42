package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pipes is a listener in memory, so that a test's time can be false.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return new(net.TCPAddr) }

func connected(t *testing.T, handler http.HandlerFunc) net.Conn {
	near, far := net.Pipe()
	listener, server := make(pipes, 1), &http.Server{Handler: handler}
	listener <- far
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	t.Cleanup(func() {
		_, _ = near.Close(), server.Close()
		serving.Wait()
		time.Sleep(time.Minute)
	})
	return near
}

func socketPair(t *testing.T, held *tally) (*socket, *websocket.Conn) {
	accepted := make(chan *websocket.Conn, 1)
	conn := connected(t, func(w http.ResponseWriter, r *http.Request) {
		conn, _ := websocket.Accept(w, r, nil)
		accepted <- conn
	})
	dial := func(context.Context, string, string) (net.Conn, error) { return conn, nil }
	browser, _, err := websocket.Dial(t.Context(), "ws://parley.test", &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}})
	require.NoError(t, err)
	s := &socket{lasts: t.Context(), unanswered: map[string]int{}, hold: func(n int) int { return held.add("", n) }}
	s.wire = webSocket{<-accepted, s}
	t.Cleanup(func() { _, _ = s.Close(), browser.CloseNow() })
	return s, browser
}

func TestPingsFindADeadSocket(t *testing.T) {
	for _, answers := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			s, browser := socketPair(t, new(tally))
			if answers {
				browser.CloseRead(t.Context())
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			go s.watch(ctx, func() bool { return true })
			_, err := s.Recv()
			require.Error(t, err)
			assert.Equal(t, answers, ctx.Err() != nil)
		})
	}
}

func TestUnansweredCallsAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		held := new(tally)
		s, browser := socketPair(t, held)
		ended := make(chan error)
		go func() {
			var err error
			for err == nil {
				_, err = s.Recv()
			}
			ended <- err
		}()
		call := func(id int) {
			require.NoError(t, browser.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":"A.B"}`, id)))
		}
		answer := func() string {
			_, message, err := browser.Read(t.Context())
			require.NoError(t, err)
			return string(message)
		}
		for id := range maxUnanswered + 1 {
			call(id)
		}
		assert.Contains(t, answer(), "too_many_calls")
		go func() { _ = s.Send([]byte(`{"jsonrpc":"2.0","id":7,"result":null}`)) }()
		answer()
		call(7)
		synctest.Wait()
		assert.Len(t, s.unanswered, maxUnanswered)

		held.add("", maxHeld) // as the account's other sockets would
		call(1000)
		require.ErrorIs(t, <-ended, errTooManyCalls)
		s.releaseAll()
		assert.Equal(t, maxHeld, held.add("", 0))
	})
}

func TestATransferMayBeSlowButNotStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		got := make(chan string, 1)
		upload := connected(t, func(w http.ResponseWriter, r *http.Request) {
			defer paceBody(w, r, maxUpload)()
			read, _ := io.ReadAll(r.Body)
			got <- string(read)
		})
		fmt.Fprint(upload, "PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n")
		for range 5 {
			time.Sleep(stallTimeout - time.Second)
			fmt.Fprint(upload, "x")
		}
		assert.Equal(t, "xxxxx", <-got)

		sent := make(chan int, 1)
		download := connected(t, paced(func(w http.ResponseWriter, _ *http.Request) {
			n, _ := w.Write(make([]byte, 100*writeChunk))
			sent <- n
		}))
		fmt.Fprint(download, "GET / HTTP/1.1\r\nHost: a\r\n\r\n")
		for range 5 {
			time.Sleep(stallTimeout - time.Second)
			_, err := io.CopyN(io.Discard, download, writeChunk+1024)
			require.NoError(t, err)
		}
		assert.Less(t, <-sent, 10*writeChunk)
	})
}

type peer struct {
	net.Conn
	address net.IP
	closed  bool
}

func (p *peer) RemoteAddr() net.Addr { return &net.TCPAddr{IP: p.address} }
func (p *peer) Close() error         { p.closed = true; return nil }

func TestOneAddressCannotTakeEveryConnection(t *testing.T) {
	var c crowd
	refuses := func(last byte) bool {
		conn := &peer{address: net.IPv4(203, 0, 113, last)}
		c.count(conn, http.StateNew)
		return conn.closed
	}
	for range maxConnections {
		require.False(t, refuses(1))
	}
	assert.True(t, refuses(1))
	assert.False(t, refuses(2))
	for range 2 {
		c.count(&peer{address: net.IPv4(203, 0, 113, 1)}, http.StateClosed)
	}
	assert.False(t, refuses(1))
}

func FuzzLocalPath(f *testing.F) {
	for _, seed := range []string{"/s/a?b#c", "//a.test", `/\a.test`, "/\t/a.test", "https://a.test", "javascript:1", "/a\r\nSet-Cookie: b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, next string) {
		// A browser drops tabs and line ends, and takes a backslash for a slash.
		read := strings.NewReplacer("\t", "", "\r", "", "\n", "", `\`, "/").Replace(localPath(next))
		assert.Equal(t, localPath(next), read)
		assert.True(t, strings.HasPrefix(read, "/") && !strings.HasPrefix(read, "//"))
		if address, err := url.Parse(read); err == nil {
			assert.Empty(t, address.Scheme+address.Host)
		}
	})
}
