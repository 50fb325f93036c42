package worktree

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

// Commit commits some files of a folder as they are now, and leaves staged whatever
// else is. It passes over those that are already committed. If it fails, the index is as it was.
func Commit(ctx context.Context, folder, message string, paths []string) (shortID string, err error) {
	if strings.TrimSpace(message) == "" {
		return "", fault.BadRequest("a commit needs a message")
	}
	r, err := open(ctx, folder)
	if err != nil {
		return "", err
	}
	defer r.lock()()
	chosen, fresh, err := r.uncommitted(ctx, paths)
	if err != nil {
		return "", err
	}
	if err = r.withPaths(ctx, fresh, "add", "--intent-to-add"); err == nil {
		err = r.withPaths(ctx, chosen, "commit", "--quiet", "--only", "--message="+message)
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
func (r repository) uncommitted(ctx context.Context, paths []string) (chosen, fresh []string, err error) {
	s, err := statusOf(ctx, r.Folder)
	if err != nil {
		return nil, nil, err
	}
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
