//go:build !darwin || cgo

package main

import (
	"bytes"
	"runtime"
	"sync"
	"time"

	"fyne.io/systray"

	"parley/build/icon"
)

// placingPatience is needed because systray reports a failure only to the log.
const placingPatience = 10 * time.Second

// statusItem is the icon in the system's tray. Its menu's items are relabelled and
// hidden but never removed, because systray can panic on a click during a removal.
type statusItem struct {
	choose  func(row)
	icon    []byte
	tooltip string
	slots   []*slot
}

// slot is an item of the menu, and the row that it shows now.
type slot struct {
	item *systray.MenuItem

	mu  sync.Mutex
	row row
}

// placeStatusItem returns the function that draws the item, or nil if the system has refused one.
func placeStatusItem(choose func(row)) (draw func(trayLook)) {
	ready := make(chan struct{})
	startSystray(func() { close(ready) })
	select {
	case <-ready:
		return (&statusItem{choose: choose}).draw
	case <-time.After(placingPatience):
		return nil
	}
}

func (s *statusItem) draw(look trayLook) {
	if !bytes.Equal(s.icon, look.icon) {
		s.icon = look.icon
		if runtime.GOOS == "windows" {
			look.icon = icon.AsICO(look.icon)
		}
		systray.SetIcon(look.icon)
	}
	if s.tooltip != look.tooltip {
		s.tooltip = look.tooltip
		systray.SetTooltip(look.tooltip)
	}
	index := 0
	for section, rows := range look.sections {
		if section > 0 && index == len(s.slots) {
			systray.AddSeparator()
		}
		for _, next := range rows {
			if index == len(s.slots) {
				s.slots = append(s.slots, newSlot(s.choose))
			}
			s.slots[index].show(next)
			index++
		}
	}
}

func newSlot(choose func(row)) *slot {
	s := &slot{item: systray.AddMenuItem("", "")}
	s.item.Hide()
	go func() {
		for range s.item.ClickedCh {
			s.mu.Lock()
			go choose(s.row)
			s.mu.Unlock()
		}
	}()
	return s
}

func (s *slot) show(next row) {
	s.mu.Lock()
	last := s.row
	s.row = next
	s.mu.Unlock()
	switch next.label {
	case last.label:
	case "":
		s.item.Hide()
	default:
		s.item.SetTitle(literal(runtime.GOOS, next.label))
		if next.action == heading {
			s.item.Disable()
		}
		s.item.Show()
	}
}
