//go:build linux && windowtest

package windowtest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/event"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/computer"
	"parley/internal/tool/schema"
	"parley/internal/windowtest"
)

var formProgram = sync.OnceValues(func() (string, error) {
	path, _ := filepath.Abs("../../build/cache/form")
	build := exec.Command("go", "build", "-tags", "desktop", "-o", path, "./form")
	build.Env = append(build.Environ(), "CGO_ENABLED=1")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// form is a window of the program in ./form.
type form struct {
	*windowtest.Job
	id  int
	log string
}

func (f form) got() string {
	content, _ := os.ReadFile(f.log)
	return string(content)
}

// openForm returns once it has the focus. Every one opens at the same place.
func (p *parley) openForm(title, class, colour string, more ...string) form {
	path, err := formProgram()
	must(p.t, err)
	f := form{log: filepath.Join(p.t.TempDir(), "log")}
	f.Job, f.id = p.openOther(title, path, append([]string{title, class, colour, f.log}, more...)...)
	return f
}

func (p *parley) openOther(title, program string, args ...string) (*windowtest.Job, int) {
	p.desktop.Admit(p.Sandbox)
	job, err := p.Start(p.Command(program, args...))
	must(p.t, err)
	p.eventually(title+" to have the focus", func() bool { return p.desktop.FocusedTitle() == title })
	id, err := strconv.Atoi(strings.TrimSpace(p.tool("xdotool", "getactivewindow")))
	must(p.t, err)
	return job, id
}

func (p *parley) tool(program string, args ...any) string {
	var words []string
	for _, arg := range args {
		words = append(words, fmt.Sprint(arg))
	}
	output, err := p.Output(program, words...)
	must(p.t, err)
	return output
}

func (p *parley) indicated() bool {
	_, err := p.Output("xdotool", "search", "--onlyvisible", "--name", "^Parley control$")
	return err == nil
}

// desk is the computer tools in this process, on a desktop of their own.
type desk struct {
	*parley
	kit          *computer.Kit
	conversation string
	stopped      chan string
	// kept is the picture of the last card.
	kept tool.File
}

// newDesk has an accessibility bus if fields are to be told apart.
func newDesk(t *testing.T, accessible bool) *desk {
	t.Parallel()
	desktop, err := windowtest.StartDesktop()
	must(t, err)
	t.Cleanup(func() { must(t, desktop.Close()) })
	sandbox, err := windowtest.NewSandbox()
	must(t, err)
	t.Cleanup(func() { must(t, sandbox.Close()) })
	desktop.Admit(sandbox)
	d := &desk{parley: &parley{Sandbox: sandbox, t: t, desktop: desktop}, conversation: "first", stopped: make(chan string, 4)}
	if accessible {
		d.startAccessibility()
	}
	d.kit = computer.New(computer.Options{
		Paths: d.Paths(), Events: new(event.Hub), Display: desktop.Display(), Bus: "unix:path=" + filepath.Join(d.Home, "bus"),
		Stop: func(_, conversation string) { d.stopped <- conversation },
	})
	t.Cleanup(d.kit.Close)
	return d
}

// startAccessibility runs the launcher that a session's bus would start on demand.
func (p *parley) startAccessibility() {
	bus := p.startBus()
	p.Setenv("NO_AT_BRIDGE=0", "GSETTINGS_BACKEND=memory")
	service, err := os.ReadFile("/usr/share/dbus-1/services/org.a11y.Bus.service")
	must(p.t, err)
	_, command, _ := strings.Cut(string(service), "\nExec=")
	_, err = p.Start(p.Command(strings.Fields(command)[0], "--launch-immediately"))
	must(p.t, err)
	p.eventually("the accessibility bus", func() bool {
		return bus.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Err == nil
	})
}

type with = map[string]any

// examine returns a call's effect, and what a yes then does.
func (d *desk) examine(name string, arguments with) (timeline.Effect, func() (tool.Result, error), error) {
	arguments["reason"] = "To test"
	encoded, err := json.Marshal(arguments)
	must(d.t, err)
	tools, _ := d.kit.Tools(access.Account{ID: access.House})
	for _, called := range tools {
		if called.Name != "computer_"+name {
			continue
		}
		must(d.t, schema.Check(called.Schema, encoded))
		around := tool.Surroundings{Conversation: d.conversation, Keep: func(file tool.File) (timeline.File, error) {
			d.kept = file
			return timeline.File{Name: file.Name}, nil
		}}
		effect, err := called.Foresee(tool.Surround(d.t.Context(), around), encoded)
		around.Foreseen = &effect
		return effect, func() (tool.Result, error) { return called.Run(tool.Surround(d.t.Context(), around), encoded) }, err
	}
	panic("there is no tool " + name)
}

func (d *desk) ask(name string, arguments with) (timeline.Effect, func() (tool.Result, error)) {
	d.t.Helper()
	effect, run, err := d.examine(name, arguments)
	must(d.t, err)
	return effect, run
}

func (d *desk) do(name string, arguments with) (timeline.Effect, tool.Result) {
	d.t.Helper()
	effect, run := d.ask(name, arguments)
	result, err := run()
	must(d.t, err)
	return effect, result
}

func (d *desk) fails(run func() (tool.Result, error), why string) {
	d.t.Helper()
	_, err := run()
	require.ErrorContains(d.t, err, why)
}

// share is how much of a picture has a colour.
func (d *desk) share(file tool.File, rgb uint32) float64 {
	picture, _, err := image.Decode(bytes.NewReader(file.Data))
	must(d.t, err)
	size, count := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); r>>8<<16|g>>8<<8|b>>8 == rgb {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}
