package x11

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"

	"parley/internal/tool/computer/screen"
)

const (
	stretch = 24
	// otherLayout is the part of the keyboard's state that names its group.
	otherLayout = 0x6000
)

// place is where a key is on the keyboard.
type place struct {
	code    xproto.Keycode
	shifted bool
}

// keyboard has the keys of the first layout, and the codes that mean nothing, which can be lent to any character.
type keyboard struct {
	places map[screen.Key]place
	spare  []xproto.Keycode
}

func (d *display) keyboard() (keyboard, error) {
	setup := xproto.Setup(d.conn)
	k := keyboard{places: map[screen.Key]place{}}
	mapping, err := xproto.GetKeyboardMapping(d.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return k, err
	}
	code := setup.MinKeycode
	for symbols := range slices.Chunk(mapping.Keysyms, int(mapping.KeysymsPerKeycode)) {
		if slices.Max(symbols) == 0 && code > setup.MinKeycode { // some toolkits take the lowest for none
			k.spare = append(k.spare, code)
		}
		for level, symbol := range symbols[:min(2, len(symbols))] {
			if _, known := k.places[screen.Key(symbol)]; !known {
				k.places[screen.Key(symbol)] = place{code, level == 1}
			}
		}
		code++
	}
	return k, nil
}

// lend gives the first spare codes these keys, and notes that in bound.
func (d *display) lend(ctx context.Context, k keyboard, bound, keys []screen.Key) {
	changed := false
	for i, key := range keys {
		if bound[i] != key {
			bound[i], changed = key, true
			xproto.ChangeKeyboardMapping(d.conn, 1, k.spare[i], 2, []xproto.Keysym{xproto.Keysym(key), xproto.Keysym(key)})
		}
	}
	if changed {
		d.awaitManager(ctx)
	}
}

// awaitManager returns once the window manager has answered a question. It grabs
// its shortcuts anew after each change of the keyboard, and does nothing else meanwhile.
func (d *display) awaitManager(ctx context.Context) {
	const question, answer = "_NET_REQUEST_FRAME_EXTENTS", "_NET_FRAME_EXTENTS"
	if !slices.Contains(d.numbers(d.root, "_NET_SUPPORTED"), uint32(d.atom(question))) {
		return
	}
	xproto.DeleteProperty(d.conn, d.unseen, d.atom(answer))
	d.send(d.root, toManager, d.unseen, question, [5]uint32{})
	for deadline := time.Now().Add(patience); len(d.property(d.unseen, answer)) == 0 && time.Now().Before(deadline); {
		if pause(ctx, 5*time.Millisecond) != nil {
			return
		}
	}
}

func (d *display) Press(ctx context.Context, w screen.Window, strokes []screen.Stroke, check func() error) (sent int, _ error) {
	k, err := d.keyboard()
	if err != nil {
		return 0, err
	}
	bound := make([]screen.Key, len(k.spare))
	defer func() {
		if ctx.Err() != nil {
			time.Sleep(reaction) // for the keys that are on their way
		}
		d.lend(ctx, k, bound, make([]screen.Key, len(bound)))
	}()
	for sent < len(strokes) {
		state, err := d.idle(ctx)
		if err != nil {
			return sent, err
		} else if state&xproto.KeyButMaskLock != 0 {
			return sent, errors.New("the keyboard has Caps Lock on; ask the user to switch it off")
		}
		places, lent := k.plan(strokes[sent:], state&otherLayout != 0)
		if len(places) == 0 {
			return sent, errors.New("the keyboard's layout lacks the next character, and has no free key to lend it")
		}
		d.lend(ctx, k, bound, lent)
		if err := check(); err != nil {
			return sent, err
		}
		var failed error
		for _, at := range places {
			if failed = ctx.Err(); failed != nil {
				return sent, failed
			} else if failed = d.alone(func() error { return d.strike(w, k, strokes[sent], at) }); failed != nil {
				break
			}
			sent++
		}
		more := reaction / 8
		if sent > 0 && !strokes[sent-1].Writes() {
			more = reaction
		}
		// A window looks a key up when it reads it, so a lent key must keep its meaning until then.
		if err := errors.Join(failed, d.settle(ctx, xproto.Window(w.ID), more)); err != nil {
			return sent, err
		}
	}
	return sent, nil
}

// plan places the strokes of the next stretch, which ends with any that may move the focus.
func (k keyboard) plan(strokes []screen.Stroke, otherLayout bool) (places []place, lent []screen.Key) {
	for _, s := range strokes[:min(len(strokes), stretch)] {
		at, found := k.places[s.Key]
		if !found || otherLayout && s.Writes() {
			if !slices.Contains(lent, s.Key) {
				if len(lent) == len(k.spare) {
					break
				}
				lent = append(lent, s.Key)
			}
			at = place{code: k.spare[slices.Index(lent, s.Key)]}
		}
		if places = append(places, at); !s.Writes() {
			break
		}
	}
	return places, lent
}

// strike presses and releases in one go, so that a stop can leave nothing held.
func (d *display) strike(w screen.Window, k keyboard, s screen.Stroke, at place) error {
	pointer, _, err := d.reaches(w)
	if err != nil {
		return err
	} else if !d.focused(xproto.Window(w.ID)) {
		return errors.New("the window has lost the focus; take a screenshot to see what it got")
	}
	var codes []xproto.Keycode
	modifiers := pointer.Mask & xproto.ModMask2 // Num Lock
	for _, m := range []struct {
		wanted bool
		key    screen.Key
		mask   uint16
	}{{s.Control, screen.Control, xproto.ModMaskControl}, {s.Alt, screen.Alt, xproto.ModMask1}, {s.Shift || at.shifted, screen.Shift, xproto.ModMaskShift}} {
		if place, found := k.places[m.key]; m.wanted && !found {
			return errors.New("the keyboard's layout lacks one of those modifiers")
		} else if m.wanted {
			codes, modifiers = append(codes, place.code), modifiers|m.mask
		}
	}
	if at.code == d.escape {
		xproto.UngrabKey(d.conn, at.code, d.root, xproto.ModMaskAny)
		defer d.grabEscape(at.code)
	}
	// A shortcut that another program has grabbed cannot be grabbed again.
	if d.grabKey(at.code, modifiers) != nil {
		return errors.New("the desktop takes that key for itself, so the window would not get it; use the window's menus")
	}
	xproto.UngrabKey(d.conn, at.code, d.root, modifiers)
	codes = append(codes, at.code)
	for _, code := range codes {
		d.fake(xproto.KeyPress, byte(code))
	}
	for _, code := range slices.Backward(codes) {
		d.fake(xproto.KeyRelease, byte(code))
	}
	return nil
}

func (d *display) grabKey(code xproto.Keycode, modifiers uint16) error {
	return xproto.GrabKeyChecked(d.conn, false, d.root, modifiers, code, xproto.GrabModeAsync, xproto.GrabModeAsync).Check()
}
