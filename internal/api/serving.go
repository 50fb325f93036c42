package api

import (
	"context"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// Web is the runtime's side that browsers reach.
type Web interface {
	Address() protocol.Address
	// Switch starts or ends serving, as last set up and by default on loopback, and remembers that.
	Switch(on bool) error
	Status() protocol.ServingStatus
	SetUp(protocol.ServingSetup) error
	// Hold serves in that way, whatever the switch says, until the context ends.
	Hold(context.Context, protocol.ServingSetup) error
}

// Serving is how browsers reach this runtime.
type Serving struct{ caller }

func (Serving) forMembers() []string { return []string{"Address"} }

// Address says where they find it, and who can.
func (s Serving) Address(context.Context) (protocol.Address, error) {
	return s.backend.Address(), nil
}

// Switch starts or ends serving. A "serving" event follows.
func (s Serving) Switch(_ context.Context, set protocol.Switch) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Web.Switch(set.On)
}

// Status says how serving is set up, and how that went.
func (s Serving) Status(context.Context) (protocol.ServingStatus, error) {
	return s.backend.Web.Status(), nil
}

// SetUp remembers how to serve, and if the switch is on serves that way. A refusal changes nothing.
func (s Serving) SetUp(_ context.Context, setup protocol.ServingSetup) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Web.SetUp(setup)
}

// Hold is for `parley serve`: it serves in that way for as long as this connection to the local socket lasts.
func (s Serving) Hold(ctx context.Context, setup protocol.ServingSetup) (none protocol.ServingStatus, _ error) {
	connection, connected := ctx.Value(connectionKey{}).(context.Context)
	if err := s.person(); err != nil {
		return none, err
	} else if !connected || s.signIn != "" {
		return none, fault.BadRequest("only a command on this machine can hold serving")
	} else if err := s.backend.Web.Hold(connection, setup); err != nil {
		return none, err
	}
	return s.backend.Web.Status(), nil
}

type connectionKey struct{}

// OnConnection returns the context for the calls of a connection, given one that ends with it.
func OnConnection(lasts context.Context) context.Context {
	return context.WithValue(context.Background(), connectionKey{}, lasts)
}

// Address says where browsers find the runtime.
func (b *Backend) Address() protocol.Address {
	if b.Web == nil {
		return protocol.Address{Reach: protocol.NotServed}
	}
	return b.Web.Address()
}
