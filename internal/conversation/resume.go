package conversation

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// settledItems is settledLastTurn with that turn's items.
func (l *live) settledItems(ctx context.Context, expected string) (timeline.Turn, []timeline.Item, error) {
	turn, err := l.settledLastTurn(ctx, expected)
	if err != nil {
		return turn, nil, err
	}
	items, err := l.Store.TurnItems(ctx, turn.ID)
	return turn, items, err
}

// runOn runs a turn that holds no goroutine on from what is stored, once the changed items and the steps are committed.
func (l *live) runOn(ctx context.Context, c timeline.Conversation, turn timeline.Turn, items, changed []timeline.Item, steps ...func(*store.Tx) error) error {
	roster, err := l.Agents.Roster(ctx, l.owner)
	if err != nil {
		return err
	}
	model, err := l.Models.Resolve(ctx, access.House, turn.Model)
	if err != nil && turn.Workflow == "" { // whose steps may need none
		return err
	}
	turn.Status, turn.EndedAt, c.Status = timeline.Running, 0, timeline.Running
	err = l.commit(c, all(steps),
		func(tx *store.Tx) error { return tx.SaveItems(l.owner, changed) },
		func(tx *store.Tx) error { return tx.SaveTurn(l.owner, l.id, turn) })
	if err == nil {
		l.publishTurn(turn)
		l.publishItems(changed)
		l.launch(c, roster.Of(c), model, turn, append(items, changed...))
	}
	return err
}

// resumeWorkflows takes up the runs that the last runtime left, children first, and then the turns that called them as tools.
// It reports whether the disk failed, so that it is worth another try.
func (m *Manager) resumeWorkflows() (again bool) {
	runs, err := m.Store.ResumableRuns(m.ctx)
	again = isOfDisk(err)
	goesOn := map[string]bool{}
	for _, resume := range []func(store.Run) (bool, error){m.resumeRun, m.resumeCaller} {
		for _, run := range runs {
			resumed, failed := resume(run)
			if goesOn[run.Turn] = goesOn[run.Turn] || resumed; failed != nil && !fault.Is(failed, fault.NotFound) {
				// Only a run that is known to be over is retired.
				goesOn[run.Turn], again, err = true, again || isOfDisk(failed), errors.Join(err, failed)
			}
		}
	}
	if len(runs) > 0 {
		err = errors.Join(err, m.Store.Write(m.ctx, func(tx *store.Tx) (err error) {
			for _, run := range runs {
				if !goesOn[run.Turn] {
					err = errors.Join(err, tx.RetireRun(run.Turn))
				}
			}
			return err
		}))
	}
	if err != nil && m.ctx.Err() == nil {
		slog.Warn("resume workflows", "error", err)
	}
	return again
}

func (m *Manager) resumeRun(run store.Run) (goesOn bool, err error) {
	err = m.with(m.ctx, run.Owner, run.Conversation, func(l *live, c timeline.Conversation) error {
		if goesOn = !c.Status.Ended(); c.Status != timeline.Interrupted {
			return nil
		}
		turn, items, err := l.settledItems(m.ctx, "")
		if goesOn = err == nil && turn.ID == run.Turn; !goesOn {
			return err
		}
		return l.takeUp(c, turn, items, nil)
	})
	return goesOn, err
}

// resumeCaller lets a chat agent's calls of workflows run again, which then wait for the runs that they began. A coding agent cannot be taken back into its call.
func (m *Manager) resumeCaller(run store.Run) (goesOn bool, err error) {
	child, err := m.Store.Conversation(m.ctx, run.Owner, run.Conversation)
	if err != nil || child.Parent == "" {
		return false, err
	}
	err = m.with(m.ctx, run.Owner, child.Parent, func(l *live, c timeline.Conversation) error {
		if goesOn = !c.Status.Ended(); l.run != nil || c.Status != timeline.Interrupted && c.Status != timeline.Waiting {
			return nil
		}
		turn, items, err := l.settledItems(m.ctx, "")
		var calls []timeline.Item
		for _, item := range items {
			// It is cancelled if the runtime left again before the call was taken up.
			if (item.Is(timeline.CallUnknown) || item.Is(timeline.CallCancelled)) && tool.IsWorkflow(item.Call.Tool) && item.Values[timeline.ChildValue] != "" {
				calls = append(calls, item.In(timeline.CallAllowed))
			}
		}
		if err != nil || turn.Coding || !slices.ContainsFunc(calls, func(call timeline.Item) bool { return call.Values[timeline.ChildValue] == child.ID }) {
			return err
		}
		goesOn = true
		return l.takeUp(c, turn, items, calls)
	})
	return goesOn, err
}

// takeUp is runOn with nobody asking, so it checks that the turn may still run.
func (l *live) takeUp(c timeline.Conversation, turn timeline.Turn, items, changed []timeline.Item) error {
	if err := l.checkOpen(l.ctx, c); err != nil {
		return err
	} else if !l.People.Get(l.owner).Active() {
		return access.ErrSignedOut
	}
	c.Unread = max(0, c.Unread-1) // the interruption is no news now
	return l.runOn(l.ctx, c, turn, items, changed)
}
