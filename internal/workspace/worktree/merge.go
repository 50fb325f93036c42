package worktree

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

const maxNamed = 20

// Merge brings a worktree's commits into its base. The merge is made apart from
// any checkout and the base only moves forward to it, so a failure changes nothing.
func Merge(ctx context.Context, folder string, w workspace.Worktree) error {
	r, err := open(ctx, folder)
	if err != nil {
		return err
	}
	defer r.lock()()
	c, err := r.find(ctx, w)
	if err != nil {
		return err
	}
	if c.present() {
		if s, err := statusOf(ctx, c.root); err != nil {
			return err
		} else if files := s.files(); len(files) > 0 {
			return naming(fault.Uncommitted, "The worktree has uncommitted work: %s. Commit it, then merge again.", files)
		}
	}
	base, tip := r.commit(ctx, heads+w.Base), r.commit(ctx, heads+w.Branch)
	switch {
	case base == "":
		return git.Failed(fmt.Sprintf("the base %q is not a local branch; make it one, or merge %s yourself", w.Base, w.Branch))
	case tip == "":
		return git.Failed(fmt.Sprintf("the branch %s is gone", w.Branch))
	case c.present() && c.head != tip:
		// Merging the branch all the same would seem to have brought in the work.
		other := cmp.Or(strings.TrimPrefix(c.ref, heads), c.head)
		return fault.New(fault.OtherBranch, "The worktree has %s checked out, so nothing was merged. Switch it back to %s, with the commits that you want, then merge again.", other, w.Branch).
			With("name", other).With("branch", w.Branch)
	case r.Do(ctx, "merge-base", "--is-ancestor", tip, base) == nil:
		return nil
	case r.Do(ctx, "merge-base", "--is-ancestor", base, tip) != nil:
		if tip, err = r.join(ctx, base, tip, w); err != nil {
			return err
		}
	}
	// A checkout that is stopped halfway is left with some of the files.
	return r.advance(context.WithoutCancel(ctx), w.Base, base, tip)
}

// join returns a merge commit that no branch has yet.
func (r repository) join(ctx context.Context, base, tip string, w workspace.Worktree) (string, error) {
	const usageError = 129
	merged, err := git.In(r.top).List(ctx, nil, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", base, tip)
	switch {
	case git.Exited(err, 1) && len(merged) > 0:
		return "", naming(fault.MergeConflict, "Both branches changed %s, so nothing was merged. Merge the base into the worktree, settle that there, then merge again.", merged[1:])
	case git.Exited(err, usageError):
		return "", git.Failed("merging branches that have both moved on takes git 2.38 or later")
	case err != nil || len(merged) == 0:
		return "", cmp.Or(err, error(git.Failed("merge-tree gave no tree")))
	}
	args := []string{"commit-tree", "-p", base, "-p", tip, "-m", fmt.Sprintf("Merge branch '%s' into %s", w.Branch, w.Base)}
	if signs, _ := r.Text(ctx, "config", "--type=bool", "--get", "commit.gpgSign"); signs == "true" {
		args = append(args, "-S")
	}
	return r.Text(ctx, append(args, merged[0])...)
}

// advance moves a branch forward, along with the checkout that has it.
func (r repository) advance(ctx context.Context, branch, from, to string) error {
	all, err := r.checkouts(ctx)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(c checkout) bool { return c.ref == heads+branch })
	if at < 0 {
		// Unlike update-ref, this refuses a branch that is being rebased; unlike branch --force, one that has moved.
		return r.Do(ctx, "-c", "protocol.file.allow=always", "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules",
			"--no-prune", "--no-auto-gc", ".", to+":"+heads+branch)
	}
	if err := r.checkRoom(ctx, all[at].root, from, to); err != nil {
		return err
	}
	return git.In(all[at].root).Do(ctx, "merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", to)
}

// checkRoom names the uncommitted files in a merge's way. Git would refuse too, except that it brings back a deleted one.
func (r repository) checkRoom(ctx context.Context, root, from, to string) error {
	s, err := statusOf(ctx, root, "--ignored=matching")
	if err != nil {
		return err
	}
	incoming, err := git.In(root).List(ctx, nil, "diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to)
	held := set(append(s.files(), s.ignored...))
	if incoming = slices.DeleteFunc(incoming, func(path string) bool { return !held[path] }); len(incoming) > 0 {
		return naming(fault.CheckoutInWay, "The merge would overwrite uncommitted work in "+strings.ReplaceAll(root, "%", "%%")+": %s. Commit or stash it there, then merge again.", incoming).
			With("path", root)
	}
	return err
}

func naming(code fault.Code, message string, files []string) *fault.Error {
	detail := strings.Join(files[:min(len(files), maxNamed)], ", ")
	if len(files) > maxNamed {
		detail += fmt.Sprintf(" (+%d)", len(files)-maxNamed)
	}
	return fault.New(code, message, detail).With("detail", detail)
}
