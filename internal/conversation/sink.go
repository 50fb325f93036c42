package conversation

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// sink passes an engine's output to the conversation's goroutine.
type sink struct{ r *run }

func (s sink) Items() (items []timeline.Item) {
	_ = s.r.call(func() error {
		items = s.r.items()
		return nil
	})
	return items
}

func (s sink) Append(seq int, kind timeline.Kind, text string) {
	s.r.mailbox <- func() {
		s.r.show(nil)
		s.r.entry(seq, kind).text.WriteString(text)
		s.r.changed()
	}
}

func (s sink) Put(item timeline.Item) {
	s.r.mailbox <- func() {
		old := s.r.entry(item.Seq, item.Kind)
		published := -1
		words := item.Kind == timeline.Assistant || item.Kind == timeline.Reasoning
		if old.text.Len() > 0 && (words || item.Text == "") {
			item.Text = old.text.String()
			if words && len(item.Links)+len(item.Files) == 0 { // or clients need the item again
				published = old.published
			}
		}
		e := s.r.set(s.r.placed(item))
		e.published, e.saved = published, -1
		s.r.changed()
	}
}

func (s sink) Commit(items ...timeline.Item) error {
	return s.r.call(func() error { return s.r.admit(items) })
}

func (s sink) Describe(modelName string, fill *timeline.Fill) {
	s.r.mailbox <- func() {
		s.r.turn.ModelName, s.r.turn.Fill = cmp.Or(modelName, s.r.turn.ModelName), cmp.Or(fill, s.r.turn.Fill)
		s.r.publishTurn(s.r.shown())
	}
}

func (s sink) Keep(file tool.File) (timeline.File, error) { return s.r.Store.SaveFile(s.r.id, file) }

func (s sink) Show(activity *timeline.Activity) {
	if activity != nil {
		activity.Cause = s.r.told(activity.Cause)
	}
	s.r.mailbox <- func() { s.r.show(activity) }
}

func (s sink) Spend(usage timeline.Usage) {
	if usage.Cost != nil {
		s.r.pay(*usage.Cost)
	}
	s.r.mailbox <- func() {
		if s.r.turn.Usage = s.r.turn.Usage.Plus(usage); s.r.turn.Coding {
			s.r.Meter.CountCoding(s.r.owner, s.r.job.Agent.Agent, s.r.turn, usage)
		}
	}
}

func (s sink) Summarise(summary timeline.Summary) error {
	r := s.r
	return r.Store.Write(context.Background(), func(tx *store.Tx) error { return tx.SaveSummary(r.owner, r.id, r.job.Model.Ref, summary) })
}

// history is the store as an engine may see it.
type history struct {
	l     *live
	c     timeline.Conversation
	model string
	// doubtful is read once, since only a crash adds to it.
	doubtful func() ([]string, error)
}

func (h history) Before(ctx context.Context, at timeline.Cursor) (timeline.Page, error) {
	return h.l.Store.Before(ctx, h.l.id, at, maxPage)
}

func (h history) Summary(ctx context.Context) (timeline.Summary, error) {
	return h.l.Store.Summary(ctx, h.l.id, h.model)
}

func (h history) Allowed(ctx context.Context, call timeline.Call) (bool, error) {
	if call.Effect != nil && call.Effect.Guarded {
		return false, nil
	}
	// It may have done its work already, so no standing permission covers doing it again.
	if doubtful, err := h.doubtful(); err != nil || slices.Contains(doubtful, call.Tool) {
		return false, err
	}
	above, err := h.l.above(ctx, h.c)
	if err != nil {
		return false, err
	}
	// A rule counts only where the conversation above could do the same unasked.
	allowed := true
	for _, c := range append(above, h.c) {
		rule, err := h.l.Agents.Rule(ctx, h.l.owner, c.Agent, call.Tool)
		granted, grantsErr := h.l.Store.Grants(ctx, c.ID)
		if err = cmp.Or(err, grantsErr); err != nil || rule == agent.Never {
			return false, err
		}
		scoped := call.Effect != nil && call.Effect.Scope != ""
		// A workflow that an agent calls has no rules but that agent's.
		called := c.Parent != "" && strings.HasPrefix(c.Agent, agent.WorkflowMark)
		allowed = allowed && (called || rule == agent.Allow && !scoped) || covers(granted, call)
	}
	return allowed, nil
}

func (h history) Attachments(ctx context.Context, through int) ([]timeline.Attachment, error) {
	return h.l.Store.AttachmentsThrough(ctx, h.l.id, through)
}

func (h history) ReadFile(id string) ([]byte, error) {
	file, err := h.l.Store.OpenFile(h.l.id, id)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
