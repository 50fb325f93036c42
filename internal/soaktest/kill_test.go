//go:build linux && soak

package soaktest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestKills(t *testing.T) {
	r := newRig(t)
	r.setUp()
	r.crash(func() {})
	startUp := 100 * time.Millisecond
	for range *kills {
		launched, ready, stop := time.Now(), r.launch(), func() {}
		roll := r.dice.IntN(10)
		if roll == 0 {
			time.Sleep(upTo(r.dice, startUp))
			r.add("kill while starting")
			r.crash(stop)
			continue
		}
		require.NoError(t, ready())
		if startUp = time.Since(launched); roll == 1 {
			time.Sleep(upTo(r.dice, 30*time.Millisecond))
			r.add("kill while recovering")
		} else {
			// Not each time, since recovery is over by the end of it, and the load should meet that too.
			if roll > 5 {
				r.verify()
			}
			stop = r.load()
			time.Sleep(upTo(r.dice, 1200*time.Millisecond))
			r.add("kill under load")
		}
		r.crash(stop)
	}
	require.NoError(t, r.start())
	r.finish()
	r.checkLog()
	r.demand(t, *kills/100, "kill while starting", "kill while recovering", "answer lost: send",
		"turn interrupted: chat", "turn interrupted: task", "turn interrupted: coding agent", "turn interrupted: delegation",
		"call unknown: post__send", "call unknown: run_command", "kill orphaned: grandchild", "kill orphaned: command", "turn completed: workflow",
		"queued or scheduled", "done: attach", "done: fork", "done: import", "done: back up", "done: archive", "done: delete", "done: rename")
}
