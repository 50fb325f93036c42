package api

import (
	"context"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// A client that has not subscribed on this connection has lost an earlier one.
var errNotSubscribed = fault.New(fault.Disconnected, "The connection to Parley's runtime is new. Subscribe to events again.")

// Events tell a client what happens. It fetches them at its own pace, so they
// stay in order over any transport, and a slow client slows nobody.
type Events struct{ caller }

func (Events) forMembers() []string { return []string{"Subscribe", "Next", "Focus", "Ping"} }

// Subscribe starts this connection's events afresh.
func (s Events) Subscribe(context.Context) error {
	s.subscriber.Start()
	return nil
}

// Next waits for events. A later call makes an earlier one return none.
func (s Events) Next(ctx context.Context) ([]protocol.Event, error) {
	if !s.subscriber.Started() {
		return nil, errNotSubscribed
	}
	return s.subscriber.Next(ctx)
}

// Ping does nothing. Its answer shows that a quiet connection is still there.
func (Events) Ping(context.Context) error { return nil }

// Focus names the conversation that this client shows to a person who is
// looking, or with no id none. It gets no notification.
func (s Events) Focus(_ context.Context, id protocol.ID) error {
	s.subscriber.Focus(id.ID)
	return nil
}
