// Package screen is what the computer tools need of a window system.
package screen

import (
	"context"
	"errors"
	"image"
)

// ErrGone is returned for a window that does not exist.
var ErrGone = errors.New("there is no such window, or it has closed; list the windows again")

// Window is one of an application's own.
type Window struct {
	ID           uint32
	Title, Class string
	// Process is 0 where it is not known.
	Process int
	// Bounds are on the screen, without the frame.
	Bounds image.Rectangle
	// A Hidden one is minimised, or on another workspace.
	Hidden, Focused bool
}

// Button is one of the pointer's. A notch of the wheel is a press too.
type Button byte

// The buttons, numbered as in X11.
const (
	Left       Button = 1
	Right      Button = 3
	WheelUp    Button = 4
	WheelDown  Button = 5
	WheelLeft  Button = 6
	WheelRight Button = 7
)

// Sign draws the indicator for a monitor of that height. It names Esc only if that key could be had.
type Sign func(height int, escape bool) *image.RGBA

// Screen is a connection to a desktop, for one goroutine at a time.
// Input reaches the given window or none, and no key or button stays down.
type Screen interface {
	// Windows returns them from front to back.
	Windows() ([]Window, error)
	Window(id uint32) (Window, error)
	// Capture returns the window and its menus, with nothing of any window that covers it, and leaves it where it is.
	Capture(ctx context.Context, w Window) (*image.RGBA, error)
	// Activate brings the window to the front.
	Activate(ctx context.Context, w Window) error
	// Click presses a button at a point of the window.
	Click(ctx context.Context, w Window, at image.Point, button Button, times int) error
	// Press sends the strokes in short stretches. Before each, once the window has
	// dealt with the one before, it calls check. It returns how many were sent.
	Press(ctx context.Context, w Window, strokes []Stroke, check func() error) (int, error)
	// Indicate shows a sign above all windows until Close. A click on it, Esc and the loss of the desktop call stop, which must not block.
	Indicate(sign Sign, stop func()) error
	Close()
}
