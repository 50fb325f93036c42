package conversation

import (
	"context"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// lentSeq puts the cards of lent tools after any item that an engine numbers.
const lentSeq = 1 << 30

// Permit is for a built-in tool that a coding agent calls during its turn. It asks as
// for a chat agent, whatever the agent's own mode, and returns the way to record the outcome.
func (m *Manager) Permit(ctx context.Context, owner, id string, call timeline.Call) (done func(timeline.CallState), err error) {
	var r *run
	item := timeline.Item{Kind: timeline.Tool, Call: &call}.In(timeline.CallWaiting)
	err = m.with(ctx, owner, id, func(l *live, _ timeline.Conversation) error {
		if r = l.run; r == nil || r.turn.Status != timeline.Running || !r.turn.Coding {
			return fault.BadRequest("no coding agent is at work in that conversation")
		}
		r.lent += 2
		item.Seq = lentSeq + r.lent
		l.hold()
		return nil
	})
	if err != nil {
		return nil, err
	}
	if allowed, err := r.job.History.Allowed(ctx, call); allowed || err != nil {
		r.release()
		return func(timeline.CallState) {}, err
	}
	asking, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.work, cancel)()
	card, err := sink{r}.Ask(asking, item, timeline.Item{Seq: item.Seq + 1, Kind: timeline.Approval, Card: &timeline.Card{Call: item.Seq}})
	if err != nil || card.Card.Answer != timeline.Allowed {
		r.release()
		return nil, fault.New(fault.AlreadyDecided, "The user did not allow this call, and it was not run. Do not try it again.")
	}
	return func(state timeline.CallState) {
		defer r.release()
		r.mailbox <- func() {
			if r.turn.Status == timeline.Running {
				_ = r.admit([]timeline.Item{item.In(state)}) // which keeps it for the turn's end if it cannot be saved
			}
		}
	}, nil
}
