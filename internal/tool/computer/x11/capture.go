package x11

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"

	"github.com/jezek/xgb/composite"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"parley/internal/tool/computer/screen"
)

const blank = 0xff808080

func (d *display) Capture(ctx context.Context, w screen.Window) (*image.RGBA, error) {
	id := xproto.Window(w.ID)
	picture, err := d.capture(ctx, id)
	if err != nil {
		return nil, err
	}
	layers, err := d.above(d.frame(id), w.Process)
	for _, l := range layers {
		if !l.menu || !l.bounds.Overlaps(picture.Rect) {
			continue
		} else if menu, err := d.capture(ctx, l.window); err == nil {
			draw.Draw(picture, menu.Rect, menu, menu.Rect.Min, draw.Src)
		}
	}
	picture.Rect = picture.Rect.Sub(picture.Rect.Min)
	return picture, err
}

// capture reads a window from a buffer of its own, and places the picture where the window is.
func (d *display) capture(ctx context.Context, w xproto.Window) (picture *image.RGBA, _ error) {
	buffer, err := xproto.NewPixmapId(d.conn)
	if err != nil {
		return nil, err
	}
	defer xproto.FreePixmap(d.conn, buffer)
	frame := d.frame(w)
	var area, outer, hidden image.Rectangle
	redirected := false
	err = d.alone(func() error {
		area, outer = d.bounds(w), d.bounds(frame).Inset(-d.border(frame))
		if composite.NameWindowPixmapChecked(d.conn, frame, buffer).Check() == nil {
			return nil // a compositor keeps one already
		}
		if hidden, err = d.hiddenPart(w, frame, area); err != nil {
			return err
		}
		redirected = true
		composite.RedirectWindow(d.conn, frame, composite.RedirectAutomatic)
		if composite.NameWindowPixmapChecked(d.conn, frame, buffer).Check() != nil {
			return errors.New("the window is no longer shown; list the windows again")
		} else if hidden.Empty() {
			return nil
		}
		// A new buffer starts as a copy of the screen, other windows included, and a busy application would leave it so.
		defer d.expose(w, hidden)
		return d.wipe(buffer, hidden.Sub(outer.Min))
	})
	if redirected {
		defer composite.UnredirectWindow(d.conn, frame, composite.RedirectAutomatic)
	}
	if err != nil {
		return nil, err
	}
	// What was hidden is painted now, so look until the picture is still.
	for looks := 0; ; looks++ {
		if !hidden.Empty() {
			if err := pause(ctx, reaction); err != nil {
				return nil, err
			}
		}
		next, err := d.read(buffer, area.Intersect(outer), outer.Min)
		if err != nil || hidden.Empty() || looks == 4 || picture != nil && bytes.Equal(picture.Pix, next.Pix) {
			return next, err
		}
		picture = next
	}
}

// hiddenPart bounds the places where the screen shows something else than the window.
func (d *display) hiddenPart(w, frame xproto.Window, area image.Rectangle) (hidden image.Rectangle, _ error) {
	if outline, err := shape.QueryExtents(d.conn, w).Reply(); err != nil || outline.BoundingShaped || !area.In(d.bounds(d.root)) {
		return area, err
	}
	layers, err := d.above(frame, 0)
	for _, l := range layers {
		hidden = hidden.Union(l.bounds.Intersect(area))
	}
	return hidden, err
}

func (d *display) wipe(buffer xproto.Pixmap, r image.Rectangle) error {
	pen, err := xproto.NewGcontextId(d.conn)
	if err != nil {
		return err
	}
	xproto.CreateGC(d.conn, pen, xproto.Drawable(buffer), xproto.GcForeground, []uint32{blank})
	defer xproto.FreeGC(d.conn, pen)
	all := []xproto.Rectangle{{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())}}
	return xproto.PolyFillRectangleChecked(d.conn, xproto.Drawable(buffer), pen, all).Check()
}

// expose has a window and those in it paint a part of the screen again.
func (d *display) expose(w xproto.Window, part image.Rectangle) {
	bounds := d.bounds(w)
	r := part.Intersect(bounds).Sub(bounds.Min)
	tree, err := xproto.QueryTree(d.conn, w).Reply()
	if r.Empty() || err != nil {
		return
	}
	xproto.ClearArea(d.conn, true, w, int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()))
	for _, child := range tree.Children {
		d.expose(child, part)
	}
}

func (d *display) read(buffer xproto.Pixmap, area image.Rectangle, origin image.Point) (*image.RGBA, error) {
	r := area.Sub(origin)
	reply, err := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(buffer), int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), ^uint32(0)).Reply()
	if err != nil || r.Empty() || len(reply.Data) != 4*r.Dx()*r.Dy() {
		return nil, errors.New("the window's picture cannot be read; list the windows again")
	}
	swapRedAndBlue(reply.Data)
	return &image.RGBA{Pix: reply.Data, Stride: 4 * r.Dx(), Rect: area}, nil
}

// swapRedAndBlue turns the server's pixels into Go's, or back, and makes them opaque.
func swapRedAndBlue(pixels []byte) {
	for i := 0; i < len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 0xff
	}
}
