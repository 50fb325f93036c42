// Package atspi asks an application, over the accessibility bus, what sort of field its keys go to.
package atspi

import (
	"context"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"
)

// Field is what is known of the place that keys go to.
type Field int

// The sorts of field.
const (
	Unknown Field = iota
	Plain
	Password
	// NearPassword is for an application that shows a password field and names no focus, as when it is not in front.
	NearPassword
)

const (
	accessible = "org.a11y.atspi.Accessible"
	patience   = 3 * time.Second

	// From AtspiStateType.
	editable, focused, showing, managesDescendants = 1 << 7, 1 << 12, 1 << 25, 1 << 31
	// From AtspiRole.
	passwordText, terminal, text, entry = 40, 60, 61, 79
)

// plainRoles are the buttons, lists, tables, menus, texts and documents. A canvas or a bare frame may hold anything.
var plainRoles = []uint32{7, 11, 31, 32, 33, 35, 37, 38, 43, 44, 51, 52, 55, 56, 61, 62, 65, 66, 73, 77, 79, 82, 88, 91, 92, 94, 95}

type node struct {
	Bus  string
	Path dbus.ObjectPath
}

// Reader reads one process. Where there is no bus, every field is Unknown.
type Reader struct {
	bus     *dbus.Conn
	process int
	// last is the text field that had the focus, which spares a search while it keeps it.
	last node
}

// Open finds the accessibility bus through the session's, and starts neither. The Reader must be closed.
func Open(ctx context.Context, sessionBus string, process int) *Reader {
	r := &Reader{process: process}
	if sessionBus == "" {
		return r
	}
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	session, err := dbus.Connect(sessionBus, dbus.WithContext(brief))
	if err != nil {
		return r
	}
	defer session.Close()
	var address string
	if session.Object("org.a11y.Bus", "/org/a11y/bus").CallWithContext(brief, "org.a11y.Bus.GetAddress", dbus.FlagNoAutoStart).Store(&address) == nil {
		r.bus, _ = dbus.Connect(address, dbus.WithContext(ctx))
	}
	return r
}

// Close ends the connection.
func (r *Reader) Close() {
	if r.bus != nil {
		_ = r.bus.Close()
	}
}

func (r *Reader) ask(ctx context.Context, n node, method string, answer any) bool {
	return r.bus.Object(n.Bus, n.Path).CallWithContext(ctx, accessible+"."+method, dbus.FlagNoAutoStart).Store(answer) == nil
}

func (r *Reader) describe(ctx context.Context, n node) (role, state uint32, ok bool) {
	var states []uint32
	if !r.ask(ctx, n, "GetState", &states) || len(states) == 0 {
		return 0, 0, false
	}
	ok = states[0]&showing == 0 || r.ask(ctx, n, "GetRole", &role)
	return role, states[0], ok
}

func sortOf(role uint32) Field {
	if role == passwordText {
		return Password
	} else if slices.Contains(plainRoles, role) {
		return Plain
	}
	return Unknown
}

// Field looks at the focus of a window that is in front. Of any other, it tells where the focus could be.
func (r *Reader) Field(ctx context.Context, inFront bool) Field {
	if r.bus == nil {
		return Unknown
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if r.last.Bus != "" {
		if role, state, ok := r.describe(ctx, r.last); ok && state&focused != 0 && inFront {
			return sortOf(role)
		}
	}
	var focus, fields []Field
	queue, whole := r.windows(ctx), true
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		role, state, ok := r.describe(ctx, queue[0])
		if whole = whole && ok; state&showing == 0 {
			continue
		}
		if state&focused != 0 && inFront {
			if focus = append(focus, sortOf(role)); role == passwordText || state&editable != 0 && (role == text || role == entry) {
				r.last = queue[0]
				return sortOf(role)
			}
		}
		if state&editable != 0 || role == passwordText || role == terminal {
			fields = append(fields, sortOf(role))
		}
		// A sheet or a long list has more cells than can be read.
		if state&managesDescendants == 0 {
			var children []node
			whole = r.ask(ctx, queue[0], "GetChildren", &children) && whole
			queue = append(queue, children...)
		}
	}
	if len(focus) > 0 {
		fields = focus[len(focus)-1:] // the innermost
	}
	switch {
	case slices.Contains(fields, Password):
		return NearPassword
	case !whole || len(queue) > 0 || len(fields) == 0 || slices.Contains(fields, Unknown) || inFront && len(focus) == 0:
		return Unknown
	}
	return Plain
}

func (r *Reader) windows(ctx context.Context) (all []node) {
	var applications []node
	r.ask(ctx, node{"org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"}, "GetChildren", &applications)
	for _, application := range applications {
		var process uint32
		var windows []node
		err := r.bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.GetConnectionUnixProcessID", 0, application.Bus).Store(&process)
		if err == nil && int(process) == r.process && r.ask(ctx, application, "GetChildren", &windows) {
			all = append(all, windows...)
		}
	}
	return all
}
