package x11

import (
	"image"
	"time"

	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"

	"parley/internal/tool/computer/screen"
)

const signMargin = 4

func (d *display) Indicate(sign screen.Sign, stop func()) error {
	d.mu.Lock()
	d.stop = stop
	d.mu.Unlock()
	k, err := d.keyboard()
	if err != nil {
		return err
	}
	if at, found := k.places[screen.Escape]; found && d.grabEscape(at.code) {
		d.escape = at.code
	}
	monitor := d.monitor()
	picture := sign(monitor.Dy(), d.escape != 0)
	face, err := d.upload(picture)
	if err != nil {
		return err
	}
	if d.sign, err = xproto.NewWindowId(d.conn); err != nil {
		return err
	}
	size := picture.Rect.Size()
	xproto.CreateWindow(d.conn, 0, d.sign, d.root, int16(monitor.Min.X+(monitor.Dx()-size.X)/2), int16(monitor.Min.Y+signMargin), uint16(size.X), uint16(size.Y), 0,
		xproto.WindowClassInputOutput, 0, xproto.CwBackPixmap|xproto.CwOverrideRedirect|xproto.CwEventMask, []uint32{uint32(face), 1, xproto.EventMaskButtonPress})
	for property, text := range map[xproto.Atom]string{xproto.AtomWmName: "Parley control", xproto.AtomWmClass: "parley-control\x00Parley\x00"} {
		xproto.ChangeProperty(d.conn, xproto.PropModeReplace, d.sign, property, xproto.AtomString, 8, uint32(len(text)), []byte(text))
	}
	go d.keepOnTop(d.sign)
	return xproto.MapWindowChecked(d.conn, d.sign).Check()
}

// keepOnTop goes by the clock, since two windows that each rose when covered would never rest.
func (d *display) keepOnTop(sign xproto.Window) {
	for {
		select {
		case <-d.closed:
			return
		case <-time.After(200 * time.Millisecond):
			xproto.ConfigureWindow(d.conn, sign, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
		}
	}
}

// grabEscape takes Esc, whichever of Caps Lock and Num Lock are on, and with the Shift that typing holds for a moment.
func (d *display) grabEscape(code xproto.Keycode) bool {
	if d.grabKey(code, 0) != nil {
		return false
	}
	const harmless = xproto.ModMaskShift | xproto.ModMaskLock | xproto.ModMask2
	for modifiers := uint16(harmless); modifiers > 0; modifiers = (modifiers - 1) & harmless {
		_ = d.grabKey(code, modifiers)
	}
	return true
}

// monitor returns the primary one.
func (d *display) monitor() image.Rectangle {
	if d.use("XINERAMA") {
		if reply, err := xinerama.QueryScreens(d.conn).Reply(); err == nil && len(reply.ScreenInfo) > 0 {
			first := reply.ScreenInfo[0]
			return image.Rect(0, 0, int(first.Width), int(first.Height)).Add(image.Pt(int(first.XOrg), int(first.YOrg)))
		}
	}
	return d.bounds(d.root)
}

func (d *display) upload(picture *image.RGBA) (xproto.Pixmap, error) {
	face, err := xproto.NewPixmapId(d.conn)
	if err != nil {
		return 0, err
	}
	pen, err := xproto.NewGcontextId(d.conn)
	if err != nil {
		return 0, err
	}
	size := picture.Rect.Size()
	xproto.CreatePixmap(d.conn, 24, face, xproto.Drawable(d.root), uint16(size.X), uint16(size.Y))
	xproto.CreateGC(d.conn, pen, xproto.Drawable(face), 0, nil)
	swapRedAndBlue(picture.Pix)
	for y := range size.Y { // a row always fits in a request
		xproto.PutImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(face), pen, uint16(size.X), 1, 0, int16(y), 0, 24, picture.Pix[y*picture.Stride:][:4*size.X])
	}
	return face, nil
}

// moveSignFrom sends the sign to the monitor's other edge if it is in the way of a click.
func (d *display) moveSignFrom(at image.Point) {
	bounds := d.bounds(d.sign)
	if !at.In(bounds) {
		return
	}
	monitor := d.monitor()
	y := monitor.Min.Y + signMargin
	if bounds.Min.Y == y {
		y = monitor.Max.Y - signMargin - bounds.Dy()
	}
	xproto.ConfigureWindow(d.conn, d.sign, xproto.ConfigWindowY, []uint32{uint32(y)})
}
