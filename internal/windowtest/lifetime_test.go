//go:build linux && windowtest

package windowtest_test

import (
	"strings"
	"testing"
	"time"

	"parley/internal/windowtest"
)

func TestSecondLaunchRaises(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	must(t, window.Minimise())
	p.eventually("the window to lose the focus", func() bool { return !window.Focused() })

	_, err := p.Output(program(t, "parley-desktop"))
	must(t, err)
	p.eventually("the window to come back", window.Focused)
	if windows := p.desktop.Windows(); len(windows) != 1 {
		t.Errorf("the windows are %v, want one", windows)
	}
}

func TestQuitClosesWindowAndLeavesNothing(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	p.run("quit")
	must(t, window.Wait())
	p.expectNothingRunning()
}

func TestWindowOutlivesKilledRuntime(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	for _, runtime := range p.processesNamed("parley") {
		runtime.Kill()
	}
	p.run("ask", "After the crash")
	must(t, window.Await(shows("[data-conversation]", "After the crash")))

	must(t, window.Minimise())
	p.eventually("a second launch to raise the window", func() bool {
		_, err := p.Output(program(t, "parley-desktop"))
		return err == nil && window.Focused()
	})
	p.run("quit")
	must(t, window.Wait())
	p.expectNothingRunning()
}

// expectNothingRunning fails on a runtime that was started again, which would stay for a minute.
func (p *parley) expectNothingRunning() {
	p.t.Helper()
	started := time.Now()
	p.eventually("every process to end", func() bool { return len(p.Processes()) == 0 })
	if time.Since(started) > 30*time.Second {
		p.t.Error("a process stayed on")
	}
}

func TestPageComesBackAfterItCrashes(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	crashed := p.processesNamed(windowtest.WebProcessName)[0]
	crashed.Kill()
	p.eventually("a new web process", func() bool {
		pages := p.processesNamed(windowtest.WebProcessName)
		return len(pages) == 1 && pages[0] != crashed
	})
	// The inspector may still offer the page that has gone.
	p.eventually("the list in a new page", func() bool {
		return window.Inspect() == nil && window.Await(shows("[data-conversation]", "Earlier")) == nil
	})
}

func TestNoDisplayIsExplained(t *testing.T) {
	p := setUp(t, "")
	_, err := p.Output(program(t, "parley-desktop"))
	if err == nil || !strings.Contains(err.Error(), "no display") || strings.Contains(err.Error(), "panic") {
		t.Errorf("got %v, want a plain word about the display", err)
	}
}
