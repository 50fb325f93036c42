package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"sync/atomic"

	"github.com/coder/websocket"

	"parley/frontend"
	"parley/internal/access"
	"parley/internal/api"
)

// maxRequest holds the longest draft even when JSON escapes every byte of it.
const maxRequest = 32 << 20

// Pages serves the built view under its content policy.
func Pages(files fs.FS) http.Handler {
	pages := http.FileServerFS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", frontend.ContentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		pages.ServeHTTP(w, r)
	})
}

// DevPages serves the view from Vite's development server.
func DevPages(vite *url.URL) http.Handler { return httputil.NewSingleHostReverseProxy(vite) }

// ListenWeb serves the view and the API to one browser on a loopback address.
// The link that it returns signs that browser in as the local owner, once.
func (s *Server) ListenWeb(address string, pages http.Handler) (link string, err error) {
	if parsed, err := netip.ParseAddrPort(address); err != nil || !parsed.Addr().IsLoopback() {
		return "", fmt.Errorf("%s is not a loopback address with a port, such as 127.0.0.1:0", address)
	}
	if s.gate != nil {
		address = s.gate.host
	}
	listener, err := s.listen("tcp", address)
	if err != nil {
		return "", err
	}
	if s.gate == nil {
		s.gate = newGate(listener.Addr())
	}
	routes := http.NewServeMux()
	routes.Handle("GET /", pages)
	routes.Handle("GET /files/", s.files(access.House))
	routes.Handle("PUT /files/", s.files(access.House))
	routes.HandleFunc("GET /rpc", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil) // which refuses other origins
		if err == nil {
			conn.SetReadLimit(maxRequest)
			s.serve(socket{conn}, api.Visitor{Account: access.House})
		}
	})
	s.serveHTTP(listener, s.gate.guard(routes))
	return "http://" + s.gate.host + "/sign-in?token=" + s.gate.token, nil
}

// gate trades a one-time token for a cookie.
type gate struct {
	host, token string
	used        atomic.Bool
	cookie      http.Cookie
}

func newGate(address net.Addr) *gate {
	_, port, _ := net.SplitHostPort(address.String())
	return &gate{
		host:  address.String(),
		token: rand.Text(),
		// Browsers share cookies among a host's ports.
		cookie: http.Cookie{Name: "parley-" + port, Value: rand.Text(), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode},
	}
}

func (g *gate) guard(inner http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookie, err := r.Cookie(g.cookie.Name)
		switch signedIn := err == nil && equal(cookie.Value, g.cookie.Value); {
		case r.Host != g.host:
			http.Error(w, "Parley does not answer to this host name.", http.StatusMisdirectedRequest)
		case r.URL.Path == "/sign-in" && (signedIn || equal(r.URL.Query().Get("token"), g.token) && !g.used.Swap(true)):
			http.SetCookie(w, &g.cookie)
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case signedIn:
			inner.ServeHTTP(w, r)
		default:
			http.Error(w, "Open the link that Parley printed when it started. It works once.", http.StatusUnauthorized)
		}
	})
}

func equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// socket carries one JSON-RPC message in each WebSocket message.
type socket struct{ conn *websocket.Conn }

func (s socket) Send(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s socket) Recv() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s socket) Close() error { return s.conn.CloseNow() }
