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
	// Turn is the one that it is of, if any.
	Turn timeline.Turn
	// own are the conversation's turns and restores there, in order.
	own []step
}

// step has a zero turn for a restore.
type step struct {
	workspace.Span
	turn timeline.Turn
}

// RecordOf reads it from the conversation's turns, in the order that they began. With no turn's id it is of them all.
func RecordOf(c timeline.Conversation, turns []timeline.Turn, turn string) (Record, error) {
	r := Record{Folder: c.Workspace.Path}
	if at := slices.IndexFunc(turns, func(t timeline.Turn) bool { return t.ID == turn }); at >= 0 {
		r.Folder = turns[at].Path
	} else if turn != "" || r.Folder == "" {
		return r, fault.New(fault.NotFound, "That had no workspace, and so has no changes.")
	}
	r.own = stepsIn(r.Folder, turns)
	if at := slices.IndexFunc(r.own, func(s step) bool { return s.turn.ID == turn }); turn != "" && at >= 0 {
		r.Span, r.Turn = r.own[at].Span, r.own[at].turn
	} else if turn == "" && len(r.own) > 0 {
		r.Before = r.own[0].Before
	}
	return r, nil
}

func stepsIn(folder string, turns []timeline.Turn) (steps []step) {
	add := func(before, after string, turn timeline.Turn) {
		// A turn with no last checkpoint ended before whatever came next.
		if last := len(steps) - 1; last >= 0 && steps[last].After == "" {
			steps[last].After, steps[last].turn = before, EndedAt(steps[last].turn, before)
		}
		steps = append(steps, step{workspace.Span{Before: before, After: after}, turn})
	}
	for _, t := range turns {
		if t.Path != folder {
			continue
		}
		if t.Before != "" {
			add(t.Before, t.After, t)
		}
		for _, restore := range t.Restores {
			if !restore.Earlier {
				add(restore.Before, restore.After, timeline.Turn{})
			}
		}
	}
	return steps
}

// Since returns the conversation's own spans, and its turns, since the folder last was at a checkpoint.
func (r Record) Since(checkpoint string) (spans []workspace.Span, turns []timeline.Turn) {
	for _, s := range r.own {
		if s.Before == checkpoint {
			spans, turns = nil, nil
		} else if spans == nil {
			continue
		}
		spans, turns = append(spans, s.Span), append(turns, s.turn)
	}
	return spans, turns
}
