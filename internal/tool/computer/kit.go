// Package computer holds the tools that see and work the user's desktop.
package computer

import (
	"cmp"
	"os"
	"runtime"
	"sync"
	"time"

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
	// Display and Bus are the X display and the session bus, by default this process's.
	Display, Bus string
}

// Kit is safe for concurrent use.
type Kit struct {
	Options
	offered bool
	leaving sync.WaitGroup

	mu      sync.Mutex
	control *control
	gone    chan struct{} // of the last control
	// foreseen has, by conversation, when a call that has not yet run was examined.
	foreseen map[string]time.Time
}

// New touches no display.
func New(options Options) *Kit {
	wayland := options.Display == "" && (os.Getenv("WAYLAND_DISPLAY") != "" || os.Getenv("XDG_SESSION_TYPE") == "wayland")
	options.Display, options.Bus = cmp.Or(options.Display, os.Getenv("DISPLAY")), cmp.Or(options.Bus, sessionBus())
	return &Kit{Options: options, offered: runtime.GOOS == "linux" && !wayland, foreseen: map[string]time.Time{}}
}

// Offered reports whether this system has the tools at all.
func (k *Kit) Offered() bool { return k.offered }

// Tools returns them as a conversation's starter has them, or says why there are none here.
func (k *Kit) Tools(starter access.Account) (tools []tool.Tool, _ fault.Code) {
	if !k.offered {
		return nil, fault.NotX11
	} else if k.Display == "" {
		return nil, fault.NoDisplay
	}
	for _, a := range actions() {
		c := call{k, starter.ID, a}
		tools = append(tools, tool.Tool{Spec: a.spec(), Foresee: c.foresee, Run: c.run})
	}
	return tools, ""
}
