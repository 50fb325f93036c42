//go:build linux && windowtest

package windowtest_test

import (
	"testing"

	"parley/internal/windowtest"
)

func TestUndoRestoresReplacedText(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	p.write(window, "A long thought")
	must(t, p.desktop.Press("ctrl+a"))
	p.write(window, "x")
	must(t, p.desktop.Press("ctrl+z"))
	must(t, window.Await(composerHolds("A long thought")))
}

func TestHoverRevealsAMessagesButtons(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.open()
	p.send(window, "Hello")
	must(t, window.Await(shows(`[data-status="completed"]`, "An answer")))
	for _, message := range []string{`[data-kind="user"]`, reply} {
		opacity := "getComputedStyle(" + windowtest.Element(message) + `.closest(".reveals").querySelector(".revealed")).opacity`
		must(t, window.Hover(composer))
		must(t, window.Await(opacity+` === "0"`))
		must(t, window.Hover(message))
		must(t, window.Await(opacity+` === "1"`))
	}
}

func TestUndoNeverBringsBackAnotherConversationsText(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	p.write(window, "Deleted")
	must(t, p.desktop.Press("ctrl+a", "BackSpace"))
	must(t, window.Click("[data-conversation]", windowtest.LeftButton))
	must(t, window.Await(shows("[data-turn]", "Earlier")+" && "+windowtest.Element(composer+":focus")))
	must(t, p.desktop.Press("ctrl+z"))
	must(t, window.Click(composer, windowtest.LeftButton))
	p.write(window, "Mine")
}
