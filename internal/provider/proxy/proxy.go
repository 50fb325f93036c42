// Package proxy chooses the proxy for a request: the configured one, else the
// environment's, else the system's, and never any for loopback.
package proxy

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"parley/internal/fault"
	"parley/internal/provider"
)

// systemLifetime is how long the system's settings are used before they are read again.
const systemLifetime = 30 * time.Second

// rule returns the proxy for an address, or nil for none.
type rule func(*url.URL) (*url.URL, error)

// Chooser is safe for concurrent use.
type Chooser struct {
	configured func() string
	getenv     func(string) string
	readSystem func() rule

	mu     sync.Mutex
	system rule
	readAt time.Time
}

// New returns a Chooser that calls configured, which may be nil, for each request.
func New(configured func() string) *Chooser {
	if configured == nil {
		configured = func() string { return "" }
	}
	return &Chooser{configured: configured, getenv: os.Getenv, readSystem: systemRule}
}

// Client returns an HTTP client that follows the Chooser. It sets no deadline
// on a response, which may stream for a long time.
func (c *Chooser) Client() *http.Client {
	return &http.Client{Transport: &http.Transport{
		Proxy:               func(request *http.Request) (*url.URL, error) { return c.For(request.URL) },
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     90 * time.Second,
		MaxIdleConnsPerHost: 8,
		ForceAttemptHTTP2:   true,
		// Pings find a connection that died with the network, as after sleep.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
	}}
}

// For returns the proxy for an address, or nil to connect directly.
func (c *Chooser) For(target *url.URL) (*url.URL, error) {
	if provider.IsLoopback(target.Hostname()) {
		return nil, nil
	}
	settings := httpproxy.Config{
		HTTPProxy:  cmp.Or(c.variable("HTTP_PROXY"), c.variable("ALL_PROXY")),
		HTTPSProxy: cmp.Or(c.variable("HTTPS_PROXY"), c.variable("ALL_PROXY")),
		NoProxy:    c.variable("NO_PROXY"),
	}
	if configured := strings.TrimSpace(c.configured()); configured != "" {
		// Going direct instead would defeat the user's choice.
		if err := Check(configured); err != nil {
			return nil, err
		}
		settings.HTTPProxy, settings.HTTPSProxy = configured, configured
	}
	if settings.HTTPProxy == "" && settings.HTTPSProxy == "" {
		return c.systemRule()(target)
	}
	return settings.ProxyFunc()(target)
}

func (c *Chooser) variable(name string) string {
	return cmp.Or(c.getenv(name), c.getenv(strings.ToLower(name)))
}

func (c *Chooser) systemRule() rule {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.system == nil || time.Since(c.readAt) > systemLifetime {
		c.system, c.readAt = c.readSystem(), time.Now()
	}
	return c.system
}

// Check says what is wrong with a proxy setting. An empty one follows the system.
func Check(address string) error {
	address = strings.TrimSpace(address)
	if address == "" {
		return nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	if parsed, err := url.Parse(address); err == nil && parsed.Hostname() != "" && strings.Trim(parsed.Path, "/") == "" {
		_, portErr := strconv.ParseUint(cmp.Or(parsed.Port(), "0"), 10, 16)
		switch parsed.Scheme {
		case "http", "https", "socks5", "socks5h":
			if portErr == nil {
				return nil
			}
		}
	}
	// The address is not repeated, since it may hold a password.
	const detail = "the proxy must be an http, https or socks5 address, such as http://proxy.example.com:8080"
	return fault.New(fault.Invalid, "The proxy setting cannot be used: %s.", detail).With("detail", detail)
}
