package main

import (
	"context"
	"os"
	"time"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"

	"parley/build/icon"
	"parley/internal/notify/desktop"
)

const (
	watcherName     = "org.kde.StatusNotifierWatcher"
	watcherPath     = "/StatusNotifierWatcher"
	watcherPatience = 5 * time.Second
)

// watchTrayHost reports whether the desktop shows tray icons, at first and at every change.
func watchTrayHost(report func(hosted bool)) {
	defer report(false)
	bus, err := desktop.SessionBus()
	if err != nil {
		return
	}
	defer bus.Close()
	changes := make(chan *dbus.Signal, 8)
	bus.Signal(changes)
	if desktop.WatchOwner(bus, watcherName) != nil || bus.AddMatchSignal(dbus.WithMatchInterface(watcherName)) != nil {
		return
	}
	report(hasTrayHost(bus))
	for range changes {
		report(hasTrayHost(bus))
	}
}

func hasTrayHost(bus *dbus.Conn) (hosted bool) {
	ctx, cancel := context.WithTimeout(context.Background(), watcherPatience)
	defer cancel()
	err := bus.Object(watcherName, watcherPath).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get",
		dbus.FlagNoAutoStart, watcherName, "IsStatusNotifierHostRegistered").Store(&hosted)
	return err == nil && hosted
}

func startSystray(ready func()) {
	// Without the variable, systray might launch a bus of its own.
	const variable = "DBUS_SESSION_BUS_ADDRESS"
	if address := desktop.BusAddress(); os.Getenv(variable) != address && os.Setenv(variable, address) != nil {
		return
	}
	// A host reads these as the item appears, and remembers the item by its title.
	systray.SetTitle("Parley")
	systray.SetIcon(icon.TrayIdle)
	start, _ := systray.RunWithExternalLoop(nil, nil)
	start()
	ready()
}

// removeStatusItem has nothing to do, since the item goes with the connection to the bus.
func removeStatusItem() {}
