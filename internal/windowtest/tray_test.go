//go:build linux && windowtest

package windowtest_test

import (
	"bytes"
	"strings"
	"syscall"
	"testing"

	"parley/internal/provider/providertest"
	"parley/internal/windowtest"
)

// slowModel begins each reply at once, and finishes when told to.
func slowModel(finish <-chan struct{}) func(*providertest.Exchange) {
	return func(e *providertest.Exchange) {
		e.Text("Begun, ")
		select {
		case <-finish:
			e.Text("and done.")
			e.Finish()
		case <-e.Done():
		}
	}
}

func (p *parley) hide(window *windowtest.Window) {
	p.t.Helper()
	must(p.t, window.PressClose())
	p.eventually("the window to hide", func() bool { return len(p.desktop.Windows()) == 0 })
}

func TestTrayFollowsWorkWhileTheWindowIsHidden(t *testing.T) {
	finish := make(chan struct{})
	p := setUpWith(t, slowModel(finish))
	host := p.startTrayHost()
	window := p.open()
	host.await("Quit Parley")
	idle := host.icon()
	must(t, window.Place(windowtest.Bounds{X: 40, Y: 60, Width: 900, Height: 600}))
	p.eventually("the window to move", func() bool { return window.Bounds().Width == 900 })
	place := window.Bounds()

	p.run("ask", "--detach", "Rename my_file")
	host.await("Rename my__file")
	if bytes.Equal(host.icon(), idle) {
		t.Error("the icon does not show work")
	}
	p.hide(window)
	host.choose("Rename my__file")
	must(t, window.Await(shows(reply, "Begun,")))
	p.eventually("the window to be where it was", func() bool { return window.Focused() && window.Bounds() == place })

	p.hide(window)
	close(finish)
	p.eventually("the tray to rest", func() bool { return host.menu()["Working"] == 0 && bytes.Equal(host.icon(), idle) })
	_, err := host.bus.ReleaseName(watcherName)
	must(t, err)
	p.eventually("the window to come back without its tray", window.Focused)
	must(t, window.Await(shows(reply, "Begun, and done.")))
	must(t, window.Close())
}

func TestTrayOpensAWaitingApproval(t *testing.T) {
	p := setUpWith(t, askToReadAPage)
	host := p.startTrayHost()
	window := p.open()
	host.await("Quit Parley")
	idle := host.icon()
	p.startWaiting("Look it up")
	host.choose("Look it up — read__page")
	must(t, window.Await(shows(`[data-kind="user"]`, "Look it up")))
	if bytes.Equal(host.icon(), idle) || !strings.Contains(p.run("approvals", "--json"), "read_page") {
		t.Error("the approval is not waiting any more")
	}

	must(t, window.Eval(`go.main.Window.SavePreferences('{"language":"zh-TW"}')`, nil))
	host.await("等待同意")
	p.hide(window)
	must(t, syscall.Kill(int(window.Process()), syscall.SIGTERM))
	must(t, window.Wait())
}

// askToReadAPage calls a tool that needs an approval, which no test gives.
func askToReadAPage(e *providertest.Exchange) {
	e.Call("call-1", "read_page", `{"url":"https://example.invalid/"}`)
	e.Finish()
}

func (p *parley) startWaiting(message string) {
	p.t.Helper()
	p.run("agent", "add", "Reader", "--tool", "read_page")
	p.run("ask", "--detach", "--agent", "Reader", message)
}

func TestQuitAsksFirstDuringWork(t *testing.T) {
	p := setUpWith(t, slowModel(nil))
	host := p.startTrayHost()
	window := p.open()
	p.run("ask", "--detach", "Go on")
	answer := func(key string) {
		host.choose("Quit Parley")
		p.eventually("the question", func() bool { return p.desktop.FocusedTitle() == "Quit Parley" })
		must(t, p.desktop.Press(key))
	}
	answer("Escape")
	p.eventually("the question to go", window.Focused)
	if listed := p.run("list", "--json"); !strings.Contains(listed, `"running"`) {
		t.Errorf("the work did not go on: %s", listed)
	}
	answer("alt+y")
	must(t, window.Wait())
	p.eventually("the runtime to end", func() bool { return len(p.processesNamed("parley")) == 0 })
}

func TestClosingWithNoTrayKeepsTheDraftAndTheWork(t *testing.T) {
	finish := make(chan struct{})
	p := setUpWith(t, slowModel(finish))
	p.startBus()
	p.run("ask", "--detach", "Go on")
	window := p.open()
	must(t, window.Await(shows("[data-conversation]", "Go on")))
	// With no timers, only the close can save the draft.
	must(t, window.Eval("void (window.setTimeout = () => 0)", nil))
	p.write(window, "Unsent")
	must(t, window.Close())
	close(finish)
	p.eventually("the turn to complete", func() bool { return strings.Contains(p.run("list", "--json"), `"completed"`) })
	must(t, p.open().Await(composerHolds("Unsent")))
}
