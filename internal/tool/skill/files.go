package skill

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxManifestBytes = 256 << 10
	maxFileBytes     = 4 << 20
	maxListedFiles   = 200
	maxWalkedEntries = 2000
)

// readFile reads a regular file that lies within folder, even after symbolic links.
func readFile(folder, name string, limit int64) ([]byte, error) {
	unreadable := func(err error) error { return fmt.Errorf("%s cannot be read: %w", name, withoutPath(err)) }
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, unreadable(err)
	}
	defer root.Close()
	// Opening a pipe would wait for ever.
	info, err := root.Stat(name)
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than the limit of %d KB; split it into smaller files", name, limit>>10)
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// asText decodes UTF-8, or UTF-16 with a byte order mark.
func asText(content []byte) (string, bool) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return string(text), err == nil && utf8.Valid(text) && !bytes.Contains(text, []byte{0})
}

// otherFiles lists what a skill has beside its SKILL.md, and whether that is all.
func otherFiles(folder string) (names []string, complete bool) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, false
	}
	defer root.Close()
	walked, complete := 0, true
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch walked++; {
		case err != nil || name == "." || strings.EqualFold(name, "SKILL.md"):
		case walked > maxWalkedEntries || len(names) == maxListedFiles:
			complete = false
			return fs.SkipAll
		case entry.IsDir():
			if isHidden(entry.Name()) || entry.Name() == "node_modules" || entry.Name() == "__pycache__" {
				return fs.SkipDir
			}
		case !isHidden(entry.Name()):
			if info, err := root.Stat(name); err == nil && info.Mode().IsRegular() {
				names = append(names, name)
			}
		}
		return nil
	})
	return names, complete
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
