package worktree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
	"parley/internal/workspace/listing"
)

// Lost returns what Remove would destroy. Paths are from the worktree's root.
func Lost(ctx context.Context, folder string, w workspace.Worktree) (workspace.Losses, error) {
	r, err := open(ctx, folder)
	if nothingLeft(err, w) {
		return noLosses(), nil
	} else if err != nil {
		return noLosses(), err
	}
	_, losses, err := r.losses(ctx, w)
	return losses, err
}

// Remove deletes a worktree and its branch, if the stamp is still that of its Losses.
func Remove(ctx context.Context, folder string, w workspace.Worktree, stamp string) error {
	r, err := open(ctx, folder)
	if nothingLeft(err, w) {
		return nil
	} else if err != nil {
		return err
	}
	defer r.lock()()
	c, losses, err := r.losses(ctx, w)
	if err != nil {
		return err
	} else if losses.Stamp != stamp {
		return fault.New(fault.Outdated, "The worktree has changed since you looked, so it was not removed. Look again at what would be lost.")
	}
	ctx = context.WithoutCancel(ctx)
	if c.root != "" {
		makeWritable(c.root)
		if err := r.Do(ctx, "worktree", "remove", "--force", "--", c.root); err != nil {
			return err
		}
	}
	if r.commit(ctx, heads+w.Branch) == "" {
		return nil
	}
	return r.Do(ctx, "branch", "-D", "--", w.Branch)
}

// nothingLeft is true when both the project and the worktree are gone.
func nothingLeft(opening error, w workspace.Worktree) bool {
	return (fault.Is(opening, fault.FolderMissing) || fault.Is(opening, fault.NotARepository)) && git.CheckFolder(w.Path) != nil
}

func noLosses() workspace.Losses {
	return workspace.Losses{Files: []string{}, Ignored: []string{}, Commits: []string{}}
}

func (r repository) losses(ctx context.Context, w workspace.Worktree) (checkout, workspace.Losses, error) {
	losses := noLosses()
	c, err := r.find(ctx, w)
	if err != nil {
		return c, losses, err
	}
	var within []nested
	if c.present() {
		if within, err = survey(ctx, c.root, "", &losses); err != nil {
			return c, losses, err
		}
	}
	var log string
	if tips := strings.Fields(r.commit(ctx, c.head) + " " + r.commit(ctx, heads+w.Branch)); len(tips) > 0 {
		log, err = r.Text(ctx, slices.Concat([]string{"log", "--no-show-signature", "--format=%H %s"}, tips,
			[]string{"--not", "--exclude=" + w.Branch, "--branches", "--remotes", "--"})...)
	}
	commits := lines(log)
	for _, n := range append(within, r.submodules(c)...) {
		more, failed := n.unpushed(ctx)
		commits, err = append(commits, more...), cmp.Or(err, failed)
	}
	for _, line := range commits {
		_, subject, _ := strings.Cut(line, " ")
		losses.Commits = append(losses.Commits, subject)
	}
	files, _ := listing.Examine(c.root, slices.Concat(losses.Files, losses.Ignored))
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v", commits, losses.Files, losses.Ignored, files))
	losses.Stamp = hex.EncodeToString(sum[:12])
	return c, losses, err
}

// Erase deletes a folder that was worked in, even if parts of it are read-only.
func Erase(root string) error {
	makeWritable(root)
	return os.RemoveAll(root)
}

// makeWritable lets read-only folders, as in a cache of Go modules, be emptied.
func makeWritable(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if info, err := entry.Info(); err == nil && info.Mode()&0o700 != 0o700 {
				_ = os.Chmod(path, info.Mode()|0o700)
			}
		}
		return nil
	})
}
