package place

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"parley/internal/timeline"
)

// Items returns the items of a turn.
type Items func(ctx context.Context, turn string) ([]timeline.Item, error)

// Written returns the files that calls which were let run say that they change.
func Written(items []timeline.Item) (paths []string) {
	for _, item := range items {
		if item.Call == nil || item.Call.Effect == nil ||
			slices.Contains([]timeline.CallState{timeline.CallWaiting, timeline.CallDenied, timeline.CallCancelled, timeline.CallFailed}, item.Call.State) {
			continue
		}
		for _, diff := range item.Call.Effect.Diffs {
			paths = append(paths, diff.Path)
		}
	}
	return paths
}

// Foreign returns the files that someone else changed, or may have, during turns of one folder.
func (p *Places) Foreign(ctx context.Context, items Items, turns ...timeline.Turn) (map[string]bool, error) {
	foreign := map[string]bool{}
	for _, turn := range turns {
		for _, aside := range turn.Asides {
			after := cmp.Or(aside.After, turn.After)
			if turn.Before == "" || after == "" {
				continue
			}
			own, err := ownIn(ctx, items, turn, aside)
			if err != nil {
				return nil, err
			}
			changes, err := p.Checkpoints.Changes(ctx, turn.Path, aside.Before, after)
			if err != nil {
				return nil, err
			}
			for _, change := range changes {
				if !own[absolute(turn.Path, change.Path)] {
					foreign[change.Path] = true
				}
			}
		}
	}
	return foreign, nil
}

// ownIn returns the absolute paths of the files whose changes in an aside are the turn's own.
func ownIn(ctx context.Context, items Items, turn timeline.Turn, aside timeline.Aside) (map[string]bool, error) {
	own := map[string]bool{}
	mark := func(folder string, paths []string, is bool) {
		for _, path := range paths {
			own[absolute(folder, path)] = is
		}
	}
	if mark(turn.Path, aside.Own, true); aside.Turn == "" && !aside.Unseen {
		return own, nil
	}
	ours, err := items(ctx, turn.ID)
	if mark(turn.Path, Written(ours), true); err != nil || aside.Turn == "" {
		return own, err
	}
	theirs, err := items(ctx, aside.Turn)
	mark(aside.Path, Written(theirs), false)
	return own, err
}

func absolute(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// Count returns how many files a turn changed, without those that only someone else may have.
func (p *Places) Count(ctx context.Context, items Items, turn timeline.Turn) (int, error) {
	if turn.Before == turn.After {
		return 0, nil
	}
	changes, err := p.Checkpoints.Changes(ctx, turn.Path, turn.Before, turn.After)
	if err != nil || len(turn.Asides) == 0 {
		return len(changes), err
	}
	foreign, err := p.Foreign(ctx, items, turn)
	ours, itemsErr := items(ctx, turn.ID)
	for _, path := range Written(ours) {
		delete(foreign, path)
	}
	return len(slices.DeleteFunc(changes, func(change timeline.Diff) bool { return foreign[change.Path] })), cmp.Or(err, itemsErr)
}

// EndedAt returns a turn whose end nobody saw, with a later checkpoint as its last.
func EndedAt(turn timeline.Turn, after string) timeline.Turn {
	turn.After, turn.Asides = after, append(slices.Clone(turn.Asides), timeline.Aside{Before: turn.Before, Unseen: true})
	for i := range turn.Asides {
		turn.Asides[i].After = cmp.Or(turn.Asides[i].After, after)
	}
	return turn
}
