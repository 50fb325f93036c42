package x11

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding/charmap"

	"parley/internal/tool/computer/screen"
)

func (d *display) Windows() (all []screen.Window, _ error) {
	if len(d.numbers(d.root, "_NET_SUPPORTED")) == 0 {
		return nil, errors.New("no window manager runs on this desktop; the user must start one")
	}
	ids := d.numbers(d.root, "_NET_CLIENT_LIST_STACKING")
	if len(ids) == 0 {
		ids = d.numbers(d.root, "_NET_CLIENT_LIST")
	}
	for _, id := range slices.Backward(ids) {
		if w, err := d.Window(id); err == nil {
			all = append(all, w)
		}
	}
	return all, nil
}

// Window finds no panel, notification or desktop, since each of those leads to other applications.
func (d *display) Window(id uint32) (screen.Window, error) {
	w := xproto.Window(id)
	kinds := d.numbers(w, "_NET_WM_WINDOW_TYPE")
	shell := slices.ContainsFunc([]string{"DOCK", "DESKTOP", "NOTIFICATION"}, func(kind string) bool {
		return slices.Contains(kinds, uint32(d.atom("_NET_WM_WINDOW_TYPE_"+kind)))
	})
	attributes, err := xproto.GetWindowAttributes(d.conn, w).Reply()
	if err != nil || shell || !slices.Contains(d.numbers(d.root, "_NET_CLIENT_LIST"), id) {
		return screen.Window{}, screen.ErrGone
	}
	title := d.property(w, "_NET_WM_NAME")
	if len(title) == 0 {
		if title = d.property(w, "WM_NAME"); !utf8.Valid(title) {
			title, _ = charmap.ISO8859_1.NewDecoder().Bytes(title)
		}
	}
	names := strings.Split(strings.TrimRight(string(d.property(w, "WM_CLASS")), "\x00"), "\x00")
	iconic := slices.Contains(d.numbers(w, "_NET_WM_STATE"), uint32(d.atom("_NET_WM_STATE_HIDDEN")))
	return screen.Window{
		ID: id, Title: string(title), Class: names[len(names)-1], Process: d.process(w), Bounds: d.bounds(w),
		Hidden: iconic || attributes.MapState != xproto.MapStateViewable, Focused: d.focused(w),
	}, nil
}

// process asks the server, since _NET_WM_PID is only what a window says of itself.
func (d *display) process(w xproto.Window) int {
	reply, err := res.QueryClientIds(d.conn, 1, []res.ClientIdSpec{{Client: uint32(w), Mask: res.ClientIdMaskLocalClientPID}}).Reply()
	if err != nil || len(reply.Ids) == 0 || len(reply.Ids[0].Value) == 0 {
		return 0
	}
	return int(reply.Ids[0].Value[0])
}

// bounds are inside the border, and empty for a window that has gone.
func (d *display) bounds(w xproto.Window) image.Rectangle {
	size, err := xproto.GetGeometry(d.conn, xproto.Drawable(w)).Reply()
	place, failed := xproto.TranslateCoordinates(d.conn, w, d.root, 0, 0).Reply()
	if err != nil || failed != nil {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(place.DstX), int(place.DstY)))
}

func (d *display) border(w xproto.Window) int {
	size, err := xproto.GetGeometry(d.conn, xproto.Drawable(w)).Reply()
	if err != nil {
		return 0
	}
	return int(size.BorderWidth)
}

// lineage returns a window and its ancestors below the root.
func (d *display) lineage(w xproto.Window) (all []xproto.Window) {
	for w != d.root {
		tree, err := xproto.QueryTree(d.conn, w).Reply()
		if err != nil {
			break
		}
		all, w = append(all, w), tree.Parent
	}
	return all
}

// frame returns the child of the root that holds a window.
func (d *display) frame(w xproto.Window) xproto.Window {
	if all := d.lineage(w); len(all) > 0 {
		return all[len(all)-1]
	}
	return w
}

func (d *display) focused(w xproto.Window) bool {
	reply, err := xproto.GetInputFocus(d.conn).Reply()
	return err == nil && slices.Contains(d.lineage(reply.Focus), w)
}

// layer is something drawn on the screen. A menu is one of the target's own pop-ups.
type layer struct {
	window xproto.Window
	bounds image.Rectangle
	menu   bool
}

// above returns what lies over a child of the root, from back to front.
func (d *display) above(frame xproto.Window, process int) (layers []layer, _ error) {
	tree, err := xproto.QueryTree(d.conn, d.root).Reply()
	if err != nil {
		return nil, err
	}
	at := slices.Index(tree.Children, frame)
	if at < 0 {
		return nil, screen.ErrGone
	}
	for _, w := range tree.Children[at+1:] {
		if a, err := xproto.GetWindowAttributes(d.conn, w).Reply(); err == nil && a.MapState == xproto.MapStateViewable && a.Class == xproto.WindowClassInputOutput {
			layers = append(layers, layer{w, d.bounds(w).Inset(-d.border(w)), a.OverrideRedirect && process != 0 && d.process(w) == process})
		}
	}
	return layers, nil
}

func (d *display) Activate(ctx context.Context, w screen.Window) error {
	id := xproto.Window(w.ID)
	layers, err := d.above(d.frame(id), w.Process)
	if err != nil {
		return err
	}
	// Asking needlessly would close an open menu.
	if d.focused(id) && !slices.ContainsFunc(layers, func(l layer) bool { return !l.menu && l.window != d.sign && l.bounds.Overlaps(w.Bounds) }) {
		return nil
	}
	const fromPager = 2 // which window managers obey
	d.send(d.root, toManager, id, "_NET_ACTIVE_WINDOW", [5]uint32{fromPager})
	if err := soon(ctx, func() error {
		if !d.focused(id) {
			return errors.New("the window did not take the focus, perhaps because a dialog is open; list the windows")
		}
		return nil
	}); err != nil {
		return err
	}
	return d.settle(ctx, id, reaction)
}
