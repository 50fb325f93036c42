// Package browser holds the tools that drive the user's own Chrome, Chromium or Edge, in a profile of Parley's.
package browser

import (
	"net/url"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/tool"
)

// Options are what a Kit works with.
type Options struct {
	// Folder is for its profiles.
	Folder   string
	Settings func() tool.Settings
	// Proxy returns the proxy for an address, or nil for none.
	Proxy func(*url.URL) (*url.URL, error)
}

// Kit is safe for concurrent use.
type Kit struct{ Options }

// New starts nothing.
func New(options Options) *Kit { return &Kit{options} }

// Tools returns them as a conversation's starter has them, or says why there are none here.
func (k *Kit) Tools(access.Account) ([]tool.Tool, fault.Code) { return nil, fault.NotSetUp }

// Release ends what is held for a conversation that has been deleted.
func (k *Kit) Release(string) {}

// Close ends the browser.
func (k *Kit) Close() {}
