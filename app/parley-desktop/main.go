// Command parley-desktop is Parley's window: a webview that shows the embedded view, with
// the client's services bound to it, and a tray. It holds no data of its own but the view's
// preferences, its place on the screen and an unsent Quick ask, so closing or killing it ends no work.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/wailsapp/wails/v2"

	"parley/frontend"
	"parley/internal/client"
	"parley/internal/paths"
	"parley/internal/protocol"
)

// programName is what a desktop matches to the launcher, and what WebKit names its folders after.
const programName = "parley-desktop"

func main() {
	log.SetFlags(0)
	log.SetPrefix(programName + ": ")
	asked, err := parseArguments(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Println(usage)
		return
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s\n", err, usage)
		os.Exit(2)
	}
	if err := run(paths.Default(), asked); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(folders paths.Paths, asked arguments) error {
	if err := folders.Create(); err != nil {
		return err
	}
	if asked.quick {
		return runQuick(folders)
	}
	return runMain(folders, asked)
}

func runMain(folders paths.Paths, asked arguments) error {
	lock, err := claimOrRaise(folders, "window", func() error {
		messenger := client.New(client.Options{Paths: folders})
		defer messenger.Close()
		defer openWith(messenger, asked.files, func(to protocol.Destination) { asked.destination = to })
		asked.files = nil // or a window that takes a closing one's place would attach them again
		return messenger.System.RaiseWindow(asked.destination)
	})
	if err != nil || lock == nil {
		return err
	}
	defer lock.Close()

	window := newWindow(folders, mainForm)
	defer window.services.Close()
	window.aim(asked.destination)
	go openWith(window.services, asked.files, window.aim)
	window.tray = newTray(window)
	defer window.tray.remove()
	go window.followRuntime(func(event protocol.Event) {
		switch event.Type {
		case protocol.Raise:
			window.aim(protocol.Destination{Screen: event.Screen, Conversation: event.Conversation, Project: event.Project})
			window.raise()
		case protocol.ConversationChanged, protocol.ConversationDeleted, protocol.ApprovalsChanged, protocol.Missed:
			window.tray.refresh()
		}
	})
	return window.show()
}

// show returns when the window has closed. The page may call the exported methods of each of bound.
func (w *Window) show(bound ...any) error {
	if err := w.native.prepare(w); err != nil {
		return err
	}
	go w.leaveOnSignal()
	return wails.Run(appOptions(w, frontend.Files(), append(bound, w.services.Services()...)))
}

// logFailure is for work that has no caller to tell.
func logFailure(doing string, err error) {
	if err != nil {
		log.Printf("%s: %v", doing, err)
	}
}
