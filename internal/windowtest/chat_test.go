//go:build linux && windowtest

package windowtest_test

import (
	"strings"
	"testing"

	"parley/internal/provider/providertest"
	"parley/internal/windowtest"
)

func TestTypeSendAndRead(t *testing.T) {
	p := setUp(t, "**注意：**你好\n\n```go\nfunc main() {}\n```\n")
	window := p.open()
	p.send(window, "Hello there")

	must(t, window.Await(shows(`[data-kind="user"]`, "Hello there")))
	must(t, window.Await(shows(reply+" strong", "注意：")))
	// Colours come from a worker, which the content policy must let through.
	must(t, window.Await(shows(reply+" pre .md-keyword", "func")))
	if listed := p.run("list"); !strings.Contains(listed, "Hello there") {
		t.Errorf("the command does not list the window's conversation:\n%s", listed)
	}
}

func TestReplyOutlivesKilledWindow(t *testing.T) {
	killed := make(chan struct{})
	p := setUpWith(t, func(e *providertest.Exchange) {
		e.Text("Before the crash, ")
		select {
		case <-killed:
			e.Text("and after it.")
			e.Finish()
		case <-e.Done():
		}
	})
	window := p.open()
	p.send(window, "Go on")
	must(t, window.Await(shows(reply, "Before the crash,")))
	window.Kill()
	close(killed)
	p.eventually("the turn to complete", func() bool { return strings.Contains(p.run("list", "--json"), `"completed"`) })

	window = p.open()
	must(t, window.Click("[data-conversation]", windowtest.LeftButton))
	must(t, window.Await(shows(reply, "Before the crash, and after it.")))
}

func TestCommandAppearsLive(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	p.run("ask", "From the terminal")
	must(t, window.Await(shows("[data-conversation]", "From the terminal")))

	id := value[string](t, window, windowtest.Element("[data-conversation]")+".dataset.conversation")
	must(t, window.Click("[data-conversation]", windowtest.LeftButton))
	must(t, window.Await(shows(reply, "An answer")))
	p.run("ask", "--in", id, "And once more")
	must(t, window.Await(shows(`[data-kind="user"]`, "And once more")))
}

func TestCopyPutsSourceOnClipboard(t *testing.T) {
	const source = "**粗體** and `code` 🙂"
	p := setUp(t, source)
	window := p.open()
	p.send(window, "Hello")
	must(t, window.Await(shows(reply, "🙂")))

	must(t, window.Click(`[data-status="completed"] > :last-child button[aria-label="Copy"]`, windowtest.LeftButton))
	p.eventually("the source on the clipboard", func() bool { return p.desktop.Clipboard() == source })
}

func TestContextMenuPastes(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	must(t, window.Eval(`go.main.Window.Copy("貼上")`, nil))
	p.eventually("the text on the clipboard", func() bool { return p.desktop.Clipboard() == "貼上" })

	must(t, window.Click(composer, windowtest.RightButton))
	p.eventually("the menu", p.desktop.MenuIsOpen)
	must(t, p.desktop.Press("p"))
	must(t, window.Await(windowtest.Element(composer)+`.value === "貼上"`))
}
