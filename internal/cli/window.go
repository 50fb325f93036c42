package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"parley/internal/client"
)

// hasDisplay is false over SSH on the systems that always have a screen, since that one is someone else's.
func hasDisplay() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

func openWindow(args ...string) error {
	if !hasDisplay() {
		return errors.New("there is no display for the window; use `parley ask`, or see `parley --help`")
	}
	if err := client.OpenWindow(args...); err != nil {
		return fmt.Errorf("open the window: %w; `go run ./build install` puts both programs side by side", err)
	}
	return nil
}
