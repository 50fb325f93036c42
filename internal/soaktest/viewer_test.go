//go:build linux && soak

package soaktest

import (
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/windowtest"
)

// viewer follows the load in the real window.
type viewer struct {
	*windowtest.Window
	r       *rig
	desktop *windowtest.Desktop
}

func (r *rig) openWindow() (v viewer, closeAll func()) {
	desktop, err := windowtest.StartDesktop()
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = desktop.Close() })
	window, err := desktop.Open(r.Sandbox, program(r.t, "parley-desktop"))
	require.NoError(r.t, err)
	require.NoError(r.t, window.Await(windowtest.Element("[data-conversation]")))
	require.NoError(r.t, windowtest.Eventually("the window to have the focus", window.Focused))
	return viewer{window, r, desktop}, func() {
		window.Kill()
		require.NoError(r.t, desktop.Close())
	}
}

func (v viewer) click(selector string) {
	require.NoError(v.r.t, v.Eval(windowtest.Element(selector)+"?.click()", nil))
}

func (v viewer) open(id string) { v.click(fmt.Sprintf("[data-conversation=%q]", id)) }

func (v viewer) press(keys ...string) { require.NoError(v.r.t, v.desktop.Press(keys...)) }

// see waits as a reader would, and then counts each thing that shows.
func (v viewer) see(things map[string]string) {
	time.Sleep(700 * time.Millisecond)
	for what, selector := range things {
		var shows bool
		if require.NoError(v.r.t, v.Eval("Boolean("+windowtest.Element(selector)+")", &shows)); shows {
			v.r.add("window: " + what)
		}
	}
}

// look opens a conversation, by preference one at work, and then perhaps a panel or a dialog.
func (v viewer) look() {
	active, err := v.r.Conversations.Active()
	require.NoError(v.r.t, err)
	if v.r.dice.IntN(3) == 0 {
		// A reply of the load is seldom caught from its start.
		own, err := v.r.Conversations.Send(protocol.Send{Agent: "Lead", Text: chatting + " " + homeName})
		require.NoError(v.r.t, err)
		defer func() { require.NoError(v.r.t, v.r.Conversations.Delete(protocol.ID{ID: own.Conversation.ID})) }()
		time.Sleep(300 * time.Millisecond)
		v.open(own.Conversation.ID)
	} else if len(active) > 0 {
		v.open(pick(v.r.dice, active...).ID)
	} else {
		v.press(pick(v.r.dice, "ctrl+Next", "ctrl+Prior"))
	}
	v.see(map[string]string{"a reply streaming": `[data-status="running"] [data-kind="assistant"]`, "code": "[data-timeline] pre", "a card": "[data-card-waiting]"})
	v.click(`button[aria-label="Changes"]`)
	v.see(map[string]string{"changes": "[data-changed]"})
	switch v.r.dice.IntN(8) {
	case 0:
		v.press("ctrl+k")
		require.NoError(v.r.t, v.Await(windowtest.Element("[cmdk-input]:focus")))
		require.NoError(v.r.t, v.desktop.Type("point"))
		v.see(map[string]string{"palette": "[cmdk-item]"})
		v.press("ctrl+k")
	case 1:
		v.press("ctrl+comma")
		require.NoError(v.r.t, v.Await(windowtest.Element(`[role="dialog"]`)))
		v.see(map[string]string{"settings": `[role="dialog"]`})
		v.press("Escape")
	case 2:
		v.press(pick(v.r.dice, "ctrl+shift+j", "ctrl+shift+g", "ctrl+n"))
	}
	time.Sleep(time.Second)
}

// rest shows one conversation, and has the page let go of all else.
func (v viewer) rest(id string) {
	v.open(id)
	require.NoError(v.r.t, v.Await(`document.querySelector("[data-timeline]")?.textContent.includes("end of `+homeName+`")`))
	time.Sleep(time.Second)
	require.NoError(v.r.t, v.CollectGarbage())
	time.Sleep(time.Second)
}

func (v viewer) nodes() (count int) {
	require.NoError(v.r.t, v.Eval(`document.querySelectorAll("*").length`, &count))
	return count
}

func (v viewer) pageProcess() windowtest.Process {
	all := v.r.Processes()
	at := slices.IndexFunc(all, func(p windowtest.Process) bool { return p.Name() == windowtest.WebProcessName })
	require.GreaterOrEqual(v.r.t, at, 0, "the page's process has gone")
	return all[at]
}
