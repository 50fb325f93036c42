package conversation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// awaitAnswer waits for a child's answer to one message. Stopping the parent stops the child, whose task stays open.
func (r *run) awaitAnswer(ctx context.Context, id, message string) (result tool.Result, err error) {
	for {
		var changed <-chan struct{}
		err = r.with(ctx, r.owner, id, func(l *live, c timeline.Conversation) (err error) {
			var answered bool
			if result, answered, err = l.answerTo(ctx, c, message); !answered && err == nil {
				changed = l.nextChange()
			}
			return err
		})
		if changed != nil {
			select {
			case <-changed:
				continue
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		if err != nil && errors.Is(context.Cause(r.work), engine.ErrStopped) {
			_ = r.stop(r.ctx, r.owner, id, false) // which fails only for one that is gone
		}
		return result, err
	}
}

// answerTo reports on the turn that a message began, or on the last of those that continued or overtook it.
func (l *live) answerTo(ctx context.Context, c timeline.Conversation, message string) (_ tool.Result, answered bool, err error) {
	position, err := l.Store.PositionOf(ctx, message)
	if fault.Is(err, fault.NotFound) {
		queue, err := l.queue(ctx, c)
		if slices.ContainsFunc(queue, func(q store.Queued) bool { return q.ID == message }) {
			return tool.Result{Text: "[The message waits in the task's queue, for the user.]", Failed: true}, atRest(c), err
		}
		return tool.Result{Text: "[The message was taken out of the task's queue, and not sent.]", Failed: true}, true, err
	}
	for ; err == nil; position++ {
		var next timeline.Page
		if next, err = l.Store.After(ctx, l.id, timeline.Cursor{Position: position + 1, Seq: -1}, 1); err != nil || len(next.Items) == 0 && !atRest(c) {
			break
		} else if len(next.Items) == 0 || next.Items[0].Via == "" {
			result, err := l.report(ctx, c, position)
			return result, true, err
		}
	}
	return tool.Result{}, false, err
}

// report is the answer of a task's turn, as its parent's agent reads it.
func (l *live) report(ctx context.Context, c timeline.Conversation, position int) (tool.Result, error) {
	page, err := l.Store.Before(ctx, l.id, timeline.Cursor{Position: position + 1}, 1)
	if err != nil {
		return tool.Result{}, err
	}
	turn := page.Turns[0]
	items, err := l.Store.TurnItems(ctx, turn.ID)
	result := tool.Result{Failed: true}
	var lastCall timeline.Item
	for _, item := range items {
		if item.Kind == timeline.Assistant && item.Text != "" {
			result.Text = item.Text
		} else if item.Call != nil {
			lastCall = item
		}
	}
	switch {
	case c.Delegation.State == timeline.Cancelled:
		result.Text = "[The task was cancelled.]"
	case turn.Workflow != "" && turn.Status == timeline.Stopped && lastCall.Is(timeline.CallDenied):
		result.Text = strings.TrimSpace("[The user said no to a step, so the workflow ended there. Do not run it again unless asked.] " + lastCall.Text)
	case turn.Error != nil:
		result.Text += "\n[The task failed: " + turn.Error.Message + "]"
	case turn.Status != timeline.Completed:
		result.Text += fmt.Sprintf("\n[The task's turn is %s.]", turn.Status)
	case timeline.FellShort(items):
		result.Text += "\n[The task stopped at a limit of rounds, output or cost, and may not be done.]"
	default:
		result.Failed = false
	}
	return result, err
}

// rejoin waits again for a child that was begun before a restart. An agent that was cut short there is asked to go on.
func (r *run) rejoin(ctx context.Context, child timeline.Conversation) (tool.Result, error) {
	last, err := r.Store.LastTurn(ctx, child.ID)
	if err != nil {
		return tool.Result{}, err
	} else if last.Status == timeline.Interrupted && last.Workflow == "" {
		sent, err := r.Send(ctx, r.owner, protocol.Send{Conversation: child.ID, Text: "Parley was restarted before you had answered. Go on, and repeat nothing that is done."})
		if last = sent.Turn; err != nil {
			return tool.Result{}, err
		}
	}
	return r.awaitAnswer(ctx, child.ID, last.ID)
}
