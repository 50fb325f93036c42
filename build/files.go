package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// fingerprint hashes the names and contents of the files under the roots.
// It leaves out the files and folders that skip reports, by slash-separated path.
func fingerprint(skip func(path string) bool, roots ...string) (string, error) {
	hash := sha256.New()
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		skipped := skip != nil && skip(filepath.ToSlash(path))
		if skipped && entry.IsDir() {
			return filepath.SkipDir
		}
		if skipped || !entry.Type().IsRegular() {
			return nil
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(hash, "%q %d %s", filepath.ToSlash(path), len(content), content)
		return err
	}
	for _, root := range roots {
		if err := filepath.WalkDir(root, visit); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil))[:12], nil
}

// file is something to be written.
type file struct {
	path    string
	content []byte
	mode    fs.FileMode
}

// write replaces the file by renaming, which also works on a program that is running.
func (f file) write() error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	fresh, aside := f.path+".new", f.path+".old"
	if err := os.WriteFile(fresh, f.content, f.mode); err != nil {
		return err
	}
	if os.Rename(fresh, f.path) == nil {
		return nil
	}
	// Windows lets a running program be moved, but not replaced.
	if err := os.Rename(f.path, aside); err != nil {
		return err
	}
	return os.Rename(fresh, f.path)
}
