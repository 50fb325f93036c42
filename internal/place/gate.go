package place

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// gate lets any number of turns work in a folder, or one change of Parley's own. Waiting for that holds up no turn.
type gate struct {
	mu     sync.Mutex
	inside []*visit
}

type visit struct {
	folder string
	alone  bool
	left   chan struct{}
}

// Enter is for a turn. It waits only while a restore, merge or removal is under way there.
func (g *gate) Enter(ctx context.Context, folder string) (leave func(), err error) {
	return g.admit(ctx, &visit{folder: folder})
}

// Alone waits until no turn runs in a folder, or in one that holds it or is within it.
func (g *gate) Alone(ctx context.Context, folder string) (leave func(), err error) {
	return g.admit(ctx, &visit{folder: folder, alone: true})
}

func (g *gate) admit(ctx context.Context, v *visit) (leave func(), err error) {
	v.left = make(chan struct{})
	for {
		g.mu.Lock()
		at := slices.IndexFunc(g.inside, func(other *visit) bool { return (v.alone || other.alone) && overlap(v.folder, other.folder) })
		if at < 0 {
			g.inside = append(g.inside, v)
			g.mu.Unlock()
			return func() { g.leave(v) }, nil
		}
		left := g.inside[at].left
		g.mu.Unlock()
		select {
		case <-left:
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

func overlap(a, b string) bool {
	const end = string(filepath.Separator)
	return strings.HasPrefix(a+end, b+end) || strings.HasPrefix(b+end, a+end)
}
