package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"

	"parley/internal/provider"
)

const dialPatience = 10 * time.Second

var (
	// reserved is what netip takes for global unicast, but is not on the Internet.
	// 198.18.0.0/15 is left out: VPN programs give its addresses to public names.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // Teredo
		netip.MustParsePrefix("2002::/16"), // 6to4
	}
	// Outside this lie the IPv4-mapped, NAT64 and site-local addresses.
	internetV6 = netip.MustParsePrefix("2000::/3")
)

func isPublic(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || internetV6.Contains(ip)) &&
		!slices.ContainsFunc(reserved, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// privateError refuses the HOST:PORT that it holds.
type privateError string

func (e privateError) Error() string {
	return string(e) + " is a private or local address, so it was not read; an administrator can allow it in Settings → Tools, and for a member in Settings → People"
}

// guard is a RoundTripper that reaches only public addresses and allowed
// hosts. It sees each redirect as a request of its own.
type guard struct {
	allowed []string
	proxy   func(*url.URL) (*url.URL, error)
	lookup  func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	transport, err := g.route(request.Context(), request.URL)
	if err != nil {
		return nil, err
	}
	return transport.RoundTrip(request)
}

// route returns a transport for this one address, or refuses it. It dials nothing.
func (g guard) route(ctx context.Context, target *url.URL) (*http.Transport, error) {
	switch {
	case !isWeb(target):
		return nil, errors.New("only addresses that start with http:// or https:// can be read")
	case target.User != nil:
		return nil, errors.New("an address with a user name or password is not read")
	}
	host, port := canonicalHost(target.Hostname()), cmp.Or(target.Port(), map[string]string{"http": "80", "https": "443"}[target.Scheme])
	refusal := privateError(net.JoinHostPort(host, port))
	allowed := g.allows(host, port)
	if ip, err := netip.ParseAddr(host); !allowed && (provider.IsLoopback(host) || err == nil && !isPublic(ip)) {
		return nil, refusal
	}
	via, err := g.proxy(target)
	if err != nil {
		return nil, err
	}
	dialer := &net.Dialer{Timeout: dialPatience}
	transport := &http.Transport{
		Proxy: http.ProxyURL(via), DialContext: dialer.DialContext, TLSHandshakeTimeout: dialPatience,
		DisableKeepAlives: true, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10,
	}
	if allowed {
		return transport, nil
	}
	if via == nil {
		dialer.Control = onlyPublic(refusal)
		return transport, nil
	}
	ip, err := g.resolve(ctx, host, refusal)
	if err != nil {
		return nil, err
	}
	// A proxy looks the name up again, and may get another answer. With https the
	// certificate gives that away; with http the proxy is told the checked address.
	if target.Scheme == "http" {
		transport.Proxy = nil
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return tunnel(ctx, via, net.JoinHostPort(ip.String(), port))
		}
	}
	return transport, nil
}

func (g guard) allows(host, port string) bool {
	return slices.ContainsFunc(g.allowed, func(entry string) bool {
		allowedHost, allowedPort, ok := splitHost(entry)
		return ok && allowedHost == host && (allowedPort == "" || allowedPort == port)
	})
}

// resolve returns an address of a host that has only public ones, IPv4 if it can.
func (g guard) resolve(ctx context.Context, host string, refusal privateError) (netip.Addr, error) {
	found, err := g.lookup(ctx, "ip", host)
	if err != nil || len(found) == 0 {
		return netip.Addr{}, fmt.Errorf("%s was not found; if only the proxy knows that name, the user can allow it in Settings → Tools", host)
	}
	var best netip.Addr
	for _, ip := range found {
		// The resolver may give plain IPv4 answers in their mapped form.
		if ip = ip.Unmap(); !isPublic(ip) {
			return netip.Addr{}, refusal
		}
		if !best.Is4() {
			best = ip
		}
	}
	return best, nil
}

// onlyPublic checks the very address that a socket is about to connect to.
func onlyPublic(refusal privateError) func(network, address string, _ syscall.RawConn) error {
	return func(_, address string, _ syscall.RawConn) error {
		if peer, err := netip.ParseAddrPort(address); err != nil || !isPublic(peer.Addr()) {
			return refusal
		}
		return nil
	}
}
