package worktree

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

// Commit commits some files of a folder as they are now, and leaves staged whatever
// else is. It passes over those that are already committed, and concludes a merge that is
// under way. If it fails, the index is as it was.
func Commit(ctx context.Context, folder, message string, paths []string) (shortID string, err error) {
	if strings.TrimSpace(message) == "" {
		return "", fault.BadRequest("a commit needs a message")
	}
	r, err := open(ctx, folder)
	if err != nil {
		return "", err
	}
	defer r.lock()()
	s, err := statusOf(ctx, r.Folder)
	if err != nil {
		return "", err
	}
	chosen, fresh, err := r.uncommitted(s, paths)
	if err != nil {
		return "", err
	}
	scope, err := r.scope(ctx, s, chosen)
	if err != nil {
		return "", err
	}
	if err = r.withPaths(ctx, fresh, "add", "--intent-to-add"); err == nil {
		err = r.withPaths(ctx, chosen, "commit", "--quiet", scope, "--message="+message)
	}
	if err != nil {
		if fresh != nil {
			_ = r.Pipe(context.WithoutCancel(ctx), git.Input(fresh), nil, "update-index", "--force-remove", "-z", "--stdin")
		}
		return "", err
	}
	return r.Text(context.WithoutCancel(ctx), "rev-parse", "--short", "HEAD")
}

// CommitLosses commits files as a worktree's Losses name them: from its top, which may be above the workspace.
func CommitLosses(ctx context.Context, folder string, w workspace.Worktree, message string, files []string) error {
	r, err := open(ctx, folder)
	if err != nil {
		return err
	}
	c, err := r.find(ctx, w)
	if err != nil || !c.present() {
		return cmp.Or(err, error(git.Failed("the worktree's folder is gone")))
	}
	_, err = Commit(ctx, c.root, message, files)
	return err
}

func (r repository) withPaths(ctx context.Context, paths []string, args ...string) error {
	if len(paths) == 0 {
		return nil // To git, no path means all.
	}
	specs := make([]string, len(paths))
	for i, path := range paths {
		specs[i] = git.Literal(path)
	}
	return r.Pipe(ctx, git.Input(specs), nil, append(args, "--pathspec-from-file=-", "--pathspec-file-nul")...)
}

// uncommitted returns those paths that have something to commit, and of them those that are untracked.
func (r repository) uncommitted(s status, paths []string) (chosen, fresh []string, err error) {
	changed, untracked := set(s.changed), set(s.untracked)
	for _, path := range paths {
		switch whole := r.prefix + path; {
		case !filepath.IsLocal(path):
			return nil, nil, fault.BadRequest("the path is not one of the folder's")
		case untracked[whole]:
			chosen, fresh = append(chosen, path), append(fresh, path)
		case changed[whole]:
			chosen = append(chosen, path)
		case git.Top(filepath.Dir(filepath.Join(r.top, whole))) != r.top:
			return nil, nil, git.Failed(path + " belongs to a repository within this one; leave it out, and commit it there")
		}
	}
	if chosen == nil {
		return nil, nil, git.Failed("those files have nothing to commit; choose others")
	}
	return chosen, fresh, nil
}

// scope returns the option with which git commits the chosen paths and no others.
func (r repository) scope(ctx context.Context, s status, chosen []string) (string, error) {
	// Given its path, git would commit a conflict with its markers.
	if len(s.conflicted) > 0 {
		return "", naming(fault.Unsettled, "There are conflicts in %s, so nothing was committed. Settle them and run `git add` on each, then commit again.", s.conflicted)
	}
	if r.commit(ctx, "MERGE_HEAD") == "" && r.commit(ctx, "CHERRY_PICK_HEAD") == "" {
		return "--only", nil
	}
	taken := set(chosen)
	left := slices.DeleteFunc(s.staged, func(whole string) bool {
		path, within := strings.CutPrefix(whole, r.prefix)
		return within && taken[path]
	})
	if len(left) > 0 {
		return "", naming(fault.PartOfMerge, "A merge is under way, and is committed whole. Choose %s too, or commit it with git.", left)
	}
	return "--include", nil
}
