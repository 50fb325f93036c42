package conversation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const maxRivals = 6

// Compare sends one message to each rival, in a conversation and a workspace of its own.
// It returns what they are about, and those that began, even with an error.
func (m *Manager) Compare(ctx context.Context, owner string, compare protocol.Compare) (title string, begun []timeline.Conversation, err error) {
	send := compare.Send
	if len(compare.Rivals) < 2 || len(compare.Rivals) > maxRivals || send.Replaces != "" || send.At != 0 {
		return "", nil, fault.BadRequest(fmt.Sprintf("compare a new message between 2 and %d agents or models", maxRivals))
	}
	if send.Held {
		ctx = m.ctx
	}
	added, err := m.Shelf.Await(ctx, owner, send.Attachments)
	if err != nil {
		return "", nil, err
	}
	source, err := m.At(ctx, owner, protocol.Site{Conversation: send.Conversation, Where: send.Where})
	if err != nil {
		return "", nil, err
	}
	title = cmp.Or(source.Title, firstTitle(send.Text, added))
	openings, names := make([]opening, len(compare.Rivals)), make([]string, len(compare.Rivals))
	for i, rival := range compare.Rivals {
		o := opening{Send: send, draft: send.Conversation, copies: attachmentsOf(added)}
		o.Agent, o.Model, o.Choices, o.Search, o.Delegates, o.ClearDraft, o.Held = rival.Agent, rival.Model, nil, nil, nil, false, false
		if i > 0 {
			o.Receipt = "" // the first one's stands for all
		}
		// The last takes the message out of the composer.
		if i == len(openings)-1 {
			o.added, o.copies, o.ClearDraft, o.Held = added, nil, send.ClearDraft, send.Held
		}
		_, who, model, err := (&live{Manager: m, key: key{owner: owner}}).vet(ctx, timeline.Conversation{}, timeline.Turn{}, o)
		if err != nil {
			return "", nil, err
		}
		// Each is named by what sets it apart.
		if openings[i], names[i] = o, who.Agent.Name; !slices.ContainsFunc(compare.Rivals, func(other protocol.Rival) bool { return other.Agent != rival.Agent }) {
			names[i] = cmp.Or(model.Name, who.Agent.Name)
		}
	}
	for i, o := range openings {
		c, undo, err := m.ground(ctx, owner, source, o, added)
		if err != nil {
			return title, begun, err
		}
		c.Title = timeline.CleanTitle(names[i] + ": " + title)
		err = m.do(owner, c.ID, func(l *live) error {
			last, err := l.lastTurn(ctx, c)
			if err != nil {
				return err
			}
			sent, err := l.start(ctx, c, last, o)
			c = sent.Conversation
			return err
		})
		if err != nil {
			return title, begun, errors.Join(err, undo())
		}
		begun = append(begun, c)
	}
	return title, begun, nil
}

// ground returns a conversation for one rival, with its own copy of source's workspace.
func (m *Manager) ground(ctx context.Context, owner string, source timeline.Conversation, o opening, added []store.Placed) (c timeline.Conversation, undo func() error, err error) {
	if source.ID != "" {
		c, err = m.fork(ctx, owner, protocol.Fork{Conversation: source.ID}, true)
		return c, func() error { return m.Delete(ctx, owner, c.ID) }, err
	}
	c, remove := m.Blank(firstTitle(o.Text, added), o.Task), func() {}
	switch {
	case o.Where == nil:
	case o.Where.Place == timeline.Temporary || o.Where.Place == timeline.Worktree && o.Where.Worktree == "":
		c.Workspace, remove, err = m.Places.Open(ctx, owner, c.ID, *o.Where, c.Title)
	default:
		c.Workspace, remove, err = m.Places.OpenCopy(ctx, owner, c, m.Places.Apart(ctx, source.Workspace), source.Workspace.Path, "")
	}
	return c, func() error {
		remove()
		return nil
	}, err
}
