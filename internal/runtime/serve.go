package runtime

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"parley/frontend"
	"parley/internal/child"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/server"
	"parley/internal/server/site"
)

// inUseLooks lets a command that has just ended be seen to have left.
const inUseLooks = 3

// Serve is `parley serve`. It serves until ctx ends or Parley is told to quit, and calls announce once it listens.
// It is the runtime itself unless one is in use. That one then serves for as long as this lasts, and this steps in if it dies.
func Serve(ctx context.Context, setup protocol.ServingSetup, announce func() error) error {
	folders := paths.Default()
	if os.Getenv(child.Marker) != "" {
		return fault.OfChild()
	} else if _, _, err := site.Check(setup); err != nil {
		return err
	} else if err := folders.Create(); err != nil {
		return err
	} else if err := os.Chdir(folders.Data); err != nil {
		return err
	}
	dropProviderKeys()
	for looks := 1; ; looks++ {
		displacing := client.Running(folders)
		started, free, err := client.TakeOver(ctx, folders)
		switch {
		case err != nil:
		case free:
			if err = serveHere(ctx, folders, setup, started, announce); err != nil && displacing {
				bringBack(folders)
			}
		case looks < inUseLooks:
			time.Sleep(50 * time.Millisecond)
			continue
		default:
			err = serveThere(ctx, folders, &setup, func() error {
				tell := announce
				announce = func() error { return nil }
				return tell()
			})
		}
		if ctx.Err() != nil && !free {
			return nil
		} else if free || !fault.Is(err, fault.Disconnected) {
			return err
		}
	}
}

// bringBack starts a runtime in place of the idle one that made way in vain, which may have had timers, or served.
func bringBack(folders paths.Paths) {
	connection := client.New(client.Options{Paths: folders})
	defer connection.Close()
	_ = connection.Connect() // the failure to serve is the one to report
}

// dropProviderKeys leaves this process as a client would have started it.
func dropProviderKeys() {
	kept := provider.WithoutKeys(os.Environ())
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); !slices.Contains(kept, entry) {
			_ = os.Unsetenv(name)
		}
	}
}

func serveHere(ctx context.Context, folders paths.Paths, setup protocol.ServingSetup, started func(), announce func() error) error {
	defer started()
	startLog(folders, os.Stderr)
	return Run(ctx, Options{Paths: folders, Pages: server.Pages(frontend.Files()), Serve: &setup, Ready: func(protocol.Ready) {
		started()
		// On a full disk no link can be made, but those who have a password can still read.
		if err := announce(); err != nil {
			slog.Error("announce the address", "error", err)
		}
	}})
}

// serveThere returns a Disconnected fault when that runtime has gone without being told to quit.
func serveThere(ctx context.Context, folders paths.Paths, setup *protocol.ServingSetup, announce func() error) error {
	connection, err := client.Single(folders)
	if err != nil {
		return err
	}
	defer connection.Close()
	defer context.AfterFunc(ctx, connection.Close)()
	if err := connection.Events.Subscribe(); err != nil {
		return err
	}
	status, err := connection.Serving.Hold(*setup)
	if err != nil {
		return err
	}
	setup.Listen = status.Listening
	slog.Info("serving through the runtime that is in use", "log", folders.Log())
	err = announce()
	for events := []protocol.Event(nil); err == nil; events, err = connection.Events.Next() {
		if slices.ContainsFunc(events, func(e protocol.Event) bool { return e.Type == protocol.Quit }) {
			break
		}
	}
	return err
}
