package computer

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/tool/computer/screen"
)

func TestParleyIsKnownByItsClassOrItsTitle(t *testing.T) {
	for _, title := range []string{
		"Parley", "Parley - Chromium", "Parley and 2 more pages - Microsoft Edge", "旅行 · Parley — Mozilla Firefox", "Quick ask — Parley", "(1) Parley",
	} {
		assert.True(t, table{}.identify(screen.Window{Title: title}).parley, title)
	}
	assert.True(t, table{}.identify(screen.Window{Title: "Save as", Class: "Parley-desktop"}).parley)
	for _, title := range []string{"", "Parleys.txt", "main.go - parley - Code"} {
		assert.False(t, table{}.identify(screen.Window{Title: title}).parley, title)
	}
}

func TestATerminalThatRunsParleyIsKnownWhateverItsTitle(t *testing.T) {
	running := table{
		10: {name: "xterm"}, 11: {name: "bash", parent: 10, hasTerminal: true}, 12: {name: "parley", parent: 11, hasTerminal: true},
		20: {name: "xterm"}, 21: {name: "tmux: client", parent: 20, hasTerminal: true},
		30: {name: "xterm"}, 31: {name: "parley", parent: 30}, // the runtime, which shows nothing
	}
	shows := func() []bool { return []bool{running.runsParley(10), running.runsParley(20), running.runsParley(30)} }
	assert.Equal(t, []bool{true, false, false}, shows())
	running[40], running[41] = process{name: "tmux: server"}, process{name: "parley", parent: 40, hasTerminal: true}
	assert.Equal(t, []bool{true, true, false}, shows())
}

func TestOnlyAnX11DesktopHasTheTools(t *testing.T) {
	if runtime.GOOS != "linux" {
		assert.False(t, New(Options{}).Offered())
		return
	}
	missing := func(display, wayland string) fault.Code {
		t.Setenv("DISPLAY", display)
		t.Setenv("WAYLAND_DISPLAY", wayland)
		t.Setenv("XDG_SESSION_TYPE", "")
		_, code := New(Options{}).Tools(access.Account{})
		return code
	}
	assert.Equal(t, []fault.Code{"", fault.NotX11, fault.NoDisplay}, []fault.Code{missing(":9", ""), missing(":9", "wayland-0"), missing("", "")})
}
