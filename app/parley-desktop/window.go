package main

import (
	"context"
	"log"
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/options"
	wails "github.com/wailsapp/wails/v2/pkg/runtime"

	"parley/internal/paths"
)

// Window is what the page may ask of its window. Wails binds every exported method.
type Window struct {
	folders     paths.Paths
	preferences *preferences
	placement   *placementFile
	native      native

	// opened is closed once ctx is set.
	opened chan struct{}
	ctx    context.Context
}

func newWindow(folders paths.Paths) *Window {
	return &Window{
		folders:     folders,
		preferences: loadPreferences(filepath.Join(folders.Config, "preferences.json")),
		placement:   loadPlacement(filepath.Join(folders.State, "window.json")),
		opened:      make(chan struct{}),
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
	return nil
}

// Moved saves the window's size and place, so that they outlive a crash.
func (w *Window) Moved() {
	ctx := w.context()
	if wails.WindowIsMinimised(ctx) || wails.WindowIsFullscreen(ctx) {
		return
	}
	err := w.placement.update(func(p *placement) {
		if p.Maximised = wails.WindowIsMaximised(ctx); !p.Maximised {
			p.X, p.Y = wails.WindowGetPosition(ctx)
			p.Width, p.Height = wails.WindowGetSize(ctx)
		}
	})
	if err != nil {
		log.Printf("save the window's place: %v", err)
	}
}

// context waits until the window exists.
func (w *Window) context() context.Context {
	<-w.opened
	return w.ctx
}

func (w *Window) started(ctx context.Context) {
	w.native.started(ctx, w.placement.last())
	w.ctx = ctx
	close(w.opened)
}

func (w *Window) closing(context.Context) (prevent bool) {
	w.Moved()
	return false
}

func (w *Window) raise() { w.native.raise(w.context()) }

func (w *Window) quit() { wails.Quit(w.context()) }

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
