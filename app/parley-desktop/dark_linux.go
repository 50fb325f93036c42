package main

import (
	"sync/atomic"

	"github.com/godbus/dbus/v5"
)

// dark is the desktop's present mode. Only the toolkit's thread sets it.
var dark atomic.Bool

func systemIsDark() bool { return dark.Load() }

// The desktop portal's dark mode setting, which GTK 3 and so WebKitGTK do not follow by themselves.
const (
	portalName      = "org.freedesktop.portal.Desktop"
	portalPath      = "/org/freedesktop/portal/desktop"
	portalSettings  = "org.freedesktop.portal.Settings"
	schemeNamespace = "org.freedesktop.appearance"
	schemeKey       = "color-scheme"
	schemeDark      = 1
)

// watchPortal sends whether the desktop asks for dark mode, now and at each
// change. It closes the channel when there is no portal, or no longer a bus.
func watchPortal(wantsDark chan<- bool) {
	defer close(wantsDark)
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return
	}
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if bus.AddMatchSignal(dbus.WithMatchSender(portalName), dbus.WithMatchInterface(portalSettings),
		dbus.WithMatchArg(0, schemeNamespace), dbus.WithMatchArg(1, schemeKey)) != nil {
		return
	}
	var scheme uint32
	if bus.Object(portalName, portalPath).Call(portalSettings+".Read", 0, schemeNamespace, schemeKey).Store(&scheme) != nil {
		return
	}
	wantsDark <- scheme == schemeDark
	for signal := range signals {
		var namespace, key string
		if signal.Name == portalSettings+".SettingChanged" && dbus.Store(signal.Body, &namespace, &key, &scheme) == nil {
			wantsDark <- scheme == schemeDark
		}
	}
}
