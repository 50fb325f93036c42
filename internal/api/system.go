package api

import (
	"context"
	"os"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/version"
)

// System is the runtime itself.
type System struct{ caller }

// Hello says which runtime this is.
func (s System) Hello(ctx context.Context) (protocol.Hello, error) {
	firstRun, err := s.backend.Store.FirstRun(ctx, s.owner)
	return protocol.Hello{Version: version.Version, PID: os.Getpid(), FirstRun: firstRun}, err
}

// About says which version runs, and where its files are.
func (s System) About(context.Context) (protocol.About, error) {
	return protocol.About{Version: version.Version, Paths: s.backend.Paths}, nil
}

// Quit ends the runtime, and with it the window. Running turns are kept as interrupted.
func (s System) Quit(_ context.Context, request protocol.QuitRequest) error {
	if !s.backend.Quit(request.IfIdle) {
		return fault.New(fault.Busy, "Parley is in use.")
	}
	return nil
}

// RaiseWindow asks the open window to come to the front.
func (s System) RaiseWindow(context.Context) error {
	s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.Raise})
	return nil
}
