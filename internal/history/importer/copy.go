package importer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"parley/internal/agent/known"
	"parley/internal/engine"
	"parley/internal/engine/acp"
	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Bounds of a step.
const (
	stepItems = 32
	stepBytes = 128 << 10
)

// copying is one conversation on its way in.
type copying struct {
	*job
	timeline.Conversation
	tree  *tree
	known store.Imported
}

func (c *copying) read(ctx context.Context, take func(history.Turn) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	transcript := history.Transcript{Now: cmp.Or(c.tree.StartedAt, c.tree.UpdatedAt, timeline.Now()), Emit: func(turn history.Turn) {
		if ctx.Err() == nil {
			if err := take(turn); err != nil {
				fail(err)
			}
		}
	}}
	err := guarded(func() error { return c.tree.Read(ctx, &transcript) })
	if err == nil {
		transcript.End()
	}
	return cmp.Or(context.Cause(ctx), err)
}

func (c *copying) create(ctx context.Context, line []string) error {
	t := c.tree
	c.Conversation = c.Conversations.Blank(t.title(), t.source.Scan != nil)
	c.ID, c.Status, c.Leads = c.ids[t.ID], timeline.Completed, len(t.children) > 0
	c.Source, c.ImportedAt, c.CreatedAt = t.source.ID, c.CreatedAt, 0
	c.Agent = cmp.Or(c.agents[t.source.ID], timeline.ImportedAgent+t.source.ID)
	if c.known.Conversation = c.ID; line != nil {
		c.Parent, c.Delegation = line[len(line)-1], &timeline.Delegation{State: timeline.Accepted, Line: line, Ran: true}
		if len(c.fresh) > 0 {
			c.Workspace = c.fresh[0].Workspace
		}
	} else {
		c.Workspace = c.workspace(ctx, t.Folder)
	}
	err := c.read(ctx, func(read history.Turn) error {
		if c.CreatedAt == 0 {
			c.CreatedAt, c.fresh = read.StartedAt, append(c.fresh, c)
			hidden := c.Conversation
			c.write(func(tx *store.Tx) error { return tx.SaveHidden(c.owner, hidden) })
		}
		turn := c.nextTurn(read)
		items, err := c.adopt(turn, read.Items, 0)
		c.write(func(tx *store.Tx) error { return tx.SaveTurn(c.owner, c.ID, turn) })
		for len(items) > 0 {
			n := 1
			for size := 0; n < min(len(items), stepItems) && size < stepBytes; n++ {
				size += len(items[n-1].Text)
			}
			some := items[:n]
			c.write(func(tx *store.Tx) error { return tx.SaveItems(c.owner, some) })
			items = items[n:]
		}
		return err
	})
	if err == nil && c.CreatedAt == 0 {
		return fault.New(fault.HistoryEmpty, "Nothing was said in it.")
	}
	c.known.Stamp = t.Stamp
	return err
}

func (c *copying) reveal(tx *store.Tx) error {
	return errors.Join(tx.SaveConversation(c.owner, c.Conversation), tx.Reveal(c.ID), c.record(tx))
}

// record says how far the source has been read, and lets its agent resume from there.
func (c *copying) record(tx *store.Tx) error {
	err := tx.SaveImported(c.owner, c.tree.key(), c.known)
	if writer := known.Writer(c.tree.source.ID); err == nil && writer != "" && !c.tree.source.Unresumable && c.Parent == "" {
		err = tx.SaveSession(c.owner, c.ID, acp.Imported(writer, c.tree.ID, c.Workspace.Path, c.known.LastTurn, len(c.known.Marks)))
	}
	return err
}

func (c *copying) nextTurn(read history.Turn) timeline.Turn {
	c.known.Marks, c.known.LastTurn = append(c.known.Marks, markOf(read)), timeline.NewID()
	c.LastMessageAt = max(c.LastMessageAt, read.EndedAt)
	return timeline.Turn{
		ID: c.known.LastTurn, Position: len(c.known.Marks), Version: 1, Versions: 1, Status: timeline.Completed, Depth: timeline.Fast,
		Agent: c.Agent, AgentName: c.tree.source.Name, Coding: c.tree.source.Scan != nil, ModelName: read.Model,
		StartedAt: read.StartedAt, EndedAt: read.EndedAt,
	}
}

// adopt makes items those of a turn, from a Seq on.
func (c *copying) adopt(turn timeline.Turn, items []timeline.Item, seq int) ([]timeline.Item, error) {
	for i := range items {
		item := &items[i]
		if item.ID, item.Turn, item.Seq = timeline.NewID(), turn.ID, seq+i; item.Call == nil {
			continue
		}
		child := c.childOf(*item)
		if item.Values = nil; child != "" {
			item.Kind, item.Values = timeline.DelegationItem, map[string]string{timeline.ChildValue: child}
		}
		if err := engine.CutResult(item, "result.txt", c.keep); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (c *copying) keep(file tool.File) (timeline.File, error) {
	return c.Conversations.Store.SaveFile(c.ID, file)
}

// childOf returns the id in Parley of the sub-agent that a call began, if any.
func (c *copying) childOf(call timeline.Item) string {
	if at := slices.IndexFunc(c.tree.children, func(t *tree) bool { return t.Call != "" && t.Call == call.Call.ID }); at >= 0 {
		return c.ids[c.tree.children[at].ID]
	}
	return c.ids[call.Values[timeline.ChildValue]]
}
