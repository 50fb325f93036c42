// Package finder finds a folder's files by a few of their letters.
package finder

import (
	"context"
	"sync"
	"time"

	"parley/internal/workspace/listing"
)

const (
	// A list is renewed once it is older than freshness, and ten times older than it took to make.
	freshness = 2 * time.Second
	idleLimit = 2 * time.Minute
)

// Finder is safe for concurrent use. Left alone, it comes to hold no list, goroutine or timer.
type Finder struct {
	list func(ctx context.Context, folder string) ([]listing.File, error)

	mu     sync.Mutex
	caches map[string]*cache
}

// cache is guarded by the Finder's mutex.
type cache struct {
	// ready is closed once there is a first result.
	ready      chan struct{}
	candidates []candidate
	err        error
	staleAt    time.Time
	loading    bool
	expiry     *time.Timer
}

// New returns a Finder, without touching the disk.
func New() *Finder { return &Finder{list: listing.Files, caches: map[string]*cache{}} }

// Files returns the files that are not ignored, as they are now: sorted, relative and with slashes.
func (f *Finder) Files(ctx context.Context, folder string) ([]string, error) {
	files, err := f.list(ctx, folder)
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths, err
}

// Find returns the files that have the query's letters in order, best first.
// Only the first call for a folder waits for the disk, so a new file shows a keystroke late.
func (f *Finder) Find(ctx context.Context, folder, query string, limit int) ([]string, error) {
	c := f.use(folder)
	select {
	case <-c.ready:
	case <-ctx.Done():
		return []string{}, ctx.Err()
	}
	f.mu.Lock()
	candidates, err := c.candidates, c.err
	f.mu.Unlock()
	return best(candidates, query, limit), err
}

func (f *Finder) use(folder string) *cache {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.caches[folder]
	if c == nil {
		c = &cache{ready: make(chan struct{})}
		c.expiry = time.AfterFunc(idleLimit, func() {
			f.mu.Lock()
			defer f.mu.Unlock()
			if f.caches[folder] == c {
				delete(f.caches, folder)
			}
		})
		f.caches[folder] = c
	}
	c.expiry.Reset(idleLimit)
	if !c.loading && time.Now().After(c.staleAt) {
		c.loading = true
		go f.load(folder, c)
	}
	return c
}

// load outlives the keystroke that began it. The listing has its own time limit.
func (f *Finder) load(folder string, c *cache) {
	started := time.Now()
	paths, err := f.Files(context.Background(), folder)
	candidates := make([]candidate, len(paths))
	for i, path := range paths {
		candidates[i] = newCandidate(path)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.staleAt.IsZero() {
		close(c.ready)
	}
	c.candidates, c.err, c.loading = candidates, err, false
	c.staleAt = time.Now().Add(max(freshness, 10*time.Since(started)))
}
