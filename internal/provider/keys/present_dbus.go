//go:build !darwin && !windows

package keys

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"

	"parley/internal/notify/desktop"
)

const (
	secretService = "org.freedesktop.secrets"
	busPatience   = 2 * time.Second
)

// keyringPresent reports whether the session's bus has a Secret Service. With
// no bus, go-keyring would launch one and leave it running.
func keyringPresent() bool {
	address := desktop.BusAddress()
	if address == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), busPatience)
	defer cancel()
	bus, err := dbus.Connect(address, dbus.WithContext(ctx))
	if err != nil {
		return false
	}
	defer func() { _ = bus.Close() }()
	for _, method := range []string{"ListNames", "ListActivatableNames"} {
		var names []string
		err := bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus."+method, 0).Store(&names)
		if err == nil && slices.Contains(names, secretService) {
			// This is how go-keyring is told which bus to use.
			return os.Setenv("DBUS_SESSION_BUS_ADDRESS", address) == nil
		}
	}
	return false
}
