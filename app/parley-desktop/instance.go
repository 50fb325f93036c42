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

// claimOrRaise returns the lock that makes this the data folder's one window.
// If another window holds it, that one is raised and the lock is nil.
func claimOrRaise(folders paths.Paths) (*flock.Flock, error) {
	lock := flock.New(folders.Lock("window"), flock.SetPermissions(0o600))
	if claimed, err := lock.TryLock(); claimed || err != nil {
		return lock, err
	}
	messenger := client.New(client.Options{Paths: folders})
	defer messenger.Close()
	raiseErr := messenger.System.RaiseWindow()

	ctx, cancel := context.WithTimeout(context.Background(), closingGrace)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, shortestPause); !errors.Is(err, context.DeadlineExceeded) {
		return lock, err
	}
	return nil, raiseErr
}

// raiseUntilQuit calls raise for each later launch, and returns when the runtime is told to quit.
// It has a client of its own, since events go to one reader per connection. It
// leaves starting a lost runtime to the page, which can show why that fails.
func raiseUntilQuit(folders paths.Paths, raise func()) {
	listener := client.New(client.Options{Paths: folders})
	defer listener.Close()
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		if client.Running(folders) && listener.Events.Subscribe() == nil {
			if quit := obey(listener, raise); quit {
				return
			}
			pause = shortestPause
		}
		time.Sleep(pause)
	}
}

// obey returns at the runtime's quit, or when the connection is lost.
func obey(listener *client.Client, raise func()) (quit bool) {
	for {
		events, err := listener.Events.Next()
		if err != nil {
			return false
		}
		for _, event := range events {
			switch event.Type {
			case protocol.Raise:
				raise()
			case protocol.Quit:
				return true
			}
		}
	}
}
