package api

import (
	"context"
	"os"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/version"
)

// System is the runtime itself.
type System struct{ caller }

func (System) forMembers() []string { return []string{"Hello", "About", "FetchImage", "DeclareChild"} }

// Hello says which runtime this is.
func (s System) Hello(ctx context.Context) (protocol.Hello, error) {
	firstRun, err := s.backend.Store.FirstRun(ctx, access.House)
	return protocol.Hello{Version: version.Version, PID: os.Getpid(), FirstRun: firstRun}, err
}

// About says which version runs, and to an administrator where its files are.
func (s System) About(context.Context) (protocol.About, error) {
	if s.admin() != nil {
		return protocol.About{Version: version.Version}, nil
	}
	return protocol.About{Version: version.Version, Paths: s.backend.Paths}, nil
}

// Quit ends the runtime, and with it the window. Running turns are kept as interrupted.
func (s System) Quit(_ context.Context, request protocol.QuitRequest) error {
	if !s.backend.Quit(request.IfIdle) {
		return fault.New(fault.Busy, "Parley is in use.")
	}
	return nil
}

// RaiseWindow asks the open window to come to the front, and to show something.
func (s System) RaiseWindow(_ context.Context, to protocol.Destination) error {
	s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.Raise, Screen: to.Screen, Conversation: to.Conversation, Project: to.Project})
	return nil
}

// DeclareChild says that this connection is from a program that Parley started. It cannot be taken back.
func (s System) DeclareChild(context.Context) error {
	s.child.Store(true)
	return nil
}
