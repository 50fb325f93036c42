//go:build !windows

package checkpoint

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/workspace/confine"
	lab "parley/internal/workspace/workspacetest"
)

func TestCoversWhatGitSeesAndLeavesTheRepositoryAlone(t *testing.T) {
	f := setUp(t, nil)
	empty := f.take()
	lab.Git(t, f.folder, "init")
	lab.Git(t, f.folder, "init", "nested")
	lab.Git(t, f.folder, "init", "module")
	lab.Commit(t, f.path("module"), "First", files{"inner": "x"})
	f.write(files{
		".gitignore": "*.log\n", ".gitattributes": "* text=auto filter=spy diff=spy\n", ".git/info/exclude": "private\n", "crlf": "a\r\nb\r\n",
		"a.log": "x", "tracked.log": "x", "private": "x", "global": "x", "nested/new": "x", "nested/.gitignore": "out\n", "nested/out": "x",
	})
	lab.Git(t, f.folder, "add", "--force", "tracked.log", "module")
	spy := filepath.Join(f.home, "spy")
	lab.Write(t, f.home, files{"spy": "#!/bin/sh\ntouch \"$0.ran\"\n", ".config/git/ignore": "global\n", ".config/git/attributes": "* binary\n"})
	for _, key := range []string{"filter.spy.clean", "filter.spy.smudge", "diff.spy.textconv", "core.fsmonitor"} {
		lab.Git(t, f.folder, "config", "--global", key, spy)
	}
	repository := lab.Read(t, f.path(".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(f.home, "index"))

	first := f.take()
	assert.Equal(t, []string{".gitattributes", ".gitignore", "crlf", "module/inner", "nested/.gitignore", "nested/new", "tracked.log"}, f.changed(empty, first))
	patch, err := f.Patch(t.Context(), f.folder, empty, first, "crlf")
	require.NoError(t, err)
	assert.Equal(t, timeline.Diff{Path: "crlf", Patch: "@@ -0,0 +1,2 @@\n+a\r\n+b\r\n", Added: 2, Created: true}, patch)
	f.remove("crlf", "tracked.log", "module/inner")
	assert.Equal(t, first, f.restoreAll(first).After)
	assert.Equal(t, "a\r\nb\r\n", f.read()["crlf"])
	assert.Equal(t, repository, lab.Read(t, f.path(".git")))
	assert.NoFileExists(t, spy+".ran")
}

func TestFolderThatItsRepositoryIgnoresIsCovered(t *testing.T) {
	f := setUp(t, nil)
	f.folder = filepath.Join(lab.Repository(t, files{".gitignore": "*\n"}), "scratch")
	f.write(files{"a": "1"})
	before := f.take()
	f.write(files{"a": "2"})
	assert.Equal(t, []string{"a"}, f.changed(before, f.take()))
}

func TestRewriteThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	f := setUp(t, files{"a": "0"})
	info, err := os.Stat(f.path("a"))
	require.NoError(t, err)
	seen := map[string]bool{}
	for n := range 5 {
		f.write(files{"a": fmt.Sprint(n)})
		require.NoError(t, os.Chtimes(f.path("a"), info.ModTime(), info.ModTime()))
		seen[f.take()] = true
	}
	assert.Len(t, seen, 5)
}

func TestPatchIsOfOneFileOnly(t *testing.T) {
	f := setUp(t, files{"a": "old\n", "*": "1\n", "link": "text\n", "picture": "\x00"})
	before := f.take()
	f.remove("a", "link")
	f.write(files{"a/b": "new\n", "*": "2", "link": "-> a", "picture": "\x00\x01"})
	after := f.take()
	for _, want := range []timeline.Diff{
		{Path: "a", Patch: "@@ -1 +0,0 @@\n-old\n", Removed: 1, Deleted: true},
		{Path: "*", Patch: "@@ -1 +1 @@\n-1\n+2\n\\ No newline at end of file\n", Added: 1, Removed: 1},
		{Path: "link", Patch: "@@ -1 +0,0 @@\n-text\n@@ -0,0 +1 @@\n+a\n\\ No newline at end of file\n", Added: 1, Removed: 1},
		{Path: "picture", Binary: true}, {Path: "absent"},
	} {
		got, err := f.Patch(t.Context(), f.folder, before, after, want.Path)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestLargeFilesAndPipesAreLeftOut(t *testing.T) {
	f := setUp(t, files{"grows": "small", "pipe": "x"})
	before := f.take()
	f.remove("pipe")
	require.NoError(t, syscall.Mkfifo(f.path("pipe"), 0o600))
	require.NoError(t, os.Truncate(f.path("grows"), confine.MaxSize+1))
	after := f.take()
	assert.Empty(t, f.changed(before, after))
	assert.Equal(t, after, f.restoreAll(before).After)
}

func TestAbsurdFoldersAreRefused(t *testing.T) {
	f := setUp(t, nil)
	for n := range maxTotal/confine.MaxSize + 1 {
		f.write(files{fmt.Sprint(n): ""})
		require.NoError(t, os.Truncate(f.path(fmt.Sprint(n)), confine.MaxSize))
	}
	for _, folder := range []string{"/", f.home, filepath.Dir(f.home), f.folder} {
		_, err := f.Take(t.Context(), folder)
		assert.True(t, fault.Is(err, fault.FolderTooLarge), "%s: %v", folder, err)
	}
	_, err := f.Take(t.Context(), f.path("gone"))
	assert.True(t, fault.Is(err, fault.FolderMissing))
}

func TestIDsOutliveRestartsAndDamageUntilForgotten(t *testing.T) {
	f := setUp(t, nil)
	for n := range 120 {
		f.write(files{fmt.Sprint("f", n): fmt.Sprint(n)})
	}
	first := f.take()
	dir := f.store(f.folder).dir
	assert.FileExists(t, filepath.Join(dir, "snapshot"))
	lab.Write(t, dir, files{"index.lock": "", "HEAD.lock": "", "refs/heads/main.lock": "", "packed-refs.lock": ""})
	f.Keeper = New(f.dir)
	f.write(files{"f1": "changed"})
	assert.Equal(t, []string{"f1"}, f.changed(first, f.take()))

	require.NoError(t, os.RemoveAll(filepath.Join(dir, "objects")))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "objects"), 0o700))
	f.write(files{"f2": "changed"})
	assert.Len(t, f.changed(emptyTree, f.take()), 120)

	for _, id := range []string{"--output=x", "", strings.Repeat("a", 40)} {
		_, err := f.Changes(t.Context(), f.folder, id, f.take())
		assert.True(t, fault.Is(err, fault.NotFound), "%q: %v", id, err)
	}
	require.NoError(t, f.Forget(f.folder))
	assert.NoDirExists(t, dir)
}

func TestConcurrentTakesAgreeAndSkipTheirOwnStore(t *testing.T) {
	f := setUp(t, files{"a": "1"})
	f.Keeper = New(f.path("data"))
	first := f.take()
	var takes sync.WaitGroup
	for range 4 {
		takes.Go(func() {
			id, err := f.Take(t.Context(), f.folder)
			assert.NoError(t, err)
			assert.Equal(t, first, id)
		})
	}
	takes.Wait()
}

func FuzzParseChanges(f *testing.F) {
	f.Add(":100644 100644 a b M\x00files/a\x001\t2\tfiles/a")
	f.Fuzz(func(_ *testing.T, output string) { parseChanges(strings.Split(output, "\x00")) })
}

func TestAStoreWithNoPlaceForPacksIsBlamedOnTheDataFolder(t *testing.T) {
	f := setUp(t, files{"a.txt": "a"})
	lab.Write(t, f.store(f.folder).dir, files{"objects/pack": "in the way"})
	_, err := f.Take(t.Context(), f.folder)
	assert.True(t, fault.Is(err, fault.StorageFailed), err)
}

// A crash while a store is being forgotten leaves any part of it.
func TestAStoreThatWasHalfDeletedTakesCheckpointsAgain(t *testing.T) {
	for _, part := range []string{"objects", "refs", "config", "HEAD"} {
		f := setUp(t, files{"a.txt": "a"})
		f.take()
		require.NoError(t, os.RemoveAll(filepath.Join(f.store(f.folder).dir, part)))
		f.Keeper = New(f.dir)
		assert.Equal(t, []string{"a.txt"}, f.changed(emptyTree, f.take()), part)
		assert.FileExists(t, filepath.Join(f.store(f.folder).dir, "config"))
	}
}
