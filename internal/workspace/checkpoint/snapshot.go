package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/workspace/confine"
	"parley/internal/workspace/listing"
)

// snapshot is how the files looked at a checkpoint. Any snapshot, or none, is a sound start for the next.
type snapshot struct {
	ID string
	// Entries are sorted by path.
	Entries []entry
	// unsaved counts the files read since it was written to disk.
	unsaved int
}

type entry struct {
	listing.File
	Sum string
	// LeftOut marks a file that exists but is not covered, so that nothing takes it for absent.
	LeftOut bool
	// Recent marks a file so new that it could change again and keep its stamp.
	Recent bool
}

func newEntry(file listing.File, now time.Time) entry {
	tick := 50 * time.Millisecond
	if file.Changed%int64(time.Millisecond) == 0 {
		tick = 3 * time.Second
	}
	return entry{
		File:    file,
		LeftOut: file.Size > confine.MaxSize || !file.Mode.IsRegular() && file.Mode.Type() != fs.ModeSymlink,
		Recent:  max(file.Modified, file.Changed) > now.Add(-tick).UnixNano(),
	}
}

func byPath(a, b entry) int { return strings.Compare(a.Path, b.Path) }

func (s *snapshot) find(path string) (entry, bool) {
	at, found := slices.BinarySearchFunc(s.Entries, entry{File: listing.File{Path: path}}, byPath)
	if !found {
		return entry{}, false
	}
	return s.Entries[at], true
}

// read returns a file's content or a link's target.
func (e entry) read(root *os.Root) ([]byte, error) {
	if e.Mode.IsRegular() {
		return confine.ReadIn(root, e.Path, confine.MaxSize)
	}
	target, err := root.Readlink(e.Path)
	return []byte(target), err
}

func sum(content []byte) string {
	whole := sha256.Sum256(content)
	return string(whole[:16])
}

func (s *store) snapshotPath() string { return filepath.Join(s.dir, "snapshot") }

func (s *store) load() *snapshot {
	var saved snapshot
	content, err := os.ReadFile(s.snapshotPath())
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&saved) != nil || !validID.MatchString(saved.ID) {
		return &snapshot{}
	}
	return &saved
}

// save writes the snapshot once that spares the next start reading a hundredth of the files.
func (s *store) save(last *snapshot) {
	if last.unsaved < max(10, len(last.Entries)/100) {
		return
	}
	var content bytes.Buffer
	err := gob.NewEncoder(&content).Encode(last)
	if err == nil {
		err = confine.Write(s.dir, s.snapshotPath(), content.Bytes())
	}
	if last.unsaved = 0; err != nil {
		slog.Warn("a checkpoint's snapshot was not saved", "error", err)
	}
}
