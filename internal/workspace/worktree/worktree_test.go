//go:build !windows

package worktree

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/workspace"
	lab "parley/internal/workspace/workspacetest"
)

type files = map[string]string

func setUp(t *testing.T) Options {
	lab.Home(t)
	return Options{Folder: lab.Repository(t, files{"a": "1\n", "b": "1\n", "app/c": "1\n", ".gitignore": "*.env\n"}), Parent: lab.Folder(t, nil)}
}

func create(t *testing.T, o Options) workspace.Worktree {
	t.Helper()
	w, err := Create(t.Context(), o)
	require.NoError(t, err)
	return w
}

func assertFault(t *testing.T, err error, code fault.Code, detail string) {
	t.Helper()
	require.True(t, fault.Is(err, code), "%v", err)
	assert.Contains(t, fault.From(err).Values["detail"], detail)
}

func TestDescribeTellsRepositoriesFromFolders(t *testing.T) {
	o := setUp(t)
	lab.Git(t, o.Folder, "tag", "main")
	described, err := Describe(t.Context(), filepath.Join(o.Folder, "app"))
	require.NoError(t, err)
	assert.Equal(t, workspace.Repository{IsRepository: true, Branch: "main", Branches: []string{"main"}}, described)
	described, err = Describe(t.Context(), lab.Folder(t, files{".git/stray": ""}))
	require.NoError(t, err)
	assert.Equal(t, workspace.Repository{Branches: []string{}}, described)
}

func TestSubfolderGetsItsIgnoredFilesAndSetup(t *testing.T) {
	o := setUp(t)
	lab.Git(t, o.Folder, "worktree", "add", filepath.Join(t.TempDir(), "theirs"))
	o.Folder = filepath.Join(o.Folder, "app")
	lab.Write(t, o.Folder, files{"a.env": "secret", "deep/a.env": "x", "deep/b.env": "y", "draft": "x"})
	o.Name, o.Copy, o.Setup = "--修正 ../Login.lock", []string{"/a.env", "b.env", "draft"}, "cat a.env > made"
	w := create(t, o)
	assert.Regexp(t, `^parley/修正-login-lock-\w{6}$`, w.Branch)
	assert.Equal(t, files{"c": "1\n", "a.env": "secret", "deep/b.env": "y", "made": "secret"}, lab.Read(t, w.Path))
	listed, err := List(t.Context(), o.Folder, o.Parent)
	require.NoError(t, err)
	assert.Equal(t, []workspace.Worktree{{Path: w.Path, Branch: w.Branch, Base: "main"}}, listed)
}

func TestFailedCreationLeavesNothing(t *testing.T) {
	o := setUp(t)
	o.Setup = "touch x; echo no compiler; exit 3"
	_, err := Create(t.Context(), o)
	assertFault(t, err, fault.SetupFailed, "no compiler\nexit status 3")
	o.Base = "--orphan"
	_, err = Create(t.Context(), o)
	assertFault(t, err, fault.GitFailed, "--orphan")
	assert.Empty(t, lab.Read(t, o.Parent))
	assert.Equal(t, "* main", lab.Git(t, o.Folder, "branch"))
	assert.NoDirExists(t, filepath.Join(o.Folder, ".git", "worktrees"))
	assert.NotContains(t, lab.Git(t, o.Folder, "config", "--list"), "parley")
}

func TestMergeKeepsTheCheckoutsOwnWork(t *testing.T) {
	o := setUp(t)
	w := create(t, o)
	lab.Write(t, w.Path, files{"a": "2\n"})
	assertFault(t, Merge(t.Context(), o.Folder, w), fault.Uncommitted, "a")
	lab.Commit(t, w.Path, "Theirs", nil)
	lab.Commit(t, o.Folder, "Ours", files{"d": "1\n"})
	lab.Git(t, o.Folder, "config", "merge.autoStash", "true")
	lab.Write(t, o.Folder, files{"a": "mine\n", "b": "staged\n", "new": "x"})
	lab.Git(t, o.Folder, "add", "b")
	err := Merge(t.Context(), o.Folder, w)
	assertFault(t, err, fault.CheckoutInWay, "a")
	assert.Equal(t, o.Folder, fault.From(err).Values["path"])
	assert.Equal(t, "mine\n", lab.Read(t, o.Folder)["a"])

	lab.Write(t, o.Folder, files{"a": "1\n"})
	require.NoError(t, Merge(t.Context(), o.Folder, w))
	require.NoError(t, Merge(t.Context(), o.Folder, w))
	assert.Equal(t, "2\n", lab.Read(t, o.Folder)["a"])
	assert.Equal(t, "M  b\n?? new", lab.Git(t, o.Folder, "status", "--short"))
	assert.Equal(t, "4", lab.Git(t, o.Folder, "rev-list", "--count", "main"))
}

func TestMergeIntoABaseThatIsNotCheckedOut(t *testing.T) {
	o := setUp(t)
	first, second := create(t, o), create(t, o)
	lab.Git(t, o.Folder, "switch", "--create", "other")
	lab.Write(t, o.Folder, files{"a": "mine\n"})
	lab.Commit(t, first.Path, "One", files{"a": "one\n"})
	lab.Commit(t, second.Path, "Two", files{"a": "two\n"})
	require.NoError(t, Merge(t.Context(), o.Folder, first))
	assertFault(t, Merge(t.Context(), o.Folder, second), fault.MergeConflict, "a")
	assert.Equal(t, "one", lab.Git(t, o.Folder, "show", "main:a"))
	assert.Equal(t, " M a", lab.Git(t, o.Folder, "status", "--short"))
	assert.Empty(t, lab.Git(t, second.Path, "status", "--short"))
}

func TestRemovalListsLossesAndNoticesNewOnes(t *testing.T) {
	o := setUp(t)
	w := create(t, o)
	lab.Commit(t, w.Path, "Only here", files{"a": "2\n"})
	lab.Git(t, w.Path, "switch", "--detach")
	lab.Commit(t, w.Path, "Detached", nil)
	lab.Write(t, w.Path, files{"b": "2\n", "new/file": "x", "x.env": "x"})
	losses, err := Lost(t.Context(), o.Folder, w)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"b", "new/file"}, {"x.env"}}, [][]string{losses.Files, losses.Ignored})
	assert.ElementsMatch(t, []string{"Detached", "Only here"}, losses.Commits)

	lab.Write(t, w.Path, files{"b": "longer\n"})
	assertFault(t, Remove(t.Context(), o.Folder, w, losses.Stamp), fault.Outdated, "")
	losses, _ = Lost(t.Context(), o.Folder, w)
	require.NoError(t, Remove(t.Context(), o.Folder, w, losses.Stamp))
	assert.NoDirExists(t, w.Path)
	assert.Equal(t, "* main", lab.Git(t, o.Folder, "branch"))
}

func TestMissingFolderBlocksNothing(t *testing.T) {
	o := setUp(t)
	for _, pruned := range []bool{false, true} {
		w := create(t, o)
		lab.Commit(t, w.Path, "Work", files{"a": w.Branch})
		require.NoError(t, os.RemoveAll(w.Path))
		listed, _ := List(t.Context(), o.Folder, o.Parent)
		require.Len(t, listed, 1)
		assert.True(t, listed[0].Missing)
		if pruned {
			lab.Git(t, o.Folder, "worktree", "prune")
		}
		require.NoError(t, Merge(t.Context(), o.Folder, w))
		losses, err := Lost(t.Context(), o.Folder, w)
		require.NoError(t, err)
		assert.Equal(t, []string{}, losses.Commits)
		require.NoError(t, Remove(t.Context(), o.Folder, w, losses.Stamp))
		assert.Equal(t, "* main", lab.Git(t, o.Folder, "branch"))
	}
}

func TestOnlyParleysOwnWorktreesAreRemoved(t *testing.T) {
	o := setUp(t)
	for _, branch := range []string{"main", namespace + filepath.Base(o.Folder)} {
		_, err := Lost(t.Context(), o.Folder, workspace.Worktree{Path: o.Folder, Branch: branch})
		assert.Error(t, err)
	}
}

func TestCommitTakesOnlyItsPathsAndRunsHooks(t *testing.T) {
	o := setUp(t)
	app := filepath.Join(o.Folder, "app")
	lab.Write(t, o.Folder, files{"a": "staged\n", "app/*": "x", "app/-n": "x", "app/other": "x", ".git/hooks/pre-commit": "#!/bin/sh\necho lint failed; exit 1"})
	lab.Git(t, o.Folder, "add", "a")
	require.NoError(t, os.Remove(filepath.Join(app, "c")))
	before, paths := lab.Git(t, o.Folder, "status", "--short"), []string{"*", "-n", "c", "long gone"}
	_, err := Commit(t.Context(), app, "Work", paths)
	assertFault(t, err, fault.GitFailed, "lint failed")
	assert.Equal(t, before, lab.Git(t, o.Folder, "status", "--short"))

	lab.Write(t, o.Folder, files{".git/hooks/pre-commit": "#!/bin/sh\n"})
	id, err := Commit(t.Context(), app, "--amend #1", paths)
	require.NoError(t, err)
	assert.Equal(t, id+" Test --amend #1\n\napp/*\napp/-n\napp/c", lab.Git(t, o.Folder, "show", "--name-only", "--format=%h %an %s"))
	assert.Equal(t, "M  a\n?? app/other", lab.Git(t, o.Folder, "status", "--short"))
	_, err = Commit(t.Context(), app, "Again", nil)
	assertFault(t, err, fault.GitFailed, "nothing to commit")
}

// gitMayFail runs a command that leaves a conflict.
func gitMayFail(folder string, args ...string) {
	_ = exec.Command("git", append([]string{"-C", folder}, args...)...).Run()
}

func TestCommitRefusesAConflictThatAStashLeft(t *testing.T) {
	o := setUp(t)
	lab.Write(t, o.Folder, files{"a": "mine\n"})
	lab.Git(t, o.Folder, "stash")
	lab.Commit(t, o.Folder, "Theirs", files{"a": "theirs\n"})
	gitMayFail(o.Folder, "stash", "pop")
	_, err := Commit(t.Context(), o.Folder, "Work", []string{"a"})
	assertFault(t, err, fault.Unsettled, "a")
	assert.Equal(t, "theirs", lab.Git(t, o.Folder, "show", "HEAD:a"))
}

func TestCommitConcludesASettledMergeWhole(t *testing.T) {
	o := setUp(t)
	w := create(t, o)
	lab.Commit(t, w.Path, "Mine", files{"a": "mine\n"})
	require.NoError(t, os.Remove(filepath.Join(o.Folder, "app/c")))
	lab.Commit(t, o.Folder, "Theirs", files{"a": "theirs\n", "b": "2\n"})
	gitMayFail(w.Path, "merge", w.Base)
	all := []string{"a", "b", "app/c", "new"}
	lab.Write(t, w.Path, files{"new": "x"})
	assertFault(t, CommitLosses(t.Context(), o.Folder, w, "Join", all), fault.Unsettled, "a")

	lab.Write(t, w.Path, files{"a": "both\n"})
	lab.Git(t, w.Path, "add", "a")
	assertFault(t, CommitLosses(t.Context(), o.Folder, w, "Join", []string{"a"}), fault.PartOfMerge, "app/c, b")
	require.NoError(t, CommitLosses(t.Context(), o.Folder, w, "Join", all))
	require.NoError(t, Merge(t.Context(), o.Folder, w))
	assert.Equal(t, "Join", lab.Git(t, o.Folder, "log", "-1", "--merges", "--format=%s"))
	assert.Equal(t, files{"a": "both\n", "b": "2\n", "new": "x", ".gitignore": "*.env\n"}, lab.Read(t, o.Folder))
}

func TestMergeTakesNoOtherBranch(t *testing.T) {
	o := setUp(t)
	w := create(t, o)
	lab.Git(t, w.Path, "switch", "--create", "experiment")
	lab.Commit(t, w.Path, "Try", files{"a": "2\n"})
	err := Merge(t.Context(), o.Folder, w)
	assertFault(t, err, fault.OtherBranch, "")
	assert.ErrorContains(t, err, "experiment")
	assert.Equal(t, "1\n", lab.Read(t, o.Folder)["a"])
}

func TestRemovalListsWhatRepositoriesWithinWouldLose(t *testing.T) {
	o := setUp(t)
	lab.Git(t, o.Folder, "-c", "protocol.file.allow=always", "submodule", "add", lab.Repository(t, files{".gitignore": "*.log\n"}), "libs/one")
	lab.Commit(t, o.Folder, "Add a library", nil)
	w := create(t, o)
	lost := func() workspace.Losses {
		losses, err := Lost(t.Context(), o.Folder, w)
		require.NoError(t, err)
		return losses
	}
	assert.Empty(t, lost().Files)
	lab.Git(t, w.Path, "-c", "protocol.file.allow=always", "submodule", "update", "--init")
	clean := lost()
	assert.Empty(t, clean.Commits)

	lab.Commit(t, filepath.Join(w.Path, "libs/one"), "Mend it", files{"x": "1", "run.log": "1"})
	lab.Git(t, w.Path, "init", "own")
	lab.Commit(t, filepath.Join(w.Path, "own"), "Begin", files{"y": "1"})
	lab.Commit(t, w.Path, "Bump", nil)
	require.NoError(t, Merge(t.Context(), o.Folder, w))
	assert.Equal(t, []string{"own: Begin", "libs/one: Mend it"}, lost().Commits)
	assert.Equal(t, []string{"libs/one/run.log"}, lost().Ignored)
	assertFault(t, Remove(t.Context(), o.Folder, w, clean.Stamp), fault.Outdated, "")

	require.NoError(t, os.RemoveAll(w.Path))
	assert.Equal(t, []string{"libs/one: Mend it"}, lost().Commits)
}
