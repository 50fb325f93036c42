//go:build linux && desktop

package main

/*
#include "native_gtk.h"
*/
import "C"

import (
	"net/url"
	"strings"
	"sync"
	"unsafe"
)

// WebKitGTK gives a page neither dropped files nor pasted ones, so GTK is asked. Wails' own
// drops are not used, since they may deliver the files of an earlier drag that was abandoned.

type clipboardContent struct {
	paths   []string
	picture []byte
}

var (
	readingClipboard sync.Mutex
	clipboardAnswer  = make(chan clipboardContent, 1)
)

func (*native) clipboard() (paths []string, picture []byte) {
	readingClipboard.Lock()
	defer readingClipboard.Unlock()
	C.read_clipboard_soon()
	content := <-clipboardAnswer
	return content.paths, content.picture
}

//export clipboardRead
func clipboardRead(uris *C.char, picture unsafe.Pointer, size C.int) {
	clipboardAnswer <- clipboardContent{localPaths(C.GoString(uris)), C.GoBytes(picture, size)}
}

//export filesDragged
func filesDragged(uris *C.char) {
	theWindow.mu.Lock()
	defer theWindow.mu.Unlock()
	theWindow.dragged = localPaths(C.GoString(uris))
}

func localPaths(uris string) (paths []string) {
	for line := range strings.SplitSeq(uris, "\n") {
		if address, err := url.Parse(line); err == nil && address.Scheme == "file" {
			paths = append(paths, address.Path)
		}
	}
	return paths
}
