//go:build linux && windowtest

package windowtest_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/build/icon"
	"parley/internal/provider/providertest"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
	"parley/internal/windowtest"
)

func (p *parley) awaitDialog(window *windowtest.Window) {
	p.t.Helper()
	p.eventually("the dialog", func() bool { return len(p.desktop.Windows()) == 2 && !window.Focused() })
}

// acceptDialog presses Enter until done, since a dialog ignores it until it has read its folder.
func (p *parley) acceptDialog(done func() bool) {
	p.t.Helper()
	p.eventually("the dialog to be accepted", func() bool {
		must(p.t, p.desktop.Press("Return"))
		return done()
	})
}

func TestTextGoesThroughTheSystemsDialogs(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	ask := func(call string) {
		p.eventually("the window to have the focus", window.Focused)
		must(t, window.Eval(`void (delete window.result, go.main.Window.`+call+`.then(result => window.result = result))`, nil))
		p.awaitDialog(window)
	}
	answered := func() bool { return value[bool](t, window, `"result" in window`) }

	saved := filepath.Join(p.WorkDir(), "agent.md")
	ask(`SaveText("../agent.md", "你好")`)
	p.acceptDialog(answered)
	p.eventually("the file", fileHolds(saved, "你好"))

	ask("OpenText()")
	must(t, p.desktop.Press("Escape"))
	must(t, window.Await(`window.result === ""`))
}

func TestAToolsPictureIsShownAndSaved(t *testing.T) {
	p := setUpWith(t, func(e *providertest.Exchange) {
		draw := slices.IndexFunc(e.Request.Tools, func(name string) bool { return strings.Contains(name, "draw") })
		if draw >= 0 && !strings.Contains(string(e.Request.Body), "call-1") {
			e.Call("call-1", e.Request.Tools[draw], "{}")
		} else {
			e.Text("Here it is.")
		}
		e.Finish()
	})
	p.run("mcp", "add", "easel", "--url", mcptest.New(t, mcptest.Tool{Name: "draw", Run: func(context.Context, json.RawMessage) tool.Result {
		return tool.Result{Files: []tool.File{{Name: "logo.png", MIME: "image/png", Data: icon.PNG}}}
	}}))
	p.run("agent", "add", "Painter", "--mcp", "easel")
	var asked struct{ Conversation string }
	must(t, json.Unmarshal([]byte(p.run("ask", "--json", "--agent", "Painter", "--approve", "all", "Draw")), &asked))

	const picture = `img[src^="/files/"]`
	window := p.open("--conversation", asked.Conversation)
	must(t, window.Await(windowtest.Element(picture)+".naturalWidth === 256"))
	must(t, window.Click(picture+" ~ button", windowtest.LeftButton))
	p.awaitDialog(window)
	p.acceptDialog(fileHolds(filepath.Join(p.WorkDir(), "logo.png"), string(icon.PNG)))
}
