//go:build linux && desktop

package main

/*
#cgo pkg-config: gtk+-3.0 webkit2gtk-4.1
#include "native_gtk.h"
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/adrg/xdg"

	"parley/internal/notify/desktop"
)

const placedWhileHidden = false

// portalPatience is how long the first paint waits to learn whether it should be dark.
const portalPatience = 100 * time.Millisecond

// theWindow is for GTK's callbacks.
var theWindow *Window

// GTK must stay on the thread that it starts on.
func init() { runtime.LockOSThread() }

// native is what differs between systems. On Linux it goes to GTK for what Wails
// does not offer: a navigation policy, word of moves, and every monitor's place.
type native struct{}

// prepare starts GTK, before Wails does.
func (*native) prepare(window *Window) error {
	theWindow = window
	wantsDark := make(chan bool, 1)
	go watchPortal(wantsDark)
	if err := errors.Join(setGraphicsDefaults(), protectWebKitFolders()); err != nil {
		return err
	}
	name, languages := C.CString(programName), C.CString(strings.Join(desktop.PreferredLanguages(), ","))
	defer C.free(unsafe.Pointer(name))
	defer C.free(unsafe.Pointer(languages))
	if C.start_toolkit(name, languages) == 0 {
		return errors.New("there is no display for Parley's window. Start it from a desktop, or use a command such as `parley ask`")
	}
	followDarkMode(wantsDark)

	place := window.firstPlace(workAreas())
	C.adopt_next_window(C.GdkRectangle{C.int(place.X), C.int(place.Y), C.int(place.Width), C.int(place.Height)}, truth(place.Maximised))
	return nil
}

// protectWebKitFolders makes the folders that WebKit would otherwise make for all to read.
func protectWebKitFolders() error {
	for _, base := range []string{xdg.DataHome, xdg.CacheHome} {
		folder := filepath.Join(base, programName)
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700)); err != nil {
			return fmt.Errorf("protect %s: %w", folder, err)
		}
	}
	return nil
}

func followDarkMode(wantsDark <-chan bool) {
	first := false
	select {
	case first = <-wantsDark:
	case <-time.After(portalPatience):
	}
	desktopDark.Store(first)
	dark.Store(C.set_dark(toolkitDark()) != 0)
	go func() {
		for wanted := range wantsDark {
			desktopDark.Store(wanted)
			theWindow.native.followTheme()
		}
	}()
}

// desktopDark is what the portal last asked for.
var desktopDark atomic.Bool

// toolkitDark puts the user's choice first, since GTK draws a select's list and the file dialogs itself.
func toolkitDark() C.gboolean { return truth(theWindow.preferences.dark(desktopDark.Load)) }

func (*native) followTheme() { C.set_dark_soon(toolkitDark()) }

// workAreas are the monitors without their panels, the primary one first.
func workAreas() (areas []image.Rectangle) {
	display := C.gdk_display_get_default()
	for i := range C.gdk_display_get_n_monitors(display) {
		monitor := C.gdk_display_get_monitor(display, i)
		var area C.GdkRectangle
		C.gdk_monitor_get_workarea(monitor, &area)
		areas = append(areas, image.Rect(int(area.x), int(area.y), int(area.x+area.width), int(area.y+area.height)))
		if C.gdk_monitor_is_primary(monitor) != 0 {
			areas[0], areas[i] = areas[i], areas[0]
		}
	}
	return areas
}

func (*native) started(context.Context, *Window) {}

func (*native) loaded(context.Context) {}

func (*native) raise(context.Context) { C.raise_window_soon() }

//export windowSettled
func windowSettled() { go theWindow.Moved() }

//export darkModeChanged
func darkModeChanged(isDark C.gboolean) {
	dark.Store(isDark != 0)
	go theWindow.repaintBackground()
}

func truth(b bool) C.gboolean {
	if b {
		return C.TRUE
	}
	return C.FALSE
}
