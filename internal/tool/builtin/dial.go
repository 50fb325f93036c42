package builtin

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"syscall"

	"parley/internal/provider"
)

// metadata are the addresses, other than link-local ones, where clouds hand out credentials.
var metadata = []netip.Addr{
	netip.MustParseAddr("100.100.100.200"),
	netip.MustParseAddr("168.63.129.16"),
	netip.MustParseAddr("192.0.0.192"),
	netip.MustParseAddr("fd00:ec2::254"),
	netip.MustParseAddr("fd20:ce::254"),
}

// ErrOffLimits refuses an address that no approval opens.
var ErrOffLimits = errors.New("link-local and cloud metadata addresses are never opened")

// OffLimits reports whether a host is written as such an address.
func OffLimits(host string) bool {
	ip, err := netip.ParseAddr(host)
	ip = ip.Unmap().WithZone("")
	return err == nil && (ip.IsLinkLocalUnicast() || ip.IsMulticast() || slices.Contains(metadata, ip))
}

// KnownPrivate reports, with no look-up, whether a host is written as a private one or is among the allowed hosts.
func (k Kit) KnownPrivate(host, port string) bool {
	ip, err := netip.ParseAddr(host)
	return provider.IsLoopback(host) || err == nil && !isPublic(ip) || guard{allowed: k.Settings().AllowedHosts}.allows(host, port)
}

// Dial connects to a public address, as read_page would. With approved, it also connects to a KnownPrivate host.
func (k Kit) Dial(ctx context.Context, host, port string, approved bool) (net.Conn, error) {
	target := &url.URL{Scheme: "https", Host: net.JoinHostPort(host, port)}
	if port == "80" {
		target.Scheme = "http"
	}
	refusal, private := privateError(target.Host), k.KnownPrivate(host, port)
	if OffLimits(host) {
		return nil, ErrOffLimits
	} else if private && !approved {
		return nil, refusal
	}
	via, err := k.Proxy(target)
	if err != nil {
		return nil, err
	}
	if via == nil {
		dialer := net.Dialer{Timeout: dialPatience, Control: onlyPublic(refusal)}
		if private {
			dialer.Control = withinLimits
		}
		return dialer.DialContext(ctx, "tcp", target.Host)
	}
	if !private {
		ip, err := guard{lookup: net.DefaultResolver.LookupNetIP}.resolve(ctx, host, refusal)
		if err != nil {
			return nil, err
		} else if port != "443" { // where no certificate would give away another answer to the proxy
			host = ip.String()
		}
	}
	return tunnel(ctx, via, net.JoinHostPort(host, port))
}

func withinLimits(_, address string, _ syscall.RawConn) error {
	if host, _, err := net.SplitHostPort(address); err != nil || OffLimits(host) {
		return ErrOffLimits
	}
	return nil
}
