//go:build linux && windowtest

package windowtest_test

import (
	"path/filepath"
	"testing"
)

func TestTextGoesThroughTheSystemsDialogs(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	ask := func(call string) {
		must(t, window.Eval(`void (delete window.result, go.main.Window.`+call+`.then(result => window.result = result ?? "done"))`, nil))
		p.eventually("the dialog", func() bool { return len(p.desktop.Windows()) == 2 && !window.Focused() })
	}
	// A dialog ignores Enter until it has read its folder.
	accept := func() {
		p.eventually("the dialog to close", func() bool {
			must(t, p.desktop.Press("Return"))
			return value[bool](t, window, `"result" in window`)
		})
		p.eventually("the window to have the focus", window.Focused)
	}
	saved := filepath.Join(p.WorkDir(), "agent.md")
	ask(`SaveText("../agent.md", "你好")`)
	accept()
	p.eventually("the file", fileHolds(saved, "你好"))

	ask("OpenText()")
	must(t, p.desktop.Press("Escape"))
	must(t, window.Await(`window.result === ""`))
}
