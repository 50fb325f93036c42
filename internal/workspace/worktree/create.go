package worktree

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
	"parley/internal/workspace/program"
)

const maxSlug = 30

// Options describe a worktree to make.
type Options struct {
	// Folder is the project's, and Parent the one to make the worktree in, outside the checkout.
	Folder, Parent string
	// Name is any text, from which the branch and the folder are named.
	Name string
	// Base is by default what is checked out.
	Base string
	// Copy has the patterns of ignored files to bring along, as in a .gitignore in Folder.
	Copy []string
	// Setup is a line for the user's shell to run in the new Path.
	Setup string
}

// Create makes a worktree on a new branch. If it fails, nothing is left behind.
func Create(ctx context.Context, o Options) (workspace.Worktree, error) {
	r, err := open(ctx, o.Folder)
	if err != nil {
		return workspace.Worktree{}, err
	}
	if !filepath.IsAbs(o.Parent) {
		return workspace.Worktree{}, fault.BadRequest("the folder for worktrees is not an absolute path")
	}
	base := cmp.Or(o.Base, r.branch(ctx), r.commit(ctx, "HEAD"))
	start := cmp.Or(r.commit(ctx, heads+base), r.commit(ctx, base))
	if start == "" {
		return workspace.Worktree{}, git.Failed(fmt.Sprintf("there is no commit at %q to start from; choose another base, or make a first commit", base))
	}
	c := checkout{root: filepath.Join(resolved(o.Parent), slug(o.Name)+"-"+strings.ToLower(rand.Text()[:6]))}
	w := workspace.Worktree{Path: filepath.Join(c.root, r.prefix), Branch: c.ownBranch(), Base: base}
	if err = r.add(ctx, c, base, start); err == nil {
		err = r.prepare(ctx, w.Path, o)
	}
	if err != nil {
		defer r.lock()()
		r.abandon(context.WithoutCancel(ctx), c)
		return workspace.Worktree{}, err
	}
	return w, nil
}

func (r repository) add(ctx context.Context, c checkout, base, start string) error {
	defer r.lock()()
	if err := os.MkdirAll(filepath.Dir(c.root), 0o700); err != nil {
		return fault.OfWrite(err)
	}
	if err := r.Do(ctx, "worktree", "add", "--quiet", "--no-track", "-b", c.ownBranch(), "--", c.root, start); err != nil {
		// Git does not say why, and it is most often a full disk.
		if said := fault.From(err).Values["detail"]; strings.Contains(said, "unable to write file") {
			return fault.OfWrite(errors.New(said))
		}
		return err
	}
	return r.Do(ctx, "config", "--local", "--", baseKey(c.ownBranch()), base)
}

func (r repository) abandon(ctx context.Context, c checkout) {
	_ = Erase(c.root)
	_ = r.Do(ctx, "worktree", "remove", "--force", "--force", "--", c.root)
	_ = r.Do(ctx, "branch", "-D", "--", c.ownBranch())
}

func (r repository) prepare(ctx context.Context, path string, o Options) error {
	// The base may lack the project's folder.
	if err := os.MkdirAll(path, 0o777); err != nil {
		return fault.OfWrite(err)
	}
	if err := r.copyIgnored(ctx, path, o.Copy); err != nil || strings.TrimSpace(o.Setup) == "" {
		return err
	}
	said := program.Tail{Size: 2000}
	status, err := program.Shell(ctx, path, o.Setup, &said)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return setupFailed(err.Error())
	case status != 0:
		return setupFailed(strings.TrimSpace(fmt.Sprintf("%s\nexit status %d", said.String(), status)))
	}
	return nil
}

func setupFailed(detail string) error {
	return fault.New(fault.SetupFailed, "The worktree could not be set up, so it was removed: %s\nMend the project's set-up, then try again.", detail).
		With("detail", detail)
}

// slug keeps what is safe in the name of a branch and of a folder on every system.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	return cmp.Or(strings.TrimSuffix(string(letters[:min(len(letters), maxSlug)]), "-"), "work")
}
