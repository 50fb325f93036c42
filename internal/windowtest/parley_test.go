//go:build linux && windowtest

package windowtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/internal/provider/providertest"
	"parley/internal/windowtest"
)

const (
	composer = "textarea[data-composer]"
	reply    = `[data-kind="assistant"]`
)

// parley is the built programs in a sandbox, on a desktop of their own.
type parley struct {
	*windowtest.Sandbox
	t       *testing.T
	desktop *windowtest.Desktop
}

// setUp connects a model that answers every request with the text.
func setUp(t *testing.T, answer string) *parley {
	return setUpWith(t, func(e *providertest.Exchange) {
		e.Text(answer)
		e.Finish()
	})
}

func setUpWith(t *testing.T, model func(*providertest.Exchange)) *parley {
	t.Parallel()
	server := providertest.New(t, model)
	desktop, err := windowtest.StartDesktop()
	must(t, err)
	t.Cleanup(func() { must(t, desktop.Close()) })
	sandbox, err := windowtest.NewSandbox()
	must(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the programs printed:\n%s", sandbox.Log())
		}
		must(t, sandbox.Close())
	})
	p := &parley{Sandbox: sandbox, t: t, desktop: desktop}
	p.run("provider", "add", "mock", "--kind", "compatible", "--url", server.URL+"/v1")
	return p
}

func program(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "build", "bin", name))
	must(t, err)
	return path
}

func (p *parley) run(args ...string) string {
	p.t.Helper()
	output, err := p.Output(program(p.t, "parley"), args...)
	must(p.t, err)
	return output
}

// open returns once keys reach the composer.
func (p *parley) open(args ...string) *windowtest.Window {
	p.t.Helper()
	window, err := p.desktop.Open(p.Sandbox, program(p.t, "parley-desktop"), args...)
	must(p.t, err)
	must(p.t, window.Await(windowtest.Element(composer+":focus")))
	p.eventually("the window to have the focus", window.Focused)
	return window
}

// openConnected returns once the page shows what the runtime holds, and so is listening to it.
func (p *parley) openConnected() *windowtest.Window {
	p.t.Helper()
	p.run("ask", "Earlier")
	window := p.open()
	must(p.t, window.Await(shows("[data-conversation]", "Earlier")))
	return window
}

// write types text, and waits until it is all that the composer holds.
func (p *parley) write(window *windowtest.Window, text string) {
	p.t.Helper()
	must(p.t, p.desktop.Type(text))
	must(p.t, window.Await(composerHolds(text)))
}

func composerHolds(text string) string {
	return windowtest.Element(composer) + ".value === " + windowtest.Quote(text)
}

func (p *parley) send(window *windowtest.Window, text string) {
	p.t.Helper()
	p.write(window, text)
	must(p.t, p.desktop.Press("Return"))
}

func (p *parley) eventually(what string, condition func() bool) {
	p.t.Helper()
	must(p.t, windowtest.Eventually(what, condition))
}

func (p *parley) processesNamed(name string) (found []windowtest.Process) {
	for _, process := range p.Processes() {
		if process.Name() == name {
			found = append(found, process)
		}
	}
	return found
}

func fileHolds(path, text string) func() bool {
	return func() bool {
		content, _ := os.ReadFile(path)
		return strings.Contains(string(content), text)
	}
}

// shows is a script for whether some element holds the text.
func shows(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))",
		windowtest.Quote(selector), windowtest.Quote(text))
}

func value[T any](t *testing.T, window *windowtest.Window, expression string) (result T) {
	t.Helper()
	must(t, window.Eval(expression, &result))
	return result
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
