package main

import (
	"runtime"

	"fyne.io/systray"
)

// watchTrayHost has nothing to watch, since systray puts the icon back when the taskbar restarts.
func watchTrayHost(report func(hosted bool)) { report(true) }

// startSystray takes a thread of its own, because messages go to the thread that made the icon's window.
func startSystray(ready func()) {
	go func() {
		runtime.LockOSThread()
		systray.Run(ready, nil)
	}()
}

// removeStatusItem keeps the icon from staying behind until the pointer passes over it.
func removeStatusItem() { systray.Quit() }
