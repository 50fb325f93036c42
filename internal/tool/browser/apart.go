package browser

import (
	"context"
	"net"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"parley/internal/tool"
	"parley/internal/tool/builtin"
)

// A relay cannot tell which page asks, and a tab cannot hold back its WebSockets or workers. So a conversation's
// private sites get a tab apart, in a browser context with a relay of its own, where no other site is shown.

// keptApart reports whether an endpoint is written as a private one, and is not among the allowed hosts.
func (c *chrome) keptApart(e endpoint) bool {
	written := builtin.Kit{Settings: func() tool.Settings { return tool.Settings{} }}.KnownPrivate(e.host, e.port)
	listed := c.network.Settings().AllowedHosts
	return written && !slices.Contains(listed, e.host) && !slices.Contains(listed, net.JoinHostPort(e.host, e.port))
}

// dialShared serves the profile's own context.
func (c *chrome) dialShared(ctx context.Context, e endpoint) (net.Conn, error) {
	return c.dial(ctx, e, slices.DeleteFunc(c.openTabs(), func(t *tab) bool { return t.apart || c.keptApart(e) }))
}

// ownContext opens a relay that lasts as long as ctx, and returns the option that puts the tab behind it.
func (t *tab) ownContext(ctx context.Context) (chromedp.ContextOption, error) {
	gate, err := openGate(ctx, func(ctx context.Context, e endpoint) (net.Conn, error) { return t.chrome.dial(ctx, e, []*tab{t}) })
	return chromedp.WithNewBrowserContext(func(p *target.CreateBrowserContextParams) {
		p.ProxyServer, p.ProxyBypassList = gate, noBypass
	}), err
}

// refuseDownloads holds for one browser context.
func (t *tab) refuseDownloads(ctx context.Context) error {
	return send(ctx, t.chrome.session, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "deny", BrowserContextID: chromedp.FromContext(t.life).BrowserContextID,
	})
}

// comeForward makes it the tab that its conversation's calls work in. Its numbers go on from the other's.
func (t *tab) comeForward() {
	var numbered int
	for _, other := range t.chrome.openTabs() {
		if other.conversation == t.conversation {
			other.change(func(s *state) { s.behind, numbered = other != t, max(numbered, s.numbered) })
		}
	}
	t.change(func(s *state) { s.numbered = max(s.numbered, numbered) })
}
