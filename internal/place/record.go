package place

import (
	"slices"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/workspace"
)

// Record is what a conversation, or one turn of it, did to a folder.
type Record struct {
	Folder string
	// Span has no After where that is the present, and no Before where there is no checkpoint.
	workspace.Span
	// own are the spans of the conversation's turns and restores there, in order.
	own []workspace.Span
}

// RecordOf reads it from the conversation's turns, in the order that they began. With no turn's id it is of them all.
func RecordOf(c timeline.Conversation, turns []timeline.Turn, turn string) (Record, error) {
	r := Record{Folder: c.Workspace.Path}
	if at := slices.IndexFunc(turns, func(t timeline.Turn) bool { return t.ID == turn }); at >= 0 {
		r.Folder, r.Span = turns[at].Path, workspace.Span{Before: turns[at].Before, After: turns[at].After}
	} else if turn != "" || r.Folder == "" {
		return r, fault.New(fault.NotFound, "That had no workspace, and so has no changes.")
	}
	for _, t := range turns {
		if t.Path != r.Folder {
			continue
		}
		if turn == "" && r.Before == "" {
			r.Before = t.Before
		}
		if t.Before != "" && t.After != "" {
			r.own = append(r.own, workspace.Span{Before: t.Before, After: t.After})
		}
		for _, restore := range t.Restores {
			r.own = append(r.own, workspace.Span{Before: restore.Before, After: restore.After})
		}
	}
	return r, nil
}

// Since returns the conversation's own spans from a checkpoint on.
func (r Record) Since(checkpoint string) []workspace.Span {
	if at := slices.IndexFunc(r.own, func(span workspace.Span) bool { return span.Before == checkpoint }); at >= 0 {
		return r.own[at:]
	}
	return nil
}
