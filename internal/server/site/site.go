// Package site checks how Parley is asked to serve, and works out its address,
// its host names and its certificate. It never listens.
package site

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// Plan is a set-up that is safe to serve.
type Plan struct {
	Setup  protocol.ServingSetup
	Listen netip.AddrPort
	// Certificate is nil for plain HTTP.
	Certificate *tls.Certificate
	// host is the one in links, unless the set-up has an origin.
	host string
}

// Check refuses a set-up that is malformed, or that would send passwords over a network in the clear.
// It returns the set-up in its usual spelling.
func Check(setup protocol.ServingSetup) (_ protocol.ServingSetup, listen netip.AddrPort, err error) {
	if listen, err = parseListen(cmp.Or(strings.TrimSpace(setup.Listen), protocol.DefaultListen)); err != nil {
		return setup, listen, err
	}
	setup.Listen = listen.String()
	if setup.Origin != "" || setup.Proxy {
		if setup.Origin, err = parseOrigin(strings.TrimSpace(setup.Origin)); err != nil {
			return setup, listen, err
		}
	}
	switch protected := setup.SelfSigned || setup.Certificate != "" || setup.Proxy; {
	case (setup.Certificate == "") != (setup.Key == ""):
		err = BadCertificate("a certificate and its key are both needed")
	case setup.SelfSigned && setup.Certificate != "":
		err = BadCertificate("there cannot be both your own and a self-signed one")
	case !protected && (!listen.Addr().IsLoopback() || setup.Origin != ""):
		address := cmp.Or(setup.Origin, setup.Listen)
		err = fault.New(fault.NeedsTLS, "%s reaches beyond this computer, where passwords need TLS. "+
			"Add --tls-cert and --tls-key, or --self-signed, or declare a reverse proxy with --proxy https://HOST.", address).With("address", address)
	}
	return setup, listen, err
}

// Make checks a set-up and loads its certificate. A self-signed one is kept in the file at selfSigned.
func Make(setup protocol.ServingSetup, selfSigned string, machine Machine) (*Plan, error) {
	setup, listen, err := Check(setup)
	if err != nil {
		return nil, err
	}
	p := &Plan{Setup: setup, Listen: listen, host: listen.Addr().String()}
	if origin, _ := url.Parse(setup.Origin); setup.Origin != "" {
		p.host = origin.Hostname()
	} else if listen.Addr().IsUnspecified() {
		p.host = machine.address(listen.Addr().Is4())
	}
	switch {
	case setup.SelfSigned && p.host == "":
		err = fault.New(fault.NoNetwork, "This computer has no network address. Connect it to a network, and try again.")
	case setup.SelfSigned:
		p.Certificate, err = keptCertificate(selfSigned, p.host, machine)
	case setup.Certificate != "":
		err = p.loadCertificate()
	}
	return p, err
}

func parseListen(text string) (netip.AddrPort, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil || strings.EqualFold(host, "localhost") {
		host, port = "127.0.0.1", cmp.Or(port, text)
	}
	ip, ipErr := netip.ParseAddr(cmp.Or(host, "::"))
	number, portErr := strconv.ParseUint(port, 10, 16)
	if ipErr != nil || portErr != nil || ip.Zone() != "" {
		return netip.AddrPort{}, fault.New(fault.BadListen, "%q is not an address to listen on. Give an IP address and a port, such as %s.", text, protocol.DefaultListen).
			With("address", text)
	}
	return netip.AddrPortFrom(ip.Unmap(), uint16(number)), nil
}

// parseOrigin spells an origin as a browser does.
func parseOrigin(text string) (string, error) {
	refused := fault.New(fault.BadOrigin, "%q is not an address that Parley can be served at. Give https:// and a host with no path, such as https://parley.example.com.", text).
		With("address", text)
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" || u.User != nil || strings.TrimPrefix(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return "", refused
	}
	host, err := idna.Lookup.ToASCII(u.Hostname())
	if err == nil {
		host, err = idna.Lookup.ToASCII(host) // which refuses what bytes that are no text turn into
	}
	if ip, notIP := netip.ParseAddr(u.Hostname()); notIP == nil && ip.Zone() == "" {
		host, err = ip.String(), nil
	}
	port, portErr := strconv.ParseUint(cmp.Or(u.Port(), "443"), 10, 16)
	if err != nil || host == "" || portErr != nil || port == 0 {
		return "", refused
	}
	return origin("https", host, uint16(port)), nil
}

func origin(scheme, host string, port uint16) string {
	usual := map[string]string{"http": ":80", "https": ":443"}[scheme]
	return scheme + "://" + strings.TrimSuffix(net.JoinHostPort(host, strconv.Itoa(int(port))), usual)
}

// Secure reports whether browsers come over TLS, Parley's or a proxy's.
func (p *Plan) Secure() bool { return p.Certificate != nil || p.Setup.Proxy }

// Scheme is the one that browsers use.
func (p *Plan) Scheme() string {
	if p.Secure() {
		return "https"
	}
	return "http"
}

// Address is where browsers find a site that listens on port.
func (p *Plan) Address(port uint16) protocol.Address {
	address := protocol.Address{Reach: protocol.Network, Origin: cmp.Or(p.Setup.Origin, origin(p.Scheme(), p.host, port))}
	if p.Listen.Addr().IsLoopback() && (p.Setup.Origin == "" || isLoopback(p.host)) {
		address.Reach = protocol.ThisMachine
	}
	return address
}

// Answers reports whether a Host header is one of this site's. Any other name may be
// a stranger's, pointed at this machine so that their page can talk to it.
func (p *Plan) Answers(header string) bool {
	if p.Setup.Proxy {
		return strings.EqualFold("https://"+strings.TrimSuffix(header, ":443"), p.Setup.Origin)
	}
	// The port may be that of a tunnel.
	host := (&url.URL{Host: header}).Hostname()
	return isLoopback(host) || p.Certificate != nil && p.Certificate.Leaf.VerifyHostname(host) == nil
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// ClientAddress is the peer's, or behind a declared proxy the one that the proxy added last. Earlier ones are the client's own word.
func (p *Plan) ClientAddress(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	client := peer.Addr().Unmap()
	if forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ","); p.Setup.Proxy && (client.IsLoopback() || client.IsPrivate()) {
		last := strings.TrimSpace(forwarded[strings.LastIndexByte(forwarded, ',')+1:])
		if ip, err := netip.ParseAddr(last); err == nil {
			client = ip
		} else if withPort, err := netip.ParseAddrPort(last); err == nil {
			client = withPort.Addr()
		}
	}
	return client.Unmap().WithZone("").String()
}

// Fingerprint is that of a self-signed certificate, for comparing with what a browser shows.
func (p *Plan) Fingerprint() string {
	if !p.Setup.SelfSigned {
		return ""
	}
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(p.Certificate.Leaf.Raw)), " ", ":")
}
