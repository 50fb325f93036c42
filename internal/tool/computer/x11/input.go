package x11

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"parley/internal/tool/computer/screen"
)

const (
	// reaction is the time that an application gets to move its focus, retitle its window or paint.
	reaction = 120 * time.Millisecond
	patience = 10 * time.Second
	// pingMark sets these pings apart from the window manager's, which carry a time.
	pingMark = 0xfff00000

	held = xproto.KeyButMaskShift | xproto.KeyButMaskControl | xproto.KeyButMaskMod1 | xproto.KeyButMaskMod4 | xproto.KeyButMaskMod5 |
		xproto.KeyButMaskButton1 | xproto.KeyButMaskButton2 | xproto.KeyButMaskButton3
)

func (d *display) fake(kind, detail byte) { xtest.FakeInput(d.conn, kind, detail, 0, d.root, 0, 0, 0) }

// settle returns once the window has read what was sent to it, and had some more time.
func (d *display) settle(ctx context.Context, w xproto.Window, more time.Duration) error {
	ping := uint32(d.atom("_NET_WM_PING"))
	if !slices.Contains(d.numbers(w, "WM_PROTOCOLS"), ping) {
		return pause(ctx, max(more, reaction))
	}
	d.pings++
	mark := pingMark | d.pings
	d.send(w, 0, w, "WM_PROTOCOLS", [5]uint32{ping, mark, uint32(w)})
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case answer := <-d.pongs:
			if answer == mark {
				return pause(ctx, more)
			}
		case <-time.After(reaction):
			if d.bounds(w).Empty() {
				return nil // what was sent has closed it
			}
		}
	}
	return errors.New("the application does not respond; take a screenshot later to see what it got")
}

// idle waits until the user holds no modifier or button, which would change what input means.
func (d *display) idle(ctx context.Context) (state uint16, err error) {
	err = soon(ctx, func() error {
		pointer, err := xproto.QueryPointer(d.conn, d.root).Reply()
		if err != nil {
			return err
		} else if state = pointer.Mask; state&held != 0 {
			return errHeld
		}
		return nil
	})
	return state, err
}

var errHeld = errors.New("the user is holding a key or a button; try again once they have finished")

// reaches checks that input would go to the window, as far as is common to keys and clicks, and returns what lies over it.
func (d *display) reaches(w screen.Window) (*xproto.QueryPointerReply, []layer, error) {
	id := xproto.Window(w.ID)
	layers, err := d.above(d.frame(id), w.Process)
	if err != nil || d.process(id) != w.Process {
		return nil, nil, screen.ErrGone
	}
	pointer, err := xproto.QueryPointer(d.conn, d.root).Reply()
	switch {
	case err != nil:
		return nil, nil, err
	case pointer.Mask&held != 0:
		err = errHeld
	case slices.ContainsFunc(layers, func(l layer) bool { return !l.menu && l.window != d.sign && w.Bounds.In(l.bounds) }):
		err = errors.New("another window covers this one; ask the user to move it")
	case d.grabbed() && !slices.ContainsFunc(layers, func(l layer) bool { return l.menu }):
		err = errors.New("another program holds the keyboard or the pointer, as a menu, a prompt or a locked screen does; ask the user to close it")
	}
	return pointer, layers, err
}

// grabbed asks for grabs on a window that can have none. The server names another's grab as the first reason, and nobody notices.
func (d *display) grabbed() bool {
	const async = xproto.GrabModeAsync
	keys, err := xproto.GrabKeyboard(d.conn, false, d.unseen, 0, async, async).Reply()
	pointer, failed := xproto.GrabPointer(d.conn, false, d.unseen, 0, async, async, 0, 0, 0).Reply()
	return err != nil || failed != nil || keys.Status == xproto.GrabStatusAlreadyGrabbed || pointer.Status == xproto.GrabStatusAlreadyGrabbed
}

func (d *display) Click(ctx context.Context, w screen.Window, at image.Point, button screen.Button, times int) error {
	id := xproto.Window(w.ID)
	if _, err := d.idle(ctx); err != nil {
		return err
	}
	for done := range times {
		// A window manager that takes clicks first holds the pointer until it has passed the last one on.
		if done > 0 {
			_ = soon(ctx, func() error { _, _, err := d.reaches(w); return err })
		}
		if err := ctx.Err(); err != nil {
			return err
		} else if err := d.alone(func() error { return d.click(w, at, button) }); err != nil {
			return fmt.Errorf("%d of %d presses were made: %w", done, times, err)
		}
	}
	return d.settle(ctx, id, reaction)
}

func (d *display) click(w screen.Window, at image.Point, button screen.Button) error {
	id := xproto.Window(w.ID)
	bounds := d.bounds(id)
	if bounds.Size() != w.Bounds.Size() {
		return errors.New("the window has changed its size or closed; take a new screenshot")
	} else if at = at.Add(bounds.Min); !at.In(d.bounds(d.root)) {
		return errors.New("that point is off the screen; ask the user to move the window")
	} else if _, _, err := d.reaches(w); err != nil {
		return err
	}
	d.moveSignFrom(at)
	xtest.FakeInput(d.conn, xproto.MotionNotify, 0, 0, d.root, int16(at.X), int16(at.Y), 0)
	pointer, layers, err := d.reaches(w)
	if err != nil {
		return err
	}
	own := pointer.Child == d.frame(id) || slices.ContainsFunc(layers, func(l layer) bool { return l.menu && l.window == pointer.Child })
	if !own || image.Pt(int(pointer.RootX), int(pointer.RootY)) != at {
		return errors.New("another window covers that point; ask the user to move it")
	}
	d.fake(xproto.ButtonPress, byte(button))
	d.fake(xproto.ButtonRelease, byte(button))
	return nil
}
