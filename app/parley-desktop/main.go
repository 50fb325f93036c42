// Command parley-desktop is Parley's window: a webview that shows the embedded
// view, with the client's services bound to it. It holds no data of its own but
// the view's preferences and its place on the screen, so closing or killing it ends no work.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/wailsapp/wails/v2"

	"parley/frontend"
	"parley/internal/client"
	"parley/internal/paths"
)

// programName is what a desktop matches to the launcher, and what WebKit names its folders after.
const programName = "parley-desktop"

func main() {
	log.SetFlags(0)
	log.SetPrefix(programName + ": ")
	if err := run(paths.Default()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(folders paths.Paths) error {
	if err := folders.Create(); err != nil {
		return err
	}
	lock, err := claimOrRaise(folders)
	if err != nil || lock == nil {
		return err
	}
	defer lock.Close()

	window := newWindow(folders)
	services := client.New(client.Options{Paths: folders, Discover: true})
	defer services.Close()
	go func() {
		// The runtime starts while the webview loads. A failure comes up again, and is shown, on the page's first call.
		_ = services.Connect()
		raiseUntilQuit(folders, window.raise)
		// Closed first, so that no last call from the page starts the runtime again.
		services.Close()
		window.quit()
	}()
	if err := window.native.prepare(window); err != nil {
		return err
	}
	return wails.Run(appOptions(window, frontend.Files(), services.Services()))
}
