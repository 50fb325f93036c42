package main

import (
	"sync"
	"sync/atomic"
	"time"

	"parley/internal/client"
)

const (
	// trayDelay leaves the processor to the page's first paint.
	trayDelay = 300 * time.Millisecond
	// redrawDelay gathers a burst of events into one redraw.
	redrawDelay = 100 * time.Millisecond
)

// tray keeps the system's tray icon and its menu up to date. It wakes only for
// a change. A nil tray, which is Quick ask's, is never visible.
type tray struct {
	window *Window
	begin  sync.Once
	stale  chan struct{}
	// hosted is whether the desktop has somewhere to show an icon.
	hosted atomic.Bool
	placed atomic.Bool
}

func newTray(window *Window) *tray { return &tray{window: window, stale: make(chan struct{}, 1)} }

// start may be called at every page load.
func (t *tray) start() {
	if t != nil {
		t.begin.Do(func() { time.AfterFunc(trayDelay, t.run) })
	}
}

func (t *tray) visible() bool { return t != nil && t.hosted.Load() && t.placed.Load() }

// refresh never blocks.
func (t *tray) refresh() {
	if t == nil {
		return
	}
	select {
	case t.stale <- struct{}{}:
	default:
	}
}

func (t *tray) remove() {
	if t.placed.Load() {
		removeStatusItem()
	}
}

func (t *tray) run() {
	go watchTrayHost(func(hosted bool) {
		t.hosted.Store(hosted)
		if hosted {
			t.refresh()
		} else {
			t.window.unhide()
		}
	})
	var draw func(trayLook)
	for range t.stale {
		time.Sleep(redrawDelay)
		if !t.hosted.Load() {
			continue
		}
		if draw == nil {
			if draw = placeStatusItem(t.choose); draw == nil {
				return
			}
			t.placed.Store(true)
		}
		draw(lookOf(t.window.currentWork(), t.window.words()))
	}
}

func (t *tray) choose(chosen row) {
	switch chosen.action {
	case openWindow:
		// Raised first, so that the window comes back even if the runtime cannot be reached.
		t.window.raise()
		logFailure("open from the tray", t.window.services.System.RaiseWindow(chosen.destination))
	case openQuickAsk:
		logFailure("open Quick ask", client.OpenWindow("--quick"))
	case quitParley:
		t.window.quitParley()
	}
}
