//go:build linux || darwin

package codec

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// systemLibrary is nil if libde265 is missing or lacks a function.
var systemLibrary = sync.OnceValue(func() *library {
	names := []string{"libde265.so.0"}
	if runtime.GOOS == "darwin" {
		// Homebrew's and MacPorts' folders are not searched by default.
		names = []string{"/opt/homebrew/lib/libde265.0.dylib", "/usr/local/lib/libde265.0.dylib", "/opt/local/lib/libde265.0.dylib"}
	}
	for _, name := range names {
		if handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			return bind(handle)
		}
	}
	return nil
})

func bind(handle uintptr) *library {
	l := new(library)
	for name, function := range l.functions() {
		address, err := purego.Dlsym(handle, name)
		if err != nil {
			return nil
		}
		purego.RegisterFunc(function, address)
	}
	// Without this reference, each decoder would build the library's tables anew.
	if l.start() != 0 {
		return nil
	}
	return l
}
