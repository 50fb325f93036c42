//go:build !windows

package checkpoint

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/workspace"
	lab "parley/internal/workspace/workspacetest"
)

// scramble puts files, links and folders in each other's places.
func (f *fixture) scramble(random *rand.Rand) {
	names := []string{"a", "b", "a b", "-x", ":(top)*", "新\n\"\\", "a.b"}
	for range 8 {
		path := ""
		for range 1 + random.IntN(3) {
			if info, err := os.Lstat(f.path(path)); err == nil && !info.IsDir() {
				f.remove(path)
			}
			path = filepath.Join(path, names[random.IntN(len(names))])
		}
		f.remove(path)
		switch random.IntN(5) {
		case 0:
		case 1:
			f.write(files{path: "-> " + []string{"a", "..", f.home}[random.IntN(3)]})
		default:
			f.write(files{path: fmt.Sprint("\x00\r\n", random.IntN(3))})
			require.NoError(f.t, os.Chmod(f.path(path), []fs.FileMode{0o644, 0o755, 0o600, 0o444}[random.IntN(4)]))
		}
	}
}

func (f *fixture) state() files {
	state := f.read()
	for name := range state {
		info, err := os.Lstat(f.path(name))
		require.NoError(f.t, err)
		state[name] += info.Mode().String()
	}
	return state
}

func TestRestoreAndItsUndoAreExact(t *testing.T) {
	for seed := range uint64(4) {
		f, random := setUp(t, nil), rand.New(rand.NewPCG(seed, 0))
		outside := lab.Read(t, f.home)
		ids, states := []string{f.take()}, []files{f.state()}
		for range 5 {
			f.scramble(random)
			ids, states = append(ids, f.take()), append(states, f.state())
		}
		for _, at := range random.Perm(len(ids))[:3] {
			present := f.state()
			span := f.restoreAll(ids[at])
			require.Equal(t, states[at], f.state(), "seed %d", seed)
			require.Equal(t, ids[at], span.After, "seed %d", seed)
			f.restoreAll(span.Before)
			require.Equal(t, present, f.state(), "seed %d", seed)
		}
		assert.Equal(t, outside, lab.Read(t, f.home))
	}
}

func TestFilesChangedBetweenTurnsAreForeign(t *testing.T) {
	f := setUp(t, nil)
	turn := func(content files) workspace.Span {
		before := f.take()
		f.write(content)
		return workspace.Span{Before: before, After: f.take()}
	}
	own := []workspace.Span{turn(files{"own": "0"})}
	f.write(files{"own": "the user's, before the target"})
	own = append(own, turn(files{"own": "1", "both": "1", "later": "1"}))
	f.write(files{"both": "2", "between": "1"})
	own = append(own, workspace.Span{}, turn(files{"own": "2", "both": "3"}))
	f.write(files{"later": "2"})

	plan, err := f.Plan(t.Context(), f.folder, own[1].Before, own)
	require.NoError(t, err)
	foreign := map[string]bool{}
	for _, file := range plan.Files {
		foreign[file.Diff.Path] = file.Foreign
	}
	assert.Equal(t, map[string]bool{"own": false, "both": true, "between": true, "later": true}, foreign)

	f.write(files{"later": "3"})
	_, err = f.Restore(t.Context(), f.folder, own[1].Before, plan.Now, []string{"own", "later"})
	assert.True(t, fault.Is(err, fault.Outdated))
	span, err := f.Restore(t.Context(), f.folder, own[1].Before, plan.Now, []string{"own", "../outside"})
	require.NoError(t, err)
	assert.Equal(t, []string{"own"}, f.changed(span.Before, span.After))
}

func TestRestoreSparesIgnoredFiles(t *testing.T) {
	f := setUp(t, files{".gitignore": ".env\ncache/\n", ".env": "secret", "cache/x": "1", "notes": "old", "out": "a file", "lib/a": "1"})
	before := f.take()
	f.remove("out", "lib")
	f.write(files{".gitignore": "notes\n*.o\nlib\n", "notes": "new", "out/main.o": "built", "lib": "-> " + f.home})
	assert.NotContains(t, f.changed(before, f.take()), "notes")
	for _, name := range []string{"notes", "out", "lib/a", ".env"} {
		_, err := f.Restore(t.Context(), f.folder, before, f.take(), []string{name})
		assert.True(t, fault.Is(err, fault.Outdated), "%s: %v", name, err)
	}
	f.restoreAll(before)
	assert.Equal(t, files{".gitignore": ".env\ncache/\n", ".env": "secret", "cache/x": "1", "notes": "new", "out/main.o": "built", "lib": "-> " + f.home}, f.read())
}

func TestRestoreNeverWritesThroughALink(t *testing.T) {
	f := setUp(t, files{"lib/a": "1", "other/a": "keep"})
	lab.Git(t, f.folder, "init")
	lab.Git(t, f.folder, "add", ".")
	before := f.take()
	f.remove("lib")
	f.write(files{"lib": "-> other"})
	_, err := f.Restore(t.Context(), f.folder, before, f.take(), []string{"lib/a"})
	assert.True(t, fault.Is(err, fault.Outdated), "%v", err)
	f.restoreAll(before)
	assert.Equal(t, files{"lib/a": "1", "other/a": "keep"}, f.read())
}

func TestNameThatIsNotUTF8IsRestoredAsAClientSpellsIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has such names")
	}
	f := setUp(t, files{"caf\xe9": "1", "\xe9t\xe9/a": "1"})
	before := f.take()
	f.remove("caf\xe9", "\xe9t\xe9")
	span, err := f.Restore(t.Context(), f.folder, before, f.take(), []string{"caf\uFFFD", "\uFFFDt\uFFFD/a"})
	require.NoError(t, err)
	assert.Equal(t, before, span.After)
}
