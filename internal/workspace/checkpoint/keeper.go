// Package checkpoint records the files of any folder, and returns them to an earlier state.
//
// Each folder has a git directory of Parley's own, with neither index nor refs,
// and so with no lock that a kill could leave. A checkpoint's id is that of a
// tree there: equal states have equal ids, and nothing is pruned until all go, with
// the last conversation that holds them.
// Ignored files, files over 32 MB and empty folders are not covered.
package checkpoint

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"time"
	"weak"

	"parley/internal/fault"
	"parley/internal/workspace/git"
)

// idleLimit is how long a folder's last checkpoint stays in memory.
const idleLimit = 10 * time.Minute

const config = `bare = true
compression = 1
fsync = objects
fsyncMethod = batch
[gc]
auto = 0
pruneExpire = never
`

var validID = regexp.MustCompile(`^[0-9a-f]{40}$`)

// Keeper holds the checkpoints of all folders. It is safe for concurrent use.
type Keeper struct {
	dir string

	mu sync.Mutex
	// stores last while they are in use or their expiry runs, since each scratch folder and worktree has one.
	stores map[string]weak.Pointer[store]
}

// store is the checkpoints of one folder.
type store struct {
	folder, dir string
	git         git.Runner

	// busy has one slot, and guards the rest.
	busy   chan struct{}
	last   *snapshot
	expiry *time.Timer
	// refusal is repeated until refusedUntil, since finding it out again takes long.
	refusal      error
	refusedUntil time.Time
}

// New returns a Keeper that works under dir, without touching the disk.
func New(dir string) *Keeper { return &Keeper{dir: dir, stores: map[string]weak.Pointer[store]{}} }

// Forget deletes a folder's checkpoints.
func (k *Keeper) Forget(folder string) error {
	s := k.store(folder)
	s.busy <- struct{}{}
	defer s.unlock()
	return s.forget()
}

func (s *store) forget() error {
	s.last, s.refusedUntil = nil, time.Time{}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	// The snapshot goes first, so that it never outlasts its objects.
	_ = os.Remove(s.snapshotPath())
	return fault.OfWrite(os.RemoveAll(s.dir))
}

func (k *Keeper) store(folder string) *store {
	folder = filepath.Clean(folder)
	k.mu.Lock()
	defer k.mu.Unlock()
	if s := k.stores[folder].Value(); s != nil {
		return s
	}
	sum := sha256.Sum256([]byte(folder))
	dir := filepath.Join(k.dir, hex.EncodeToString(sum[:12]))
	s := &store{folder: folder, dir: dir, busy: make(chan struct{}, 1), git: git.Runner{Folder: dir, Env: []string{
		"GIT_DIR=.", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_COUNT=0", "GIT_ATTR_NOSYSTEM=1",
		"HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "LC_ALL=C",
	}}}
	k.stores[folder] = weak.Make(s)
	runtime.AddCleanup(s, k.drop, folder)
	return s
}

func (k *Keeper) drop(folder string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.stores[folder].Value() == nil {
		delete(k.stores, folder)
	}
}

func (s *store) lock(ctx context.Context) error {
	select {
	case s.busy <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *store) unlock() { <-s.busy }

func (s *store) remember(last *snapshot) {
	if s.last = last; s.expiry != nil {
		s.expiry.Stop()
	}
	s.expiry = time.AfterFunc(idleLimit, func() {
		s.busy <- struct{}{}
		defer s.unlock()
		s.last = nil
	})
}

func (s *store) check(ids ...string) error {
	for _, id := range ids {
		if !validID.MatchString(id) || !git.Whole(s.dir) {
			return unknown()
		}
	}
	return nil
}

func unknown() error {
	return fault.New(fault.NotFound, "This folder has no such checkpoint. Choose another turn.")
}
