// Package browser holds the tools that drive the user's own Chrome, Chromium or Edge, in a profile of Parley's.
package browser

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"sync"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/tool"
	"parley/internal/tool/builtin"
)

var errNoPage = errors.New("no page is open, or the browser has been closed since; open one with browser_go")

// Options are what a Kit works with.
type Options struct {
	// Folder is for its profiles.
	Folder   string
	Settings func() tool.Settings
	// Proxy returns the proxy for an address, or nil for none.
	Proxy func(*url.URL) (*url.URL, error)
}

// Kit is safe for concurrent use.
type Kit struct {
	folder  string
	network builtin.Kit

	// mu is held while a browser starts or ends, since a profile takes one at a time.
	mu       sync.Mutex
	closed   bool
	browsers map[string]*chrome // by account
}

// New starts nothing.
func New(options Options) *Kit {
	network := builtin.Kit{Settings: options.Settings, Proxy: options.Proxy}
	return &Kit{folder: options.Folder, network: network, browsers: map[string]*chrome{}}
}

// Tools returns them as a conversation's starter has them, or says why there are none here.
func (k *Kit) Tools(starter access.Account) ([]tool.Tool, fault.Code) {
	if installed() == "" {
		return nil, fault.NoBrowser
	}
	return user{k, starter.ID}.tools(), ""
}

// find returns a conversation's tab, or nil.
func (k *Kit) find(account, conversation string) *tab {
	k.mu.Lock()
	defer k.mu.Unlock()
	if c := k.browsers[account]; c != nil {
		return c.tab(func(t *tab) bool { return t.conversation == conversation && !t.now().behind })
	}
	return nil
}

// open returns a conversation's tab for an endpoint, and starts what that takes.
func (k *Kit) open(ctx context.Context, account, conversation string, to endpoint) (_ *tab, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return nil, errors.New("the browser was not started, since Parley is quitting")
	}
	c := k.browsers[account]
	if c != nil && !c.answers(ctx) && ctx.Err() == nil {
		c.close()
		delete(k.browsers, account)
		c = nil
	}
	if c == nil {
		if c, err = start(ctx, filepath.Join(k.folder, url.PathEscape(account)), k.network); err != nil {
			return nil, err
		}
		k.browsers[account] = c
	}
	apart := c.keptApart(to)
	t := c.tab(func(t *tab) bool { return t.conversation == conversation && t.apart == apart })
	if t == nil {
		if t, err = c.openTab(ctx, conversation, apart, k.closeUnused); err != nil {
			return nil, err
		}
	}
	t.comeForward()
	return t, nil
}

// closeUnused ends the browsers in which no conversation has a tab.
func (k *Kit) closeUnused() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for account, c := range k.browsers {
		if k.closed || c.tab(func(*tab) bool { return true }) == nil {
			c.close()
			delete(k.browsers, account)
		}
	}
}

// Release ends what is held for a conversation that has been deleted.
func (k *Kit) Release(conversation string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, c := range k.browsers {
		for _, t := range c.openTabs() {
			if t.conversation == conversation {
				t.close()
			}
		}
	}
}

// Close ends the browser.
func (k *Kit) Close() {
	k.mu.Lock()
	k.closed = true
	k.mu.Unlock()
	k.closeUnused()
}
