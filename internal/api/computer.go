package api

import (
	"context"

	"parley/internal/protocol"
)

// Computer is the control of the desktop that an agent may have.
type Computer struct{ caller }

// Control says whether an agent has it now.
func (s Computer) Control(context.Context) (protocol.DesktopControl, error) {
	return s.backend.Tools.Computer.Control(s.owner), nil
}

// Stop ends it at once, with the turn that had it, whoever started that.
func (s Computer) Stop(context.Context) error {
	s.backend.Tools.Computer.Halt()
	return nil
}
