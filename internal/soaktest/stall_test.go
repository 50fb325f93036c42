//go:build linux && soak

package soaktest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// stopLimit is generous, for a busy machine. A Stop that waited for the provider would never return.
const stopLimit = 5 * time.Second

func TestStalledProvider(t *testing.T) {
	r := newRig(t)
	r.setUp()
	var slowest time.Duration
	for range *spells {
		r.work(upTo(r.dice, 500*time.Millisecond))
		over := make(chan struct{})
		r.model.stalled.Store(&over)
		r.work(500*time.Millisecond + upTo(r.dice, time.Second))
		r.verify()
		stalled, err := r.Conversations.Active()
		require.NoError(t, err)
		for _, c := range stalled {
			if c.Parent == "" && c.Status == timeline.Running && r.dice.IntN(2) == 0 {
				slowest = max(slowest, r.stopStalled(c.ID))
			}
		}
		if r.dice.IntN(5) == 0 {
			r.crash(func() {})
			require.NoError(t, r.start())
		}
		r.model.stalled.Store(nil)
		close(over)
		r.settle()
	}
	r.finish()
	r.checkLog()
	t.Logf("the slowest Stop took %s", slowest)
	assert.Less(t, slowest, stopLimit)
	r.demand(t, *spells/10, "hung up before the headers", "hung up in a reply", "hung up in a tool call", "turn stopped: chat", "turn completed: chat")
}

// stopStalled presses Stop twice, since the first lets a running tool finish.
func (r *rig) stopStalled(id string) time.Duration {
	before, err := r.Conversations.Read(protocol.Read{Conversation: id, Limit: 1})
	require.NoError(r.t, err)
	pressed := time.Now()
	for range 2 {
		require.NoError(r.t, r.Conversations.Stop(protocol.ID{ID: id}))
	}
	took := time.Since(pressed)
	turns, _, _ := r.timeline(id)
	assert.True(r.t, turns[before.Turns[0].Position-1].Status.Ended(), "a stalled turn goes on after Stop")
	return took
}
