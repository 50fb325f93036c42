//go:build linux && windowtest

package windowtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/internal/backup/kept"
	"parley/internal/windowtest"
)

// press clicks the last element of a sort that has this text.
func press(t *testing.T, window *windowtest.Window, selector, text string) {
	t.Helper()
	found := `[...document.querySelectorAll(` + windowtest.Quote(selector) + `)].findLast(one => one.textContent === ` + windowtest.Quote(text) + `)`
	must(t, window.Await(found))
	must(t, window.Eval("void "+found+".click()", nil))
}

func TestAnExportIsSaved(t *testing.T) {
	p := setUp(t, "Hello")
	window := p.openConnected()
	must(t, window.Click("[data-conversation]", windowtest.RightButton))
	press(t, window, "[role=menuitem]", "Export as Markdown")
	p.awaitDialog(window)
	p.acceptDialog(func() bool {
		text, _ := os.ReadFile(filepath.Join(p.WorkDir(), "Earlier.md"))
		return strings.HasSuffix(string(text), "\nHello\n")
	})
}

func TestADamagedDatabaseIsRestoredFromTheWindow(t *testing.T) {
	p := setUp(t, "Hello")
	p.run("ask", "Earlier")
	p.eventually("the daily backup", func() bool { return len(kept.List(p.Paths())) > 0 })
	p.run("quit")
	must(t, os.WriteFile(p.Paths().Database(), []byte(strings.Repeat("damage", 1000)), 0o600))

	window, err := p.desktop.Open(p.Sandbox, program(t, "parley-desktop"))
	must(t, err)
	press(t, window, "li button", "Restore")
	press(t, window, "[role=alert] ~ div button", "Restore")
	p.eventually("the conversation", func() bool {
		var back bool
		// Asking fails while the page loads again.
		return window.Eval("!!("+shows("[data-conversation]", "Earlier")+")", &back) == nil && back
	})
}
