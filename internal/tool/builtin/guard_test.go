package builtin

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"
)

func refused(err error) bool {
	_, ok := errors.AsType[privateError](err)
	return ok
}

func answers(addresses ...string) func(context.Context, string, string) ([]netip.Addr, error) {
	return func(context.Context, string, string) (found []netip.Addr, _ error) {
		for _, address := range addresses {
			found = append(found, netip.MustParseAddr(address))
		}
		return found, nil
	}
}

func TestGuardRefusesPrivateAddresses(t *testing.T) {
	for host, private := range map[string]bool{
		"127.0.0.1": true, "10.1.2.3": true, "172.16.0.1": true, "192.168.1.1": true, "169.254.1.1": true,
		"100.64.0.1": true, "224.0.0.1": true, "0.0.0.0": true, "0.1.2.3": true, "255.255.255.255": true,
		"::": true, "::1": true, "fe80::1": true, "fd00::1": true, "ff02::1": true, "::ffff:10.0.0.1": true,
		"64:ff9b::a00:1": true, "2002:a00:1::": true, "::a00:1": true, "203.0.113.7": false, "2001:db8::1": false,
	} {
		address := net.JoinHostPort(host, "80")
		if _, err := (guard{proxy: direct}).route(t.Context(), &url.URL{Scheme: "http", Host: address}); refused(err) != private {
			t.Errorf("route %s: %v", host, err)
		}
		if err := onlyPublic("name:80")("tcp", address, nil); refused(err) != private {
			t.Errorf("socket %s: %v", host, err)
		}
	}
}

func TestGuardAllowsOnlyTheListedHostAndPort(t *testing.T) {
	g := guard{allowed: []string{"LOCALHOST:3000", "10.0.0.5"}, proxy: direct}
	for host, want := range map[string]bool{"localhost:3000": true, "localhost.:3000": true, "localhost": false, "a.localhost:3000": false, "10.0.0.5:81": true, "10.0.0.6": false} {
		if _, err := g.route(t.Context(), &url.URL{Scheme: "http", Host: host}); (err == nil) != want {
			t.Errorf("%s: %v", host, err)
		}
	}
}

func TestGuardChecksNamesBehindAProxy(t *testing.T) {
	g := guard{proxy: func(*url.URL) (*url.URL, error) { return url.Parse("http://proxy.invalid") }}
	target := &url.URL{Scheme: "https", Host: "example.com"}
	g.lookup = answers("203.0.113.7", "10.0.0.1")
	if _, err := g.route(t.Context(), target); !refused(err) {
		t.Errorf("a private answer: %v", err)
	}
	g.lookup = answers()
	_, err := g.route(t.Context(), target)
	wantError(t, err, "not found")
	g.lookup = answers("::ffff:203.0.113.7")
	_, err = g.route(t.Context(), target)
	must(t, err)
}

func TestProxyIsToldTheCheckedAddress(t *testing.T) {
	// This proxy answers by itself, and connects nowhere.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, buffer, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer conn.Close()
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
		if inner, err := http.ReadRequest(buffer.Reader); err == nil {
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n"+r.Method+" "+r.Host+" "+inner.Host)
		}
	}))
	defer proxy.Close()
	client := http.Client{Transport: guard{proxy: func(*url.URL) (*url.URL, error) { return url.Parse(proxy.URL) }, lookup: answers("203.0.113.7")}}
	response, err := client.Get("http://page.invalid/")
	must(t, err)
	defer response.Body.Close()
	if got, _ := io.ReadAll(response.Body); string(got) != "CONNECT 203.0.113.7:80 page.invalid" {
		t.Errorf("the proxy saw %q", got)
	}
}
