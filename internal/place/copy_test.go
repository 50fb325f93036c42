package place

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/timeline"
	lab "parley/internal/workspace/workspacetest"
)

func TestApartIsAWorktreeOnlyForAProjectInGit(t *testing.T) {
	lab.Home(t)
	p, repository, scratch := &Places{}, lab.Repository(t, nil), protocol.Where{Place: timeline.Temporary}
	assert.Equal(t, protocol.Where{Place: timeline.Worktree, Project: "p", Base: "main"}, p.Apart(t.Context(), timeline.Workspace{Project: "p", Path: repository}))
	assert.Equal(t, scratch, p.Apart(t.Context(), timeline.Workspace{Path: repository}))
	assert.Equal(t, scratch, p.Apart(t.Context(), timeline.Workspace{Project: "p", Path: lab.Folder(t, nil)}))
}

func TestOpenCopyTakesThePresentFilesOrLeavesNothing(t *testing.T) {
	lab.Home(t)
	p, files := places(t), map[string]string{"deep/a": "1"}
	folder, where := lab.Folder(t, files), protocol.Where{Place: timeline.Temporary}
	w, undo, err := p.OpenCopy(t.Context(), access.House, timeline.Conversation{ID: "one"}, where, folder, "")
	require.NoError(t, err)
	assert.Equal(t, files, lab.Read(t, w.Path))
	undo()

	_, _, err = p.OpenCopy(t.Context(), access.House, timeline.Conversation{ID: "two"}, where, folder, strings.Repeat("a", 40))
	require.Error(t, err)
	left, _ := os.ReadDir(p.scratch(""))
	assert.Empty(t, left)
	assert.Equal(t, files, lab.Read(t, folder))
}
