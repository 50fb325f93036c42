//go:build realagents

package realagents

import (
	"crypto/rand"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

var delegation = flag.Duration("delegation", 0, "how long a delegated task takes, to find an agent's limit on an MCP call")

func TestLongWork(t *testing.T) {
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) {
			w := newWorld(t, a)
			t.Run("delegate", func(t *testing.T) { delegatesThroughTheLentServer(t, w, a) })
			t.Run("steer", func(t *testing.T) { steeringReachesTheModel(t, w, a) })
			t.Run("fork", func(t *testing.T) { forkRemembersAndLeavesTheOriginal(t, w, a) })
		})
	}
}

func delegatesThroughTheLentServer(t *testing.T, w *world, a realAgent) {
	w.send(t, &call{a.delegate, object{"agent": "Helper", "task": fmt.Sprintf("wait %d ;; say marzi ;; say pan", delegation.Milliseconds()+1)}})
	if now := w.until(t, func(now turn) bool { return now.Status != timeline.Running }); now.Status == timeline.Waiting {
		w.decide(t, protocol.Decision{Allow: true})
	}
	done := w.end(t, timeline.Completed)
	assert.True(t, strings.Contains(w.model.seen(), "marzipan"), "the model has the answer")
	assert.Equal(t, "marzipan", done.find(t, func(item timeline.Item) bool { return item.Kind == timeline.DelegationItem }).Text)
}

func steeringReachesTheModel(t *testing.T, w *world, a realAgent) {
	for _, atCard := range []bool{true, false} {
		word := rand.Text()
		w.send(t, a.shell("touch began"+word+"; until [ -e end"+word+" ]; do sleep 0.1; done"))
		if w.card(t); !atCard {
			w.decide(t, protocol.Decision{Allow: true})
			w.until(t, func(turn) bool { _, err := os.Stat(filepath.Join(w.folder, "began"+word)); return err == nil })
		}
		sent, err := w.Conversations.Send(protocol.Send{Conversation: w.conversation, Text: "Steer " + word})
		require.NoError(t, err)
		require.NoError(t, w.Queue.Change(protocol.QueueChange{Conversation: w.conversation, Action: protocol.Steer, ID: sent.Turn.ID}))
		if !a.steers {
			w.until(t, func(now turn) bool { return now.ID == sent.Turn.ID })
			assert.Equal(t, timeline.Interruption, w.end(t, timeline.Completed).items[0].Via)
			return
		}
		w.until(t, func(now turn) bool {
			return slices.ContainsFunc(now.items, func(item timeline.Item) bool { return item.Via == timeline.Steering })
		})
		if atCard {
			w.decide(t, protocol.Decision{Allow: true})
		}
		require.NoError(t, os.WriteFile(filepath.Join(w.folder, "end"+word), nil, 0o600))
		assert.NotEmpty(t, w.end(t, timeline.Completed).items[0].Text, "it is the same turn")
		requests := strings.Split(w.model.seen(), "\n")
		assert.Equal(t, 1, strings.Count(requests[len(requests)-1], "Steer "+word), "at a card: %t", atCard)
	}
}

func forkRemembersAndLeavesTheOriginal(t *testing.T, w *world, a realAgent) {
	before := w.send(t, nil)
	w.end(t, timeline.Completed)
	original := w.conversation
	fork, err := w.Conversations.Fork(protocol.Fork{Conversation: original})
	require.NoError(t, err)
	w.conversation = fork.ID
	after := w.send(t, a.write(filepath.Join(w.folder, "forked.txt"), "yes"))
	w.decide(t, protocol.Decision{Allow: true})
	said := w.end(t, timeline.Completed).said()
	assert.Equal(t, a.forks, !slices.Contains(said, string(timeline.Retold)), said)
	assert.True(t, strings.Contains(w.model.seen(), before), "the fork has what came before it")

	w.conversation = original
	w.send(t, nil)
	assert.Equal(t, []string{answer}, w.end(t, timeline.Completed).said())
	assert.True(t, strings.Contains(w.model.seen(), before) && !strings.Contains(w.model.seen(), after), "the original has only its own")
}
