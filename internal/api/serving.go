package api

import (
	"context"

	"parley/internal/protocol"
)

// Web is the runtime's side that browsers reach.
type Web interface {
	Address() protocol.Address
	// Switch starts or ends serving, as last set up and by default on loopback, and remembers that.
	Switch(on bool) error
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

// Address says where browsers find the runtime.
func (b *Backend) Address() protocol.Address {
	if b.Web == nil {
		return protocol.Address{Reach: protocol.NotServed}
	}
	return b.Web.Address()
}
