package place

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"parley/internal/fault"
)

// gate lets any number of turns work in a folder, or one change of Parley's own. Waiting for that holds up no turn.
type gate struct {
	mu     sync.Mutex
	inside []*visit
}

type visit struct {
	folders []string
	// stay is nil for a change of Parley's own.
	stay *Stay
	left chan struct{}
}

// Quiet is for a preview. It waits until no turn runs in a folder, or in one that holds it or is within it.
func (g *gate) Quiet(ctx context.Context, folders ...string) (leave func(), err error) {
	return g.admit(ctx, &visit{folders: folders}, true)
}

// Alone is for a change. It fails while a turn runs there, since one that waited might happen when nobody wants it any more.
func (g *gate) Alone(ctx context.Context, folders ...string) (leave func(), err error) {
	return g.admit(ctx, &visit{folders: folders}, false)
}

func (g *gate) admit(ctx context.Context, v *visit, patient bool) (leave func(), err error) {
	v.left = make(chan struct{})
	for {
		g.mu.Lock()
		at := slices.IndexFunc(g.inside, func(other *visit) bool { return (v.stay == nil || other.stay == nil) && v.meets(other) })
		if at < 0 {
			g.inside = append(g.inside, v)
			g.mu.Unlock()
			return func() { g.leave(v) }, nil
		}
		other := g.inside[at]
		g.mu.Unlock()
		if other.stay != nil && !patient {
			return nil, fault.New(fault.FolderBusy, "A turn is running in %s, so nothing was done. Let it end or stop it, then try again.", other.folders[0]).
				With("path", other.folders[0])
		}
		select {
		case <-other.left:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (g *gate) leave(v *visit) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inside = slices.DeleteFunc(g.inside, func(other *visit) bool { return other == v })
	close(v.left)
}

// beside returns the other turns that can touch a turn's files.
func (g *gate) beside(s *Stay) (others []*Stay) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, v := range g.inside {
		if v.stay != nil && v.stay != s && overlap(v.stay.folder, s.folder) {
			others = append(others, v.stay)
		}
	}
	return others
}

func (v *visit) meets(other *visit) bool {
	return slices.ContainsFunc(v.folders, func(a string) bool {
		return slices.ContainsFunc(other.folders, func(b string) bool { return overlap(a, b) })
	})
}

func overlap(a, b string) bool { return holds(a, b) || holds(b, a) }

func holds(outer, inner string) bool {
	const end = string(filepath.Separator)
	return strings.HasPrefix(inner+end, outer+end)
}
