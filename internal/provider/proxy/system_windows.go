package proxy

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/mattn/go-ieproxy"
	"golang.org/x/net/http/httpproxy"

	"parley/internal/provider"
)

// systemRule follows Internet Options, a proxy script included.
func systemRule() rule {
	system := ieproxy.ReloadConf()
	var static httpproxy.Config
	if servers := system.Static.Protocols; system.Static.Active {
		socks := ""
		if servers["socks"] != "" {
			socks = "socks5://" + servers["socks"]
		}
		static = httpproxy.Config{
			HTTPProxy:  cmp.Or(servers["http"], servers[""], socks),
			HTTPSProxy: cmp.Or(servers["https"], servers[""], socks),
			NoProxy:    system.Static.NoProxy,
		}
	}
	// httpproxy cannot read Windows's usual exceptions for the local network.
	sparesLocal := strings.Contains(static.NoProxy, "<local>") || strings.Contains(static.NoProxy, "192.168.*")
	return func(target *url.URL) (*url.URL, error) {
		if system.Automatic.Active {
			found := system.Automatic.FindProxyForURL(target.Scheme + "://" + target.Host + "/")
			if first, _, _ := strings.Cut(found, ";"); first != "" {
				return &url.URL{Scheme: "http", Host: strings.TrimSpace(first)}, nil
			}
		}
		if sparesLocal && provider.IsLocal(target.Host) {
			return nil, nil
		}
		return static.ProxyFunc()(target)
	}
}
