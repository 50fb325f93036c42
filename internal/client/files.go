package client

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"

	"parley/internal/paths"
)

// Files passes GET /files/CONVERSATION/ID on to the runtime.
func (c *Client) Files() http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "runtime"})
	proxy.Transport = &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			socket, err := c.options.Paths.Socket()
			if err != nil {
				return nil, err
			}
			return new(net.Dialer).DialContext(ctx, "unix", paths.FileSocket(socket))
		},
	}
	return proxy
}
