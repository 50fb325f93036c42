//go:build linux && soak

package soaktest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

// tally counts what really happened, so that no test passes idly.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
	seen   map[string]bool
}

func newTally() *tally { return &tally{counts: map[string]int{}, seen: map[string]bool{}} }

func (y *tally) add(what string) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.counts[what]++
}

// once counts a thing only the first time that it is seen, and reports whether this is it.
func (y *tally) once(what, id string) bool {
	y.mu.Lock()
	defer y.mu.Unlock()
	if y.seen[what+id] {
		return false
	}
	y.seen[what+id] = true
	y.counts[what]++
	return true
}

func (y *tally) count(what string) int {
	y.mu.Lock()
	defer y.mu.Unlock()
	return y.counts[what]
}

func (y *tally) demand(t *testing.T, least int, all ...string) {
	t.Helper()
	for _, what := range all {
		assert.GreaterOrEqual(t, y.count(what), least, "too few of %q for the test to mean much", what)
	}
}

func (y *tally) String() string {
	y.mu.Lock()
	defer y.mu.Unlock()
	var table strings.Builder
	for _, what := range slices.Sorted(maps.Keys(y.counts)) {
		fmt.Fprintf(&table, "\n%7d  %s", y.counts[what], what)
	}
	return table.String()
}
