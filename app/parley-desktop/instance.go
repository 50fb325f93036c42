package main

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"

	"parley/internal/client"
	"parley/internal/paths"
	"parley/internal/protocol"
)

const (
	// closingGrace lets a window that was closing as this one started finish, and be replaced.
	closingGrace = 500 * time.Millisecond

	shortestPause, longestPause = 50 * time.Millisecond, 2 * time.Second
)

// claimOrRaise returns the lock that makes this the data folder's one window of that name.
// If another window holds it, that one is raised and the lock is nil.
func claimOrRaise(folders paths.Paths, name string, raise func() error) (*flock.Flock, error) {
	lock := flock.New(folders.Lock(name), flock.SetPermissions(0o600))
	if claimed, err := lock.TryLock(); claimed || err != nil {
		return lock, err
	}
	raiseErr := raise()

	ctx, cancel := context.WithTimeout(context.Background(), closingGrace)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, shortestPause); !errors.Is(err, context.DeadlineExceeded) {
		return lock, err
	}
	return nil, raiseErr
}

// followRuntime passes on the runtime's events, and closes the window when the runtime is told to quit.
func (w *Window) followRuntime(handle func(protocol.Event)) {
	// The runtime starts while the webview loads. A failure comes up again, and is shown, on the page's first call.
	_ = w.services.Connect()
	listenUntilQuit(w.folders, handle)
	// Closed first, so that no last call from the page starts the runtime again.
	w.services.Close()
	w.exit()
}

// listenUntilQuit reports a connection that is made or lost as Missed.
// It has a client of its own, since events go to one reader per connection. It
// leaves starting a lost runtime to the page, which can show why that fails.
func listenUntilQuit(folders paths.Paths, handle func(protocol.Event)) {
	listener := client.New(client.Options{Paths: folders})
	defer listener.Close()
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		if client.Running(folders) && listener.Events.Subscribe() == nil {
			handle(protocol.Event{Type: protocol.Missed})
			if quit := listen(listener, handle); quit {
				return
			}
			handle(protocol.Event{Type: protocol.Missed})
			pause = shortestPause
		}
		time.Sleep(pause)
	}
}

// listen returns at the runtime's quit, or when the connection is lost.
func listen(listener *client.Client, handle func(protocol.Event)) (quit bool) {
	for {
		events, err := listener.Events.Next()
		if err != nil {
			return false
		}
		for _, event := range events {
			if event.Type == protocol.Quit {
				return true
			}
			handle(event)
		}
	}
}
