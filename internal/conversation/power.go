package conversation

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// checkPowers refuses a turn that its starter may not have, whoever or whatever asks for it.
func (m *Manager) checkPowers(owner string, c timeline.Conversation, who agent.Offer) error {
	starter := m.People.Get(owner)
	switch w := c.Workspace; {
	case !starter.Active():
		return access.ErrSignedOut
	case who.Withheld:
		return access.NotGranted(who.Agent.Name)
	case who.Agent.Coding != nil && w.Path != "" && !m.Places.Holds(owner, w):
		return access.NotGranted(filepath.Base(w.Path)) // a chat agent goes on without it
	}
	return nil
}

// stopWhatIsLost ends the running turns of someone who may now do less, since each has gathered its tools already.
func (m *Manager) stopWhatIsLost(before, after access.Account) {
	lostPower := slices.ContainsFunc(before.Powers, func(p access.Power) bool { return !after.May(p.Kind, p.Target) })
	if !before.Active() || after.Active() && !lostPower && (after.Admin || !before.Admin) {
		return
	}
	active, err := m.Store.Active(m.ctx, after.ID)
	for _, c := range active {
		err = errors.Join(err, m.stop(m.ctx, after.ID, c.ID, false))
		m.Coding.Release(c.ID)
	}
	if err != nil && m.ctx.Err() == nil {
		slog.Error("stop an account's turns", "error", err)
	}
}

// told returns a fault as the run's starter may hear it. A member can neither mend a provider's address, nor needs to know it.
func (r *run) told(f *fault.Error) *fault.Error {
	if f == nil || r.job.Starter.Admin || f.Code != fault.Unreachable && f.Code != fault.WrongAddress {
		return f
	}
	return fault.New(fault.ModelDown, "%s does not answer. Retry, choose another model, or tell an administrator.", r.job.Model.Provider).With("provider", r.job.Model.Provider)
}
