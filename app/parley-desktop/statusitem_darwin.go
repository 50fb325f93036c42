package main

/*
#include <dispatch/dispatch.h>

extern void startOnMainThread(void *);

static inline void start_soon(void) { dispatch_async_f(dispatch_get_main_queue(), NULL, startOnMainThread); }
*/
import "C"

import (
	"unsafe"

	"fyne.io/systray"
)

var starts = make(chan func(), 1)

// watchTrayHost has nothing to watch, since the menu bar is always there.
func watchTrayHost(report func(hosted bool)) { report(true) }

// startSystray goes to the main thread, the only one on which AppKit makes a status item.
func startSystray(ready func()) {
	start, _ := systray.RunWithExternalLoop(ready, nil)
	starts <- start
	C.start_soon()
}

//export startOnMainThread
func startOnMainThread(_ unsafe.Pointer) { (<-starts)() }

// removeStatusItem has nothing to do, since the item goes with the process.
func removeStatusItem() {}
