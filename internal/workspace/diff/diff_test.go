package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/timeline"
)

func TestPatchStartsAtTheFirstHunk(t *testing.T) {
	assert.Equal(t, timeline.Diff{Path: "f", Patch: "@@ -1,2 +1,2 @@\n a\n--- b\n+++ c\n", Added: 1, Removed: 1}, Of("f", new("a\n-- b\n"), new("a\n++ c\n")))
	assert.Equal(t, timeline.Diff{Path: "f", Patch: "@@ -0,0 +1 @@\n+a\n", Added: 1, Created: true}, Of("f", nil, new("a\n")))
	assert.Equal(t, timeline.Diff{Path: "f", Deleted: true}, Of("f", new(""), nil))
	assert.Equal(t, timeline.Diff{Path: "f", Binary: true}, Of("f", new("a"), new("\x00")))
}

func TestManyScatteredChangesStayApart(t *testing.T) {
	var before, after strings.Builder
	for n := range 20_000 {
		fmt.Fprintln(&before, n, true)
		fmt.Fprintln(&after, n, n%20 != 0)
	}
	change := Of("f", new(before.String()), new(after.String()))
	assert.Equal(t, []int{1000, 1000}, []int{change.Added, change.Removed})
}

func FuzzCountsAddUp(f *testing.F) {
	f.Add("a\nb\n", "b\n+c\r\n\xff")
	f.Fuzz(func(t *testing.T, before, after string) {
		if change := Of("f", new(before+"\n"), new(after+"\n")); !change.Binary {
			assert.Equal(t, strings.Count(after, "\n")-strings.Count(before, "\n"), change.Added-change.Removed)
		}
	})
}
