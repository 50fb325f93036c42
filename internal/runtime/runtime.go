// Package runtime is the one process that owns a data folder and does the work.
package runtime

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/gofrs/flock"

	"parley/internal/backup"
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
	// Pages is the view that browsers get.
	Pages http.Handler
	// Web is a loopback address at which to serve for development and tests, or empty.
	Web string
	// Serve is how `parley serve` serves, if this is its runtime.
	Serve *protocol.ServingSetup
	// Restore is a backup to put in place first, if there is one.
	Restore *backup.Source
	// Ready is called once it listens.
	Ready func(protocol.Ready)
}

var (
	errQuit      = errors.New("told to quit")
	errStartOver = errors.New("a backup is being restored")
)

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

	if options.Restore != nil {
		if err := backup.Stage(ctx, options.Paths, *options.Restore); err != nil {
			return err
		}
	}
	l := life{Options: options, starting: flock.New(options.Paths.Lock("start"), flock.SetPermissions(0o600))}
	defer func() { _ = l.starting.Unlock() }()
	for {
		if err := l.serve(ctx); !errors.Is(err, errStartOver) {
			return err
		}
	}
}

// life is what a runtime keeps when it starts over.
type life struct {
	Options
	started bool
	// starting is held meanwhile, so that clients wait for it rather than start another.
	starting *flock.Flock
}

func (l *life) serve(ctx context.Context) error {
	assembled, err := assemble(ctx, l.Paths)
	if err != nil {
		return err
	}
	backend, notifier := assembled.backend, assembled.notifier
	ctx, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	srv := server.New(backend, l.Pages)
	backend.Web = srv.Web
	working := func() bool {
		return backend.Conversations.Busy() || backend.Providers.Busy() || backend.Tools.Servers.Busy() || assembled.coding.Busy() || backend.Importer.Busy()
	}
	backend.Quit = func(ifIdle bool) bool {
		if ifIdle && (working() || srv.Clients() > 1 || l.Serve != nil) {
			return false
		}
		quit(errQuit)
		return true
	}

	backend.StartOver = func() {
		waiting, cancel := context.WithTimeout(ctx, lockWait)
		defer cancel()
		_, _ = l.starting.TryLockContext(waiting, 10*time.Millisecond) // without it, a client may have to try again
		quit(errStartOver)
		srv.StopListening()
	}

	if err = backend.Door.Load(ctx, l.Paths.SignIns()); err == nil {
		err = l.listen(srv)
	}
	if err == nil {
		slog.Info("runtime started", "version", version.Version)
		wanted := func() bool { return srv.Clients() > 0 || srv.Web.Address().Reach != protocol.NotServed }
		waitUntilIdle(ctx, l.Idle, srv.Changed, wanted, func() bool {
			return working() || backend.Backups.Busy() || backend.Index.Busy() || notifier.Listening() || backend.Conversations.HasTimers()
		})
	}

	srv.StopListening()
	backend.Backups.Close()
	backend.Importer.Close()
	backend.Conversations.Close()
	assembled.coding.Close()
	backend.Shelf.Close()
	backend.Index.Close()
	if errors.Is(context.Cause(ctx), errQuit) {
		backend.Events.PublishToAll(protocol.Event{Type: protocol.Quit})
	}
	srv.Close(quitGrace)
	notifier.Close()
	backend.Tools.Browser.Close()
	backend.Tools.Computer.Close()
	backend.Tools.Servers.Close()
	backend.Providers.Close()
	slog.Info("runtime left")
	if err = errors.Join(err, backend.Store.Close()); errors.Is(context.Cause(ctx), errStartOver) {
		return errStartOver
	}
	return err
}

// listen keeps the ports that it was given, so that browsers find it again when it starts over.
func (l *life) listen(srv *server.Server) (err error) {
	var ready protocol.Ready
	if l.Web != "" {
		ready.Link, l.Web, err = srv.Web.ListenAside(l.Web)
	}
	if err == nil && l.Serve != nil {
		setup := *l.Serve
		err = srv.Web.Hold(context.Background(), setup)
		setup.Listen, l.Serve = srv.Web.Status().Listening, &setup
	}
	var socket string
	if err == nil {
		srv.Web.Resume()
		socket, err = l.Paths.Socket()
	}
	if err == nil {
		err = srv.ListenLocal(socket)
	}
	if err == nil && !l.started {
		l.started = true
		l.Ready(ready)
	}
	return errors.Join(err, l.starting.Unlock())
}
