package builtin

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/proxy"
)

// tunnel connects to address through a proxy. net/http does so only for https.
func tunnel(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	var dialer proxy.ContextDialer = &net.Dialer{}
	port := "80"
	switch via.Scheme {
	case "http":
	case "https":
		dialer, port = &tls.Dialer{}, "443"
	default:
		socks, err := proxy.FromURL(via, proxy.Direct)
		if dialer, ok := socks.(proxy.ContextDialer); ok && err == nil {
			return dialer.DialContext(ctx, "tcp", address)
		}
		return nil, errors.New("the proxy must be an http, https or socks5 address")
	}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), port)))
	if err != nil {
		return nil, fmt.Errorf("reach the proxy: %w", err)
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := askForTunnel(conn, via.User, address); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func askForTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return fmt.Errorf("ask the proxy: %w", err)
	}
	// The buffer swallows nothing, since a web server never speaks first.
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, 64<<10)), request)
	if err != nil {
		return fmt.Errorf("read the proxy's answer: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the proxy refused the connection (%d); try the page's https address", response.StatusCode)
	}
	return nil
}
