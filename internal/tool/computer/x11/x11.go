// Package x11 is the screen of an X server with a window manager.
package x11

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"parley/internal/tool/computer/screen"
)

type display struct {
	conn  *xgb.Conn
	root  xproto.Window
	atoms map[string]xproto.Atom
	// unseen is a window that is never shown.
	unseen xproto.Window
	pings  uint32
	pongs  chan uint32
	closed chan struct{}

	sign   xproto.Window
	escape xproto.Keycode // 0 unless it is grabbed
	mu     sync.Mutex
	stop   func()
}

// toManager is the mask of a message that is sent to the root for the window manager.
const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify

var quiet sync.Once

// Open connects to a display, named as in DISPLAY.
func Open(name string) (screen.Screen, error) {
	quiet.Do(func() { xgb.Logger.SetOutput(io.Discard) })
	conn, err := dial(name)
	if err != nil {
		return nil, fmt.Errorf("the desktop cannot be reached (%w); the user must quit Parley and start it from their desktop", err)
	}
	d := &display{conn: conn, atoms: map[string]xproto.Atom{}, pongs: make(chan uint32, 16), closed: make(chan struct{})}
	go d.listen()
	if err := d.prepare(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// dial also tries the abstract socket, which Xlib knows and xgb does not.
func dial(name string) (*xgb.Conn, error) {
	conn, err := xgb.NewConnDisplay(name)
	if number, local := strings.CutPrefix(name, ":"); err != nil && local {
		if socket, failed := net.Dial("unix", "@/tmp/.X11-unix/X"+strings.TrimSuffix(number, ".0")); failed == nil {
			if conn, err = xgb.NewConnNet(socket); err != nil {
				_ = socket.Close()
			}
		}
	}
	return conn, err
}

func (d *display) prepare() (err error) {
	setup := xproto.Setup(d.conn)
	if d.conn.DefaultScreen >= len(setup.Roots) || setup.DefaultScreen(d.conn).RootDepth != 24 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst {
		return errors.New("this desktop cannot be controlled, because its screen does not have 24-bit colour")
	}
	d.root = setup.DefaultScreen(d.conn).Root
	if d.use("XWAYLAND") {
		return errors.New("this is a Wayland desktop, which these tools cannot control; the user can add an MCP server that does")
	}
	for _, name := range []string{"XTEST", "Composite", "X-Resource", "SHAPE"} {
		if !d.use(name) {
			return fmt.Errorf("the X server lacks the %s extension; the user must switch it on", name)
		}
	}
	if d.unseen, err = xproto.NewWindowId(d.conn); err != nil {
		return err
	}
	xproto.CreateWindow(d.conn, 0, d.unseen, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	// Answers to pings are sent to the root.
	return xproto.ChangeWindowAttributesChecked(d.conn, d.root, xproto.CwEventMask, []uint32{xproto.EventMaskSubstructureNotify}).Check()
}

// use stands in for each extension's Init, which writes to maps that every connection reads.
func (d *display) use(name string) bool {
	found, err := xproto.QueryExtension(d.conn, uint16(len(name)), name).Reply()
	if err != nil || !found.Present {
		return false
	}
	d.conn.ExtLock.Lock()
	defer d.conn.ExtLock.Unlock()
	d.conn.Extensions[name] = found.MajorOpcode
	return true
}

func (d *display) listen() {
	defer close(d.closed)
	defer d.stopped()
	for {
		event, err := d.conn.WaitForEvent()
		switch event := event.(type) {
		case nil:
			if err == nil {
				return
			}
		case xproto.KeyPressEvent, xproto.ButtonPressEvent:
			d.stopped()
		case xproto.ClientMessageEvent:
			if data := event.Data.Data32; data[1]&pingMark == pingMark {
				select {
				case d.pongs <- data[1]:
				default:
				}
			}
		}
	}
}

func (d *display) stopped() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		d.stop()
		d.stop = nil
	}
}

// Close also takes away the sign and every grab, as the server does when a client leaves.
func (d *display) Close() {
	d.mu.Lock()
	d.stop = nil
	d.mu.Unlock()
	d.conn.Close()
	<-d.closed
}

// alone keeps every other client waiting, so that nothing changes between a check and what follows it.
func (d *display) alone(work func() error) error {
	xproto.GrabServer(d.conn)
	defer xproto.UngrabServer(d.conn)
	return work()
}

func (d *display) atom(name string) xproto.Atom {
	if d.atoms[name] == 0 {
		if reply, err := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply(); err == nil {
			d.atoms[name] = reply.Atom
		}
	}
	return d.atoms[name]
}

func (d *display) property(w xproto.Window, name string) []byte {
	reply, err := xproto.GetProperty(d.conn, false, w, d.atom(name), xproto.GetPropertyTypeAny, 0, 4096).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

func (d *display) numbers(w xproto.Window, name string) (all []uint32) {
	for value := d.property(w, name); len(value) >= 4; value = value[4:] {
		all = append(all, xgb.Get32(value))
	}
	return all
}

func (d *display) send(to xproto.Window, mask uint32, about xproto.Window, kind string, data [5]uint32) {
	message := xproto.ClientMessageEvent{Format: 32, Window: about, Type: d.atom(kind), Data: xproto.ClientMessageDataUnionData32New(data[:])}
	xproto.SendEvent(d.conn, false, to, mask, string(message.Bytes()))
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err()
}

// soon tries until it succeeds, for about a second, and returns the last error.
func soon(ctx context.Context, try func() error) (err error) {
	for range 50 {
		if err = try(); err == nil {
			break
		} else if err := pause(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
	return err
}
