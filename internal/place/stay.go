package place

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"parley/internal/timeline"
)

// Stay is a turn's time in a folder. It takes checkpoints around the stretches
// in which someone else may be at work there. It is safe for concurrent use.
type Stay struct {
	places       *Places
	folder, turn string
	// line is the conversations that delegated the work, and last the turn's own.
	line  []string
	leave func()

	mu sync.Mutex
	// before is empty until Begin and after Leave, when nothing is noted.
	before string
	closed []timeline.Aside
	open   map[string]timeline.Aside
}

// Enter is for a turn. It waits only while a restore, merge or removal is under way there.
func (p *Places) Enter(ctx context.Context, folder, turn string, line []string) (s *Stay, err error) {
	s = &Stay{places: p, folder: folder, turn: turn, line: line, open: map[string]timeline.Aside{}}
	s.leave, err = p.admit(ctx, &visit{folders: []string{folder}, stay: s}, true)
	return s, err
}

// leads reports whether other does work that this turn's conversation has delegated, and which so counts as its own.
func (s *Stay) leads(other *Stay) bool { return slices.Contains(other.line, s.line[len(s.line)-1]) }

// Begin comes before any file is touched, with the turn as it is so far and a checkpoint of the present.
func (s *Stay) Begin(ctx context.Context, turn timeline.Turn, now string) {
	s.mu.Lock()
	s.before, s.closed = turn.Before, slices.Clone(turn.Asides)
	s.mu.Unlock()
	for _, other := range s.places.beside(s) {
		if other.leads(s) {
			other.end(ctx, s.turn, nil)
		} else if !s.leads(other) {
			other.begin(ctx, s.turn, timeline.Aside{Turn: s.turn, Path: s.folder})
			s.begin(ctx, other.turn, timeline.Aside{Before: now, Turn: other.turn, Path: other.folder})
		}
	}
}

// Wait begins a wait at a card, for this turn and those that lead it. end takes the files that its own calls wrote meanwhile.
func (s *Stay) Wait(ctx context.Context, card string) (end func(own []string)) {
	waiting := append(slices.DeleteFunc(s.places.beside(s), func(other *Stay) bool { return !other.leads(s) }), s)
	for _, stay := range waiting {
		stay.begin(ctx, s.turn+card, timeline.Aside{})
	}
	return func(own []string) {
		for _, stay := range waiting {
			stay.end(ctx, s.turn+card, own)
		}
	}
}

// Leave ends the stay. For those that lead a turn that waits, the wait lasts until it begins again.
func (s *Stay) Leave(ctx context.Context, waits bool) {
	s.mu.Lock()
	s.before = ""
	s.mu.Unlock()
	for _, other := range s.places.beside(s) {
		if other.end(ctx, s.turn, nil); waits && other.leads(s) {
			other.begin(ctx, s.turn, timeline.Aside{})
		}
	}
	s.leave()
}

// Asides returns the stretches so far in which anything changed. Those that go on end at after, which may be empty.
func (s *Stay) Asides(after string) []timeline.Aside {
	s.mu.Lock()
	defer s.mu.Unlock()
	asides := slices.Clone(s.closed)
	for _, aside := range s.open {
		if aside.After = after; aside.Before != after {
			asides = append(asides, aside)
		}
	}
	return asides
}

func (s *Stay) begin(ctx context.Context, key string, aside timeline.Aside) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, begun := s.open[key]; begun || s.before == "" {
		return
	}
	if aside.Before == "" {
		now, _ := s.places.Checkpoints.Take(ctx, s.folder)
		aside.Before = cmp.Or(now, s.before) // Too long a stretch only unticks more.
	}
	s.open[key] = aside
}

func (s *Stay) end(ctx context.Context, key string, own []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	aside, begun := s.open[key]
	if !begun || s.before == "" {
		return
	}
	after, err := s.places.Checkpoints.Take(ctx, s.folder)
	if err != nil {
		return // It lasts until the turn's end.
	}
	delete(s.open, key)
	if aside.After, aside.Own = after, own; after != aside.Before {
		s.closed = append(s.closed, aside)
	}
}
