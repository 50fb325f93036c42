package export

import (
	"cmp"
	"context"
	"slices"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// harmless takes over only what describes a conversation. A file may be anyone's, so it brings no
// queue, countdown, budget, mode or choice of tools, and no folder but that of a project which is here.
func (l Library) harmless(ctx context.Context, read timeline.Conversation) (timeline.Conversation, error) {
	c := l.Conversations.Blank(cmp.Or(timeline.CleanTitle(read.Title), "Parley"), read.Task)
	c.Agent, c.Starred, c.Archived, c.Source, c.ForkOf = read.Agent, read.Starred, read.Archived, read.Source, read.ForkOf
	c.ImportedAt, c.CreatedAt, c.LastMessageAt = c.CreatedAt, read.CreatedAt, read.LastMessageAt
	c.Spent, c.AutoTitle = max(0, read.Spent), read.AutoTitle
	projects, _, err := l.Conversations.Store.Projects(ctx, l.Owner)
	if w := read.Workspace; w.Place == timeline.Local && slices.ContainsFunc(projects, func(p agent.Project) bool { return p.ID == w.Project && p.Folder == w.Path }) {
		c.Workspace = w
	}
	folders, foldersErr := l.Conversations.Store.Folders(ctx, l.Owner)
	if slices.ContainsFunc(folders, func(folder protocol.Folder) bool { return folder.ID == read.Folder }) {
		c.Folder = read.Folder
	}
	return c, cmp.Or(err, foldersErr)
}

// endedTurn has no checkpoints, which stay on the machine that took them.
func endedTurn(turn timeline.Turn, workspace timeline.Workspace) timeline.Turn {
	turn.ID, turn.Before, turn.After, turn.Changed, turn.Asides, turn.Restores = timeline.NewID(), "", "", 0, nil, nil
	if turn.Path != workspace.Path {
		turn.Path = ""
	}
	if !slices.Contains([]timeline.Status{timeline.Completed, timeline.Stopped, timeline.Failed, timeline.Superseded}, turn.Status) {
		turn.Status, turn.EndedAt = timeline.Interrupted, max(turn.StartedAt, turn.EndedAt)
	}
	return turn
}

// settledItem can neither run nor be approved.
func settledItem(item timeline.Item) timeline.Item {
	if item.Waits() {
		item = item.Answered(timeline.Withdrawn)
	}
	if item.Is(timeline.CallRunning) {
		return item.In(timeline.CallUnknown)
	} else if item.Call != nil && !item.Call.State.Over() {
		return item.In(timeline.CallCancelled)
	}
	return item
}

// wellFormed reports whether an item has what the rest of Parley counts on for its kind.
func wellFormed(item timeline.Item) bool {
	if slices.ContainsFunc(filesOf(item), func(file timeline.File) bool { return !isID(file.ID) }) {
		return false
	}
	switch item.Kind {
	case timeline.User, timeline.Assistant, timeline.Reasoning, timeline.Notice, timeline.Plan:
		return true
	case timeline.Tool, timeline.DelegationItem:
		return item.Call != nil
	case timeline.Approval:
		return item.Card != nil
	case timeline.FormItem:
		return item.Card != nil && item.Card.Form != nil
	case timeline.GoalItem:
		return item.Goal != nil
	}
	return false
}
