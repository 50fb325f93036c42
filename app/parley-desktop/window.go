package main

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/options"
	wails "github.com/wailsapp/wails/v2/pkg/runtime"

	"parley/internal/client"
	"parley/internal/notify/desktop"
	"parley/internal/paths"
	"parley/internal/protocol"
)

// Window is what the page may ask of its window. Wails binds every exported method.
type Window struct {
	folders     paths.Paths
	form        form
	services    *client.Client
	preferences *preferences
	placement   *placementFile
	native      native
	tray        *tray

	// opened is closed once ctx is set.
	opened chan struct{}
	ctx    context.Context

	exiting atomic.Bool
	// dialog is held while one of the system's dialogs is open.
	dialog sync.Mutex

	mu          sync.Mutex
	hidden      bool
	destination protocol.Destination
	arrived     bool
	// dragged are the files of the latest drag over the window.
	dragged []string
}

func newWindow(folders paths.Paths, form form) *Window {
	return &Window{
		folders:     folders,
		form:        form,
		services:    client.New(client.Options{Paths: folders, Discover: true}),
		preferences: loadPreferences(desktop.PreferencesFile(folders)),
		placement:   loadPlacement(filepath.Join(folders.State, "window.json")),
		opened:      make(chan struct{}),
	}
}

// Destination says where the page should open. It says so once: a page that loads again is sent nowhere.
func (w *Window) Destination() (destination protocol.Destination) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.arrived {
		destination, w.arrived = w.destination, true
	}
	return destination
}

// aim sets the Destination, for a page that is not listening to the runtime yet.
func (w *Window) aim(destination protocol.Destination) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if destination != (protocol.Destination{}) {
		w.destination = destination
	}
}

// OpenLink opens an http, https or mailto address in the system's own program.
func (*Window) OpenLink(url string) error { return openLink(url) }

// Copy puts text on the system's clipboard.
func (w *Window) Copy(text string) error { return wails.ClipboardSetText(w.context(), text) }

// SavePreferences keeps a JSON object, which the page gets back whenever it loads.
func (w *Window) SavePreferences(json string) error {
	if err := w.preferences.save(json); err != nil {
		return err
	}
	w.repaintBackground()
	w.native.followTheme()
	w.tray.refresh()
	return nil
}

// Moved saves the window's size and place, so that they outlive a crash.
func (w *Window) Moved() {
	ctx := w.context()
	if w.form.floats || w.isHidden() || wails.WindowIsMinimised(ctx) || wails.WindowIsFullscreen(ctx) {
		return
	}
	err := w.placement.update(func(p *placement) {
		if p.Maximised = wails.WindowIsMaximised(ctx); !p.Maximised {
			p.X, p.Y = wails.WindowGetPosition(ctx)
			p.Width, p.Height = wails.WindowGetSize(ctx)
		}
	})
	logFailure("save the window's place", err)
}

// context waits until the window exists.
func (w *Window) context() context.Context {
	<-w.opened
	return w.ctx
}

func (w *Window) started(ctx context.Context) {
	w.native.started(ctx, w)
	w.ctx = ctx
	close(w.opened)
}

func (w *Window) loaded(ctx context.Context) {
	w.native.loaded(ctx)
	w.tray.start()
}

// background is the view's --page colour, which shows until the page paints and while the window grows.
func (w *Window) background() *options.RGBA {
	if w.preferences.dark(systemIsDark) {
		return options.NewRGB(0x18, 0x18, 0x1b)
	}
	return options.NewRGB(0xff, 0xff, 0xff)
}

func (w *Window) repaintBackground() {
	colour := w.background()
	wails.WindowSetBackgroundColour(w.context(), colour.R, colour.G, colour.B, colour.A)
}
