//go:build !darwin && !windows

package desktop

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/godbus/dbus/v5"
)

// OwnerChanged is the signal that WatchOwner asks for. It carries the name, the old owner and the new one.
const OwnerChanged = "org.freedesktop.DBus.NameOwnerChanged"

// BusAddress returns where the session's bus would be, or nothing.
func BusAddress() string {
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" && address != "autolaunch:" {
		return address
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return "unix:path=" + dbus.EscapeBusAddressValue(filepath.Join(dir, "bus"))
	}
	return ""
}

// SessionBus returns a connection of the caller's own, whose signals keep their order. It never launches a bus.
func SessionBus() (*dbus.Conn, error) {
	address := BusAddress()
	if address == "" {
		return nil, errors.New("there is no session bus")
	}
	return dbus.Connect(address, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
}

// WatchOwner asks for a signal whenever a service comes or goes.
func WatchOwner(bus *dbus.Conn, service string) error {
	return bus.AddMatchSignal(dbus.WithMatchSender("org.freedesktop.DBus"), dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, service))
}
