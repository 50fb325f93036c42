// Package runtime is the one process that owns a data folder and does the work.
package runtime

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/gofrs/flock"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/server"
	"parley/internal/version"
)

const (
	// lockWait lets a runtime that is leaving finish.
	lockWait  = 10 * time.Second
	quitGrace = 300 * time.Millisecond
)

// Options say how a runtime runs.
type Options struct {
	Paths paths.Paths
	// Idle is how long it stays with no client or work. Zero is for ever.
	Idle time.Duration
	// Web is a loopback address at which to serve Pages to a browser, or empty.
	Web   string
	Pages http.Handler
	// Ready is called once it listens.
	Ready func(protocol.Ready)
}

var errQuit = errors.New("told to quit")

// Run serves until a client says quit, ctx ends, or it has been idle.
func Run(ctx context.Context, options Options) error {
	lock := flock.New(options.Paths.Lock("runtime"), flock.SetPermissions(0o600))
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if _, err := lock.TryLockContext(waiting, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fault.New(fault.Busy, "Another runtime has %s. End it with `parley quit`.", options.Paths.Data)
	} else if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	assembled, err := assemble(ctx, options.Paths)
	if err != nil {
		return err
	}
	backend, notifier := assembled.backend, assembled.notifier
	ctx, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	srv := server.New(backend)
	working := func() bool {
		return backend.Conversations.Busy() || backend.Providers.Busy() || backend.Tools.Servers.Busy() || assembled.coding.Busy() || backend.Importer.Busy()
	}
	backend.Quit = func(ifIdle bool) bool {
		if ifIdle && (working() || srv.Clients() > 1) {
			return false
		}
		quit(errQuit)
		return true
	}

	if err = listen(srv, options); err == nil {
		slog.Info("runtime started", "version", version.Version)
		waitUntilIdle(ctx, options.Idle, srv.Changed, func() bool { return srv.Clients() > 0 }, func() bool {
			return working() || notifier.Listening() || backend.Conversations.HasTimers()
		})
	}

	srv.StopListening()
	backend.Importer.Close()
	backend.Conversations.Close()
	assembled.coding.Close()
	backend.Shelf.Close()
	if errors.Is(context.Cause(ctx), errQuit) {
		backend.Events.PublishToAll(protocol.Event{Type: protocol.Quit})
	}
	srv.Close(quitGrace)
	notifier.Close()
	backend.Tools.Servers.Close()
	backend.Providers.Close()
	slog.Info("runtime left")
	return errors.Join(err, backend.Store.Close())
}

func listen(srv *server.Server, options Options) error {
	socket, err := options.Paths.Socket()
	if err == nil {
		err = srv.ListenLocal(socket)
	}
	var ready protocol.Ready
	if err == nil && options.Web != "" {
		ready.Link, err = srv.ListenWeb(options.Web, options.Pages)
	}
	if err == nil {
		options.Ready(ready)
	}
	return err
}
