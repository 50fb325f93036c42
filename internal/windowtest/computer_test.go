//go:build linux && windowtest

package windowtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
	"parley/internal/windowtest"
)

func TestComputerInputReachesItsWindowAndNoOther(t *testing.T) {
	d := newDesk(t, false)
	notes := d.openForm("筆記", "Notes", "#00f")
	other := d.openForm("Other", "Other", "#0f0")
	effect, listed := d.do("list_windows", with{})
	assert.False(t, effect.Harmless)
	assert.Contains(t, listed.Text, fmt.Sprintf("%d: \"Other\", \"Other\", 400×300, focused\n%d: \"Notes\", \"筆記\"", other.id, notes.id))

	const text = "Hi, <b>É é ß Ω я 😀 天地玄黃宇宙洪荒日月盈昃辰宿列張，「好」!"
	effect, _ = d.do("type", with{"window": notes.id, "text": text})
	assert.Contains(t, notes.got(), "text="+text+"\n")
	assert.True(t, effect.Guarded, "since nothing tells what the field is")
	assert.Equal(t, []string{"Notes", "筆記", "type", "To test", "Notes · 筆記"}, []string{effect.Application, effect.Window, effect.Action, effect.Reason, effect.Summary})
	d.do("press_keys", with{"window": notes.id, "keys": []string{"Ctrl+A", "x", "Escape"}})
	assert.Contains(t, notes.got(), "text=x\n")
	assert.Contains(t, notes.got(), "down Escape\n")
	assert.Empty(t, d.stopped, "since that Esc was not the user's")

	effect, _ = d.do("click", with{"window": notes.id, "x": 300, "y": 200, "count": 2})
	assert.Regexp(t, `^computer: Notes \(/.*/form\)$`, effect.Scope)
	d.do("scroll", with{"window": notes.id, "x": 300, "y": 200, "direction": "down", "count": 2})
	assert.Contains(t, notes.got(), "double 1 300,200\nscroll 1\nscroll 1\n")
	assert.Empty(t, other.got())

	// Its own menu is part of it.
	d.do("click", with{"window": notes.id, "x": 40, "y": 35, "button": "right"})
	d.eventually("the menu in a picture", func() bool {
		_, shot := d.do("screenshot", with{"window": notes.id})
		return d.share(shot.Files[0], 0x0000ff) < 0.85
	})
	d.do("press_keys", with{"window": notes.id, "keys": []string{"Escape"}})

	// A large window's points are those of its smaller picture.
	d.tool("xdotool", "windowsize", "--sync", notes.id, 1400, 400)
	_, shot := d.do("screenshot", with{"window": notes.id})
	assert.Contains(t, shot.Text, "1280×366")
	d.do("click", with{"window": notes.id, "x": 1279, "y": 183})
	assert.Contains(t, notes.got(), "click 1 1399,200\n")
	_, _, err := d.examine("click", with{"window": notes.id, "x": 1280, "y": 0})
	assert.ErrorContains(t, err, "outside the window")
}

func TestComputerPicturesShowNothingOfAWindowOnTop(t *testing.T) {
	d := newDesk(t, false)
	notes := d.openForm("Notes", "Notes", "#00f")
	d.openForm("Private", "Other", "#0f0")
	d.eventually("the covered window's own picture", func() bool {
		_, shot := d.do("screenshot", with{"window": notes.id})
		require.Zero(t, d.share(shot.Files[0], 0x00ff00)+d.share(d.kept, 0x00ff00))
		return d.share(shot.Files[0], 0x0000ff) > 0.9
	})
	assert.Equal(t, "Private", d.desktop.FocusedTitle())

	must(t, syscall.Kill(int(notes.Process()), syscall.SIGSTOP))
	_, shot := d.do("screenshot", with{"window": notes.id})
	assert.Zero(t, d.share(shot.Files[0], 0x00ff00), "though the application paints nothing")
}

func TestComputerChecksItsTargetAgainWhenItActs(t *testing.T) {
	d := newDesk(t, false)
	other := d.openForm("Other", "Other", "#0f0")
	notes := d.openForm("Notes", "Notes", "#00f")
	click := with{"window": notes.id, "x": 300, "y": 200}

	_, run := d.ask("click", click)
	_, _, err := d.examine("type", with{"window": notes.id, "text": "a"})
	require.ErrorContains(t, err, "one at a time")
	d.tool("xdotool", "windowsize", "--sync", notes.id, 500, 400)
	d.fails(run, "changed its size")

	_, run = d.ask("click", click)
	d.tool("wmctrl", "-i", "-r", other.id, "-b", "add,above")
	d.eventually("the other window on top", func() bool {
		_, listed := d.do("list_windows", with{})
		return strings.Index(listed.Text, `"Other"`) < strings.Index(listed.Text, `"Notes"`)
	})
	d.fails(run, "covers that point")

	_, run = d.ask("click", click)
	d.tool("xdotool", "set_window", "--class", "Bank", notes.id)
	d.fails(run, "another application")
	assert.Empty(t, notes.got()+other.got())

	// Openbox changes the workspace on this, and no list of Parley's has it.
	_, run = d.ask("press_keys", with{"window": notes.id, "keys": []string{"shift+alt+Right"}})
	d.fails(run, "the desktop takes that key")

	_, run = d.ask("type", with{"window": notes.id, "text": strings.Repeat("a", 4000)})
	go func() {
		_ = windowtest.Eventually("typing", func() bool { return notes.got() != "" })
		_, _ = d.Output("wmctrl", "-i", "-a", fmt.Sprint(other.id))
	}()
	d.fails(run, "lost the focus")
	assert.NotContains(t, other.got(), "down")

	// The other window's menu holds the keyboard, as a locked screen would.
	d.do("click", with{"window": other.id, "x": 40, "y": 35, "button": "right"})
	d.eventually("the menu", func() bool {
		_, shot := d.do("screenshot", with{"window": other.id})
		return d.share(shot.Files[0], 0x00ff00) < 0.85
	})
	_, run = d.ask("type", with{"window": notes.id, "text": "b"})
	d.fails(run, "holds the keyboard")
	assert.NotContains(t, other.got(), "down")

	_, run = d.ask("click", click)
	notes.Kill()
	d.eventually("it to close", func() bool { return len(d.desktop.Windows()) == 1 })
	d.fails(run, "it has closed")
}

func TestComputerRefusesWhatShowsParley(t *testing.T) {
	d := newDesk(t, false)
	tab := d.openForm("Trip · Parley — Mozilla Firefox", "firefox", "#00f")
	_, _, err := d.examine("screenshot", with{"window": tab.id})
	require.ErrorContains(t, err, "shows Parley")

	// The title changes in the middle of the call, and the rest is not typed.
	browser := d.openForm("News", "Chromium", "#00f")
	_, run := d.ask("type", with{"window": browser.id, "text": "Parley - Chromium\nq"})
	d.fails(run, "shows Parley")
	assert.NotContains(t, browser.got(), "down q")
	_, listed := d.do("list_windows", with{})
	assert.Contains(t, listed.Text, "No window is open")
}

func TestComputerNeverHasAlwaysForPasswords(t *testing.T) {
	d := newDesk(t, true)
	login := d.openForm("Sign in", "Shop", "#00f", "password")
	var scope string
	d.eventually("the form to be accessible", func() bool {
		effect, _ := d.do("press_keys", with{"window": login.id, "keys": []string{"End"}})
		scope = effect.Scope
		return !effect.Guarded
	})
	effect, run := d.ask("type", with{"window": login.id, "text": "amy\thunter2"})
	assert.Equal(t, scope, effect.Scope)
	d.fails(run, "4 of 11 keys were sent")
	assert.NotContains(t, login.got(), "password=")

	effect, _ = d.do("type", with{"window": login.id, "text": "hunter2"})
	assert.True(t, effect.Guarded)
	assert.NotContains(t, fmt.Sprint(effect), "hunter2")
	assert.Contains(t, login.got(), "password=hunter2\n")

	// Behind another window it has no focus to tell of.
	vault := d.openForm("Bank accounts", "KeePassXC", "#0f0")
	effect, _ = d.do("press_keys", with{"window": login.id, "keys": []string{"ctrl+v"}})
	assert.True(t, effect.Guarded)

	_, run = d.ask("type", with{"window": login.id, "text": "secret"})
	must(t, d.desktop.Press("shift+Tab"))
	d.eventually("the focus to move", func() bool { return strings.Contains(login.got(), "down ISO_Left_Tab") })
	d.fails(run, "left the password field")

	effect, _ = d.do("screenshot", with{"window": vault.id})
	assert.True(t, effect.Guarded)
	_, listed := d.do("list_windows", with{})
	assert.NotContains(t, listed.Text, "Bank accounts")
}

func TestComputerStopsAtOnceWithNoKeyHeld(t *testing.T) {
	for name, stop := range map[string]func(*desk){
		"Esc":   func(d *desk) { _ = d.desktop.Press("Escape") },
		"click": func(d *desk) { _ = d.desktop.ClickAt(windowtest.ScreenWidth/2, 15) },
		"Stop":  func(d *desk) { d.kit.Halt() },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, false)
			notes := d.openForm("Notes", "Notes", "#00f")
			_, run := d.ask("type", with{"window": notes.id, "text": strings.Repeat("A字", 2000)})
			assert.False(t, d.indicated())
			ended := make(chan error)
			go func() { _, err := run(); ended <- err }()
			d.eventually("typing under the indicator", func() bool { return notes.got() != "" && d.indicated() })

			d.conversation = "second"
			_, second := d.ask("list_windows", with{})
			d.fails(second, "another conversation")
			stop(d)
			require.Error(t, <-ended)
			assert.Equal(t, "first", <-d.stopped)
			d.eventually("the indicator to go", func() bool { return !d.indicated() })
			d.eventually("every key to be up", func() bool { return strings.Count(notes.got(), "down ") == strings.Count(notes.got(), "up ") })
			assert.Less(t, strings.Count(notes.got(), "text="), 4000)

			d.do("list_windows", with{})
			d.kit.Release("second")
			d.eventually("the indicator to go with the turn", func() bool { return !d.indicated() })
		})
	}
}

func TestAnAgentClicksAfterItsCardUntilTheBannerStopsIt(t *testing.T) {
	const card = "[data-card-waiting]"
	var target func(string) int
	p := setUpWith(t, func(e *providertest.Exchange) {
		asked := 1
		for _, message := range e.Request.Messages {
			asked += len(message.Calls)
		}
		if asked == 2 {
			assert.Contains(t, e.Request.Messages[len(e.Request.Messages)-1].Content, "shows Parley")
		}
		if len(e.Request.Tools) == 0 {
			e.Text("A title")
		} else if asked > 3 {
			<-e.Done()
			return
		} else {
			window := target(map[bool]string{true: "Parley", false: "Notes"}[asked == 1])
			e.Call(fmt.Sprint("call", asked), "computer_click", fmt.Sprintf(`{"window":%d,"x":300,"y":20%d,"reason":"To save your notes"}`, window, asked))
		}
		e.Finish()
	})
	target = func(title string) (id int) {
		listing, _ := p.Output("wmctrl", "-l")
		for line := range strings.Lines(listing) {
			if strings.HasSuffix(line, " "+title+"\n") {
				_, _ = fmt.Sscan(line, &id)
			}
		}
		return id
	}
	p.run("quit") // since that runtime has no display
	notes := p.openForm("Notes", "Notes", "#00f")
	p.run("agent", "add", "Operator", "--tool", "computer")
	window := p.open()
	must(t, window.Await(shows("[data-card]", "Operator")))
	must(t, window.Eval(`[...document.querySelectorAll("[data-card]")].find(card => card.textContent.includes("Operator")).click()`, nil))
	must(t, window.Click(composer, windowtest.LeftButton))
	p.send(window, "Save my notes")

	must(t, window.Await(shows(card, "To save your notes")+" && "+shows(card, "controlling Notes")+" && "+windowtest.Element(card+" img")+"?.naturalWidth === 400"))
	assert.Empty(t, notes.got())
	must(t, window.Click(card+" button + button", windowtest.LeftButton))
	p.eventually("both clicks", func() bool {
		return strings.Contains(notes.got(), "click 1 300,202\n") && strings.Contains(notes.got(), "click 1 300,203\n")
	})
	assert.True(t, p.indicated())

	must(t, window.Await(`document.querySelectorAll('[data-kind="tool"][data-state="done"]').length === 2`))
	notes.Kill()
	must(t, window.Click("[data-control] button", windowtest.LeftButton))
	must(t, window.Await(windowtest.Element(`[data-status="stopped"]`)+" && !"+windowtest.Element("[data-control]")))
	p.eventually("the indicator to go", func() bool { return !p.indicated() })
}

func TestEscInAWorkflowStopsTheAgentThatCalledIt(t *testing.T) {
	for name, calls := range map[string][]string{"alone": {"me-look"}, "after its own look": {"computer_list_windows", "me-look"}} {
		t.Run(name, func(t *testing.T) {
			looked := make(chan struct{})
			p := setUpWith(t, func(e *providertest.Exchange) {
				made := 0
				for _, message := range e.Request.Messages {
					made += len(message.Calls)
				}
				if e.Request.Messages[0].Content == "wait" {
					close(looked)
					<-e.Done()
					return
				} else if len(e.Request.Tools) > 0 && made < len(calls) {
					e.Call(fmt.Sprint("call", made), calls[made], map[bool]string{true: `{}`, false: `{"reason":"To look"}`}[calls[made] == "me-look"])
				} else {
					e.Text("Carrying on")
				}
				e.Finish()
			})
			p.run("quit") // since that runtime has no display
			p.openForm("Notes", "Notes", "#00f")
			file := filepath.Join(t.TempDir(), "look.yaml")
			must(t, os.WriteFile(file, []byte("{name: Look, tool: look, steps: [{tool: computer_list_windows, with: {reason: To look}}, {ask: wait}]}"), 0o600))
			p.run("agent", "add", "Operator", "--tool", "computer")
			p.run("workflow", "code", "me")
			p.run("workflow", "add", file)
			_, err := p.Start(p.Command(program(t, "parley"), "ask", "--agent", "Operator", "--approve", "all", "Look around"))
			must(t, err)
			p.eventually("the workflow to have looked", func() bool {
				select {
				case <-looked:
					return true
				default:
					return false
				}
			})
			must(t, p.desktop.Press("Escape"))
			p.eventually("both to stop", func() bool { return strings.Count(p.run("list", "--json"), `"stopped"`) == 2 })
		})
	}
}
