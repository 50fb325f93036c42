//go:build linux && windowtest

package windowtest_test

import (
	"testing"

	"parley/internal/windowtest"
)

func TestQuickAskKeepsItsTextThenOpensTheConversation(t *testing.T) {
	p := setUp(t, "An answer")
	quick := p.open("--quick")
	p.write(quick, "A quick one")
	must(t, p.desktop.Press("Escape"))
	must(t, quick.Wait())

	quick = p.open("--quick")
	must(t, quick.Await(composerHolds("A quick one")))
	main := p.open()
	_, err := p.Output(program(t, "parley-desktop"), "--quick")
	must(t, err)
	p.eventually("a second launch to raise it", quick.Focused)
	must(t, p.desktop.Press("Return"))
	must(t, quick.Wait())
	must(t, main.Await(shows(`[data-kind="user"]`, "A quick one")+" && "+shows(reply, "An answer")))
	p.eventually("the main window to have the focus", main.Focused)
	if fileHolds(p.Paths().State+"/quick-ask.txt", "quick")() {
		t.Error("the text that was sent is still kept")
	}
}

func TestQuickAskKeepsWhatCannotBeSent(t *testing.T) {
	p := setUp(t, "")
	p.run("provider", "remove", "mock")
	quick := p.open("--quick")
	p.send(quick, "With no model")
	must(t, quick.Await(windowtest.Element(`[role="alert"]`)+" && "+composerHolds("With no model")))
	must(t, quick.Click(`[role="alert"] button`, windowtest.LeftButton))
	must(t, quick.Wait())
	p.eventually("the main window", func() bool { return p.desktop.FocusedTitle() == "Parley" })
	p.eventually("the text to be kept", fileHolds(p.Paths().State+"/quick-ask.txt", "With no model"))
}
