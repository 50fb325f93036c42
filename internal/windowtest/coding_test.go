//go:build linux && windowtest

package windowtest_test

import (
	"os"
	"path/filepath"
	"testing"

	"parley/internal/windowtest"
)

// reach is the line above the composer that names the folder.
const reach = "[data-reach]"

// openEarlier returns a window that shows a conversation with no folder.
func (p *parley) openEarlier() *windowtest.Window {
	p.t.Helper()
	window := p.openConnected()
	must(p.t, window.Click("[data-conversation]", windowtest.LeftButton))
	must(p.t, window.Await(windowtest.Element(reply)))
	return window
}

// startsIn waits for a new conversation in the folder, and then begins it.
func (p *parley) startsIn(window *windowtest.Window, folder string) {
	p.t.Helper()
	must(p.t, window.Await(shows(reach, folder)+" && !"+windowtest.Element(reply+", [data-attachment]")))
	must(p.t, window.Click(composer, windowtest.LeftButton))
	p.send(window, "Hello")
	must(p.t, window.Await(windowtest.Element(`[data-status="completed"]`)+" && "+shows(reach, folder)))
	must(p.t, window.Await(shows("[data-section]", filepath.Base(folder))+` && document.querySelectorAll("[data-conversation]").length === 2`))
}

func TestADroppedFolderOpensANewConversationInIt(t *testing.T) {
	p := setUp(t, "Hi.")
	folder := filepath.Join(p.WorkDir(), "商店 #1")
	must(t, os.Mkdir(folder, 0o700))
	window := p.openEarlier()
	p.offer(folder)
	must(t, window.DragIn("[data-drop-hint]"))
	must(t, p.desktop.Drop())
	p.startsIn(window, folder)
}

func TestParleyDotOpensANewConversationInTheOpenWindow(t *testing.T) {
	p := setUp(t, "Hi.")
	window := p.openEarlier()
	p.run(".")
	p.startsIn(window, p.WorkDir())
	p.eventually("one window", func() bool { return len(p.desktop.Windows()) == 1 })
}

func TestACodingAgentsEditWaitsForApprovalAndThenChangesTheFile(t *testing.T) {
	const card = "[data-card-waiting]"
	p := setUp(t, "Hi.")
	path := p.file("price.go", []byte("const price = 1\n"))
	p.run("agent", "add", "Coder", "--acp", "--", program(t, "../cache/scripted-agent"))
	window := p.open(p.WorkDir())
	must(t, window.Await(shows(reach, p.WorkDir())+" && "+shows("[data-card]", "Coder")))
	must(t, window.Eval(`[...document.querySelectorAll("[data-card]")].find(card => card.textContent.includes("Coder")).click()`, nil))
	must(t, window.Await(shows("[data-seat]", "Default")))
	must(t, window.Click(composer, windowtest.LeftButton))
	p.send(window, "edit price.go const price = 2")

	must(t, window.Await(shows(card+" [data-diff]", "const price = 2")))
	if !fileHolds(path, "const price = 1")() {
		t.Fatal("the file changed before the answer")
	}
	must(t, window.Click(card+" button", windowtest.LeftButton))
	must(t, window.Await(shows(`[data-status="completed"]`, "1 file changed")))
	if !fileHolds(path, "const price = 2")() {
		t.Error("the allowed edit is not in the file")
	}
}
