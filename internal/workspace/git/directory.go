package git

import (
	"cmp"
	"os"
	"path/filepath"

	"parley/internal/fault"
)

// Init makes an empty git directory that only the user can read. Unlike `git init`, it takes no process and copies no hooks.
func Init(dir, config string) error {
	return fault.OfWrite(cmp.Or(
		// Git would make the folder of packs too, but where it cannot, it says only that there is no such file.
		os.MkdirAll(filepath.Join(dir, "objects", "pack"), 0o700),
		os.MkdirAll(filepath.Join(dir, "refs"), 0o700),
		os.WriteFile(filepath.Join(dir, "config"), []byte("[core]\nrepositoryformatversion = 0\n"+config), 0o600),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600),
	))
}

// Whole reports whether a directory has all that Init makes. A crash while one is made or deleted leaves only some of it.
func Whole(dir string) bool {
	for _, part := range []string{"objects", "refs", "config", "HEAD"} {
		if info, err := os.Stat(filepath.Join(dir, part)); err != nil || !info.IsDir() && info.Size() == 0 {
			return false
		}
	}
	return true
}

// Plain lends a Runner to which the folder is a repository that tracks nothing.
func Plain(folder string, use func(Runner) error) error {
	dir, err := os.MkdirTemp("", "parley-git-")
	if err != nil {
		return fault.OfWrite(err)
	}
	defer os.RemoveAll(dir)
	if err := Init(dir, ""); err != nil {
		return err
	}
	return use(Runner{Folder: folder, Env: []string{"GIT_DIR=" + dir, "GIT_WORK_TREE=" + folder}})
}
