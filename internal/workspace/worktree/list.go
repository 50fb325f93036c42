package worktree

import (
	"context"
	"path/filepath"
	"strings"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

// namespace and the name of a worktree's root make its branch, whatever is checked out there by now.
const namespace = "parley/"

// checkout is a worktree as git lists it.
type checkout struct{ root, head, ref string }

func (c checkout) ownBranch() string { return namespace + filepath.Base(c.root) }

func (c checkout) present() bool { return c.root != "" && git.CheckFolder(c.root) == nil }

func baseKey(branch string) string { return "branch." + branch + ".parleyBase" }

// List returns the worktrees of a project that were made anywhere under parent.
func List(ctx context.Context, folder, parent string) ([]workspace.Worktree, error) {
	own := []workspace.Worktree{}
	r, err := open(ctx, folder)
	if fault.Is(err, fault.NotARepository) {
		return own, nil
	} else if err != nil {
		return own, err
	}
	all, err := r.checkouts(ctx)
	for _, c := range all {
		if inside(resolved(parent), c.root) && c.root != resolved(r.top) && c != all[0] {
			base, _ := r.Text(ctx, "config", "--get", baseKey(c.ownBranch()))
			path := filepath.Join(c.root, r.prefix)
			own = append(own, workspace.Worktree{Path: path, Branch: c.ownBranch(), Base: base, Missing: git.CheckFolder(path) != nil})
		}
	}
	return own, err
}

func (r repository) checkouts(ctx context.Context) (all []checkout, err error) {
	listed, err := r.Text(ctx, "worktree", "list", "--porcelain")
	for _, line := range lines(listed) {
		switch key, value, _ := strings.Cut(line, " "); {
		case key == "worktree":
			all = append(all, checkout{root: resolved(filepath.Clean(value))})
		case key == "HEAD" && all != nil:
			all[len(all)-1].head = value
		case key == "branch" && all != nil:
			all[len(all)-1].ref = value
		}
	}
	return all, err
}

// find returns a zero checkout for a worktree of which only the branch may be left.
func (r repository) find(ctx context.Context, w workspace.Worktree) (checkout, error) {
	if !strings.HasPrefix(w.Branch, namespace) {
		return checkout{}, fault.BadRequest("the worktree is not one that Parley made")
	}
	all, err := r.checkouts(ctx)
	if err != nil {
		return checkout{}, err
	}
	for _, c := range all[min(1, len(all)):] { // The first is the main checkout.
		if c.ownBranch() == w.Branch && inside(c.root, resolved(w.Path)) {
			return c, nil
		}
	}
	if git.CheckFolder(w.Path) == nil {
		return checkout{}, git.Failed(w.Path + " is no longer a worktree of this repository; run `git worktree repair` in it, or delete it yourself")
	}
	return checkout{}, nil
}
