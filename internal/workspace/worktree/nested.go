package worktree

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

// nested is a repository that goes with a worktree, by the name that it has there.
type nested struct{ name, gitDir string }

// survey adds the uncommitted and ignored files of a checkout and of the repositories
// that it tracks, and returns those of them whose history is in their own folder.
func survey(ctx context.Context, root, prefix string, losses *workspace.Losses) (within []nested, err error) {
	folder := filepath.Join(root, prefix)
	s, err := statusOf(ctx, folder, "--ignored=matching")
	if err != nil {
		return nil, err
	}
	for _, path := range s.files() {
		losses.Files = append(losses.Files, prefix+path)
	}
	for _, path := range s.ignored {
		losses.Ignored = append(losses.Ignored, prefix+path)
	}
	entries, err := git.In(folder).List(ctx, nil, "ls-files", "--stage", "-z")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry, "160000 ") {
			continue
		}
		_, path, _ := strings.Cut(entry, "\t")
		gitDir := filepath.Join(folder, path, ".git")
		info, err := os.Lstat(gitDir)
		if err != nil {
			// Git does not look into a submodule that is not checked out.
			strays, _ := os.ReadDir(filepath.Join(folder, path))
			for _, stray := range strays {
				losses.Files = append(losses.Files, prefix+path+"/"+stray.Name())
			}
			continue
		} else if resolved(filepath.Dir(gitDir)) != filepath.Dir(gitDir) {
			continue // A link leads to what stays.
		} else if info.IsDir() {
			within = append(append(within, nested{prefix + path, gitDir}), modules(gitDir)...)
		}
		deeper, err := survey(ctx, root, prefix+path+"/", losses)
		if err != nil {
			return nil, err
		}
		within = append(within, deeper...)
	}
	return within, nil
}

// submodules returns those of a worktree, which git keeps apart for each, checked out or not.
func (r repository) submodules(c checkout) []nested {
	records, _ := os.ReadDir(filepath.Join(r.common, "worktrees"))
	for _, record := range records {
		gitDir := filepath.Join(r.common, "worktrees", record.Name())
		content, _ := os.ReadFile(filepath.Join(gitDir, "gitdir"))
		link := strings.TrimSpace(string(content))
		if !filepath.IsAbs(link) {
			link = filepath.Join(gitDir, link)
		}
		if resolved(filepath.Dir(link)) == c.root {
			return modules(gitDir)
		}
	}
	return nil
}

func modules(gitDir string) (found []nested) {
	top := filepath.Join(gitDir, "modules")
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, _ fs.DirEntry, _ error) error {
		folder := filepath.Join(top, name)
		if head, err := os.Stat(filepath.Join(folder, "HEAD")); err != nil || head.IsDir() {
			return nil
		}
		found = append(append(found, nested{name, folder}), modules(folder)...)
		return fs.SkipDir
	})
	return found
}

// unpushed returns "ID NAME: SUBJECT" for each commit that no remote has. A submodule's are often on no branch, hence the reflog.
func (n nested) unpushed(ctx context.Context) ([]string, error) {
	// Its own work tree may be gone.
	log, err := git.In(n.gitDir).Text(ctx, "--git-dir=.", "--work-tree=.", "log", "--no-show-signature", "--format=%H %s", "--all", "--reflog", "--not", "--remotes", "--")
	commits := lines(log)
	for i, line := range commits {
		commits[i] = strings.Replace(line, " ", " "+n.name+": ", 1)
	}
	return commits, err
}
