package finder

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/workspace/listing"
	lab "parley/internal/workspace/workspacetest"
)

func candidatesOf(paths ...string) (candidates []candidate) {
	for _, path := range paths {
		candidates = append(candidates, newCandidate(path))
	}
	return candidates
}

func TestNamesRankBeforeFolders(t *testing.T) {
	all := candidatesOf("m/a/i/n.go", "main/x.go", "my_animation.go", "domain.go", "maintain.go", "deep/er/Main.go", "other.go", "文件/cafe\u0301.md")
	want := []string{"deep/er/Main.go", "maintain.go", "domain.go", "my_animation.go", "main/x.go", "m/a/i/n.go"}
	for limit := range len(want) + 1 {
		assert.Equal(t, want[:limit], best(all, "MAIN", limit))
	}
	assert.Equal(t, []string{"文件/cafe\u0301.md"}, best(all, "文 café", 5))
	assert.Equal(t, []string{"my_animation.go"}, best(all, "", 1))
}

func TestIgnoreFilesCountWithAndWithoutARepository(t *testing.T) {
	lab.Home(t)
	files := map[string]string{".gitignore": "out/\r\n", "out/a": "", "src/a": "", "src/.gitignore": "*.o\n", "src/a.o": ""}
	for _, folder := range []string{lab.Folder(t, files), lab.Repository(t, files)} {
		found, err := New().Find(t.Context(), folder, "a", 10)
		require.NoError(t, err)
		assert.Equal(t, []string{"src/a"}, found)
	}
}

func TestListIsRenewedBehindKeystrokesAndDroppedWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, names := New(), make(chan string, 1)
		f.list = func(context.Context, string) ([]listing.File, error) { return []listing.File{{Path: <-names}}, nil }
		find := func() []string {
			found, _ := f.Find(t.Context(), "folder", "", 1)
			return found
		}
		names <- "old"
		assert.Equal(t, []string{"old"}, find())
		time.Sleep(2 * freshness)
		assert.Equal(t, []string{"old"}, find())
		names <- "new"
		synctest.Wait()
		assert.Equal(t, []string{"new"}, find())
		time.Sleep(2 * idleLimit)
		f.mu.Lock()
		defer f.mu.Unlock()
		assert.Empty(t, f.caches)
	})
}

func FuzzLimitKeepsTheOrder(f *testing.F) {
	f.Add("a/b", "ab\xff", "b/a.b", "ab")
	f.Fuzz(func(t *testing.T, a, b, c, query string) {
		all := best(candidatesOf(a, b, c), query, 3)
		assert.Equal(t, all[:min(1, len(all))], best(candidatesOf(a, b, c), query, 1))
	})
}
