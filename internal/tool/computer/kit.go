// Package computer holds the tools that see and work the user's desktop.
package computer

import (
	"parley/internal/access"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/tool"
)

// Options are what a Kit works with.
type Options struct {
	Paths  paths.Paths
	Events *event.Hub
	// Stop ends a conversation's turn at once, and returns when it has.
	Stop func(owner, conversation string)
}

// Kit is safe for concurrent use.
type Kit struct{ Options }

// New touches no display.
func New(options Options) *Kit { return &Kit{options} }

// Offered reports whether this system has the tools at all.
func (k *Kit) Offered() bool { return false }

// Tools returns them as a conversation's starter has them, or says why there are none here.
func (k *Kit) Tools(access.Account) ([]tool.Tool, fault.Code) { return nil, fault.NotSetUp }

// Release ends a conversation's control, once its turn has ended.
func (k *Kit) Release(string) {}

// Close ends all control.
func (k *Kit) Close() {}
