package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"parley/internal/client"
)

func openWindow(args ...string) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display for the window; use `parley ask`, or see `parley --help`")
	}
	if err := client.OpenWindow(args...); err != nil {
		return fmt.Errorf("open the window: %w; `go run ./build install` puts both programs side by side", err)
	}
	return nil
}
