//go:build linux && soak

package soaktest

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/windowtest"
)

const (
	// samples are spread over the soak. The first third of them is the warm-up.
	samples  = 30
	mebibyte = 1 << 20
	homeName = "zq0000000000000000"
)

// gauge is a figure that must stay flat: its last third may exceed its middle third by the slack, and no more.
type gauge struct {
	slack  float64
	values []float64
}

func TestSoak(t *testing.T) {
	r := newRig(t)
	r.pace, r.model.pause = 2*time.Second, 40*time.Millisecond
	r.setUp()
	home, err := r.Conversations.Send(protocol.Send{Agent: "Lead", Text: chatting + " " + homeName})
	require.NoError(t, err)
	require.NoError(t, r.Conversations.Change(protocol.Change{ID: home.Conversation.ID, Starred: new(true)}))
	v, closeWindow := r.openWindow()

	gauges := map[string]*gauge{}
	note := func(name string, value, slack float64) {
		if gauges[name] == nil {
			gauges[name] = &gauge{slack: slack}
		}
		gauges[name].values = append(gauges[name].values, value)
	}
	for range samples {
		stop := r.load()
		for began := time.Now(); time.Since(began) < *duration/samples; {
			v.look()
		}
		stop()
		r.settle()
		r.verify()
		r.dismissAgents()
		// At rest, and always on the same page.
		v.rest(home.Conversation.ID)
		vitals, err := r.System.Vitals()
		require.NoError(t, err)
		note("runtime heap, MiB", float64(vitals.Heap)/mebibyte, 1)
		// The slack is for what comes and goes: idle connections, and the agent that the window starts to learn its settings.
		note("runtime goroutines", float64(vitals.Goroutines), 12)
		note("page nodes", float64(v.nodes()), 100)
		note("processes", float64(len(r.living())), 3)
		for name, p := range map[string]windowtest.Process{"runtime": windowtest.Process(r.runtime.Process.Pid), "window": v.Process(), "page": v.pageProcess()} {
			memory := float64(p.AnonymousMemory()) / mebibyte
			note(name+" memory, MiB", memory, map[string]float64{"runtime": 8, "window": 5, "page": 15}[name])
			note(name+" open files", float64(p.OpenFiles()), map[string]float64{"runtime": 12, "window": 3, "page": 3}[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gauges)) {
		g := gauges[name]
		middle, last := median(g.values[samples/3:2*samples/3]), median(g.values[2*samples/3:])
		t.Logf("%-20s %6.1f → %6.1f  %.1f", name, middle, last, g.values)
		assert.LessOrEqual(t, last, middle+g.slack, "%s grows", name)
	}
	closeWindow()
	r.finish()
	r.checkLog()
	r.demand(t, int(duration.Minutes())/3, "window: a reply streaming", "window: code", "window: changes", "window: palette", "window: settings")
}

// dismissAgents deletes the coding agents' conversations, since their number at a given moment is chance.
func (r *rig) dismissAgents() {
	for _, u := range r.users {
		for _, th := range slices.Clone(u.threads) {
			if th.kind == coding {
				u.shelve(th)
			}
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// living are the processes below this one that have not ended.
func (r *rig) living() []windowtest.Process {
	return slices.DeleteFunc(windowtest.Descendants(), func(p windowtest.Process) bool { return p.CommandLine() == "" })
}
