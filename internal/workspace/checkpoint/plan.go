package checkpoint

import (
	"context"
	"os"
	"path"
	"slices"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/git"
)

// Plan returns every file that Restore could return to target. A file is Foreign if it has
// changed since then outside the own spans, which are in order and may begin before target.
func (k *Keeper) Plan(ctx context.Context, folder, target string, own []workspace.Span) (workspace.Restoration, error) {
	plan := workspace.Restoration{Files: []workspace.RestoreFile{}}
	now, err := k.Take(ctx, folder)
	if err != nil {
		return plan, err
	}
	s := k.store(folder)
	changes, err := s.compare(ctx, now, target, "", "--numstat")
	if err != nil {
		return plan, err
	}
	if changes, _, err = s.restorable(ctx, target, changes); err != nil {
		return plan, err
	}
	foreign := map[string]bool{}
	for _, gap := range gaps(target, own, now) {
		between, err := s.compare(ctx, gap.Before, gap.After, "")
		if err != nil {
			return plan, err
		}
		for _, c := range between {
			foreign[c.Path] = true
		}
	}
	for _, c := range changes {
		plan.Files = append(plan.Files, workspace.RestoreFile{Diff: c.Diff, Foreign: foreign[c.Path]})
	}
	plan.Now = now
	return plan, nil
}

// gaps returns the times outside the own spans since the folder last was at target.
func gaps(target string, own []workspace.Span, now string) (between []workspace.Span) {
	at := target
	for _, span := range own {
		if span.Before != "" && span.After != "" {
			between, at = append(between, workspace.Span{Before: at, After: span.Before}), span.After
		}
		if span.Before == target || span.After == target {
			between = nil
			if span.After == target || span.After == "" {
				at = target
			}
		}
	}
	return append(between, workspace.Span{Before: at, After: now})
}

// restorable sets apart the changes towards target that would destroy something that is not covered.
func (s *store) restorable(ctx context.Context, target string, changes []change) (safe []change, refused []string, err error) {
	ignored, err := s.ignoredAt(ctx, target, changes)
	if err != nil {
		return nil, nil, err
	}
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	unsafe := func(c change) bool { return c.uncovered() || ignored[c.Path] }
	ground := newGround(root, slices.DeleteFunc(slices.Clone(changes), unsafe))
	for _, c := range changes {
		if unsafe(c) || c.Created && !ground.clear(c.Path) {
			refused = append(refused, c.Path)
		} else {
			safe = append(safe, c)
		}
	}
	return safe, refused, nil
}

// ignoredAt returns the files that target lacks but also ignored, and that may so have existed all along.
func (s *store) ignoredAt(ctx context.Context, target string, changes []change) (map[string]bool, error) {
	var lacking []string
	for _, c := range changes {
		if c.Deleted {
			lacking = append(lacking, "./"+c.Path) // With that, a colon is no magic.
		}
	}
	if lacking == nil {
		return nil, nil
	}
	rules, err := s.blobs(ctx, target, filesTree, func(name string) bool { return path.Base(name) == ".gitignore" })
	if err != nil || len(rules) == 0 {
		return nil, err
	}
	stage, err := os.MkdirTemp(s.dir, "rules-")
	if err != nil {
		return nil, fault.OfWrite(err)
	}
	defer os.RemoveAll(stage)
	if err := s.read(ctx, rules, func(name string, content []byte) error { return confine.Write(stage, name, content) }); err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	err = git.Plain(stage, func(r git.Runner) error {
		r.Env = slices.Concat(s.git.Env, r.Env)
		names, err := r.List(ctx, git.Input(lacking), "check-ignore", "--no-index", "--stdin", "-z")
		for _, name := range names {
			ignored[path.Clean(name)] = true
		}
		return err
	})
	if git.Exited(err, 1) { // None is ignored.
		err = nil
	}
	return ignored, err
}
