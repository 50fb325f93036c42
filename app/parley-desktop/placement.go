package main

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"sync"

	"github.com/natefinch/atomic"
)

const (
	defaultWidth, defaultHeight = 1100, 760
	minWidth, minHeight         = 390, 480
)

// placement is where the window is. While it is maximised, the rest is where it returns to.
// The zero value is a window that has never been placed.
type placement struct {
	X         int  `json:"x"`
	Y         int  `json:"y"`
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

// within returns the nearest placement that lies wholly on one of the screens.
// A window that touches none goes to the middle of the first.
func (p placement) within(screens []image.Rectangle) placement {
	screen, most := image.Rect(0, 0, defaultWidth, defaultHeight), 0
	if len(screens) > 0 {
		screen = screens[0]
	}
	for _, candidate := range screens {
		shared := candidate.Intersect(image.Rect(p.X, p.Y, p.X+p.Width, p.Y+p.Height))
		if area := shared.Dx() * shared.Dy(); area > most {
			screen, most = candidate, area
		}
	}
	if p.Width <= 0 || p.Height <= 0 {
		p.Width, p.Height = defaultWidth, defaultHeight
	}
	p.Width = max(minWidth, min(p.Width, screen.Dx()))
	p.Height = max(minHeight, min(p.Height, screen.Dy()))
	if most == 0 {
		p.X, p.Y = screen.Min.X+(screen.Dx()-p.Width)/2, screen.Min.Y+(screen.Dy()-p.Height)/2
	}
	p.X = max(screen.Min.X, min(p.X, screen.Max.X-p.Width))
	p.Y = max(screen.Min.Y, min(p.Y, screen.Max.Y-p.Height))
	return p
}

// placementFile keeps a placement across launches.
type placementFile struct {
	path string

	mu    sync.Mutex
	saved placement
}

func loadPlacement(path string) *placementFile {
	file := &placementFile{path: path}
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &file.saved) != nil {
		file.saved = placement{}
	}
	return file
}

func (f *placementFile) last() placement {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.saved
}

// update writes only when change makes a difference.
func (f *placementFile) update(change func(*placement)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	next := f.saved
	if change(&next); next == f.saved {
		return nil
	}
	content, err := json.Marshal(next)
	if err == nil {
		err = atomic.WriteFile(f.path, bytes.NewReader(content))
	}
	if err == nil {
		f.saved = next
	}
	return err
}
