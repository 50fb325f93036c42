package runtime

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestCheckpointsGoWithTheLastConversationOfTheirFolder(t *testing.T) {
	s := newStudio(t)
	first, second := s.codeUnasked(timeline.Local, "edit a.txt two"), s.codeUnasked(timeline.Local, "edit a.txt three")
	fork := must(s.Conversations.Fork(protocol.Fork{Conversation: second}))(t).ID
	for _, step := range [][2]string{{first, second}, {second, fork}} {
		require.NoError(t, s.Conversations.Delete(protocol.ID{ID: step[0]}))
		assert.Len(t, must(s.Changes.List(protocol.Scope{Conversation: step[1]}))(t).Files, 1)
	}
	require.NoError(t, s.Conversations.Delete(protocol.ID{ID: fork}))
	assert.Empty(t, must(os.ReadDir(must(s.System.About())(t).Paths.Checkpoints()))(t))
}
