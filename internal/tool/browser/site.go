package browser

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"parley/internal/tool/builtin"
)

const longestAddress = 8000

var errNotWeb = errors.New("only whole addresses that start with http:// or https:// are opened")

// hostNames maps as browsers do, which take an underscore.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// endpoint is where an address connects to.
type endpoint struct{ host, port string }

// site is what one yes covers: a host with or without "www.", on the usual two ports or on one other.
func (e endpoint) site() string {
	host := e.host
	if bare := strings.TrimPrefix(host, "www."); strings.Contains(bare, ".") {
		host = bare
	}
	site := net.JoinHostPort(host, e.port)
	if e.port == "80" || e.port == "443" {
		return strings.TrimSuffix(site, ":"+e.port)
	}
	return site
}

// endpointOf takes an address as the browser writes it. Its path may be one that net/url refuses.
func endpointOf(address string) (endpoint, error) {
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return endpoint{}, errNotWeb
	} else if parsed.User != nil {
		return endpoint{}, errors.New("an address with a user name or password is not opened")
	}
	e := endpoint{port: cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])}
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		e.host = ip.String()
	} else if e.host, err = hostNames.ToASCII(parsed.Hostname()); err != nil {
		return endpoint{}, errors.New("that host name is not valid")
	}
	if builtin.OffLimits(e.host) {
		return endpoint{}, builtin.ErrOffLimits
	}
	return e, nil
}

// destination checks a model's address, and writes its host in ASCII so that no look-alike passes on a card.
func destination(address string) (string, endpoint, error) {
	if len(address) > longestAddress {
		return "", endpoint{}, errors.New("the address is longer than the limit of 8,000 bytes")
	}
	address = strings.TrimSpace(address)
	e, err := endpointOf(address)
	if err != nil {
		return "", e, err
	}
	scheme, rest, _ := strings.Cut(address, "://")
	scheme, path := strings.ToLower(scheme), "/"
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		path = rest[end:]
	}
	authority := strings.TrimSuffix(net.JoinHostPort(e.host, e.port), map[string]string{"http": ":80", "https": ":443"}[scheme])
	return scheme + "://" + authority + path, e, nil
}
