package windowtest

import (
	"fmt"
	"net"
	"strconv"
	"strings"
)

// Window is a running WebKitGTK program: its process, its page, and its place on the desktop.
type Window struct {
	*Job
	*Page
	desktop          *Desktop
	inspectorAddress string
}

// Open starts a program of one webview in the sandbox, and returns as soon as its page can be inspected.
func (d *Desktop) Open(s *Sandbox, program string, args ...string) (*Window, error) {
	inspector, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	d.Admit(s)
	cmd := s.Command(program, args...)
	cmd.Env = append(cmd.Env, "WEBKIT_INSPECTOR_HTTP_SERVER="+inspector)
	job, err := s.Start(cmd)
	if err != nil {
		return nil, err
	}
	window := &Window{Job: job, desktop: d, inspectorAddress: inspector}
	if err := window.Inspect(); err != nil {
		return nil, fmt.Errorf("inspect %s: %w\n%s", program, err, s.Log())
	}
	return window, nil
}

// Inspect connects to the page afresh, which is needed after its process has crashed.
func (w *Window) Inspect() (err error) {
	if w.Page != nil {
		_ = w.inspector.conn.CloseNow()
	}
	w.Page, err = inspect(w.inspectorAddress, w.Ended())
	return err
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Bounds are a window's place on the screen, as the window manager reports it.
type Bounds struct{ X, Y, Width, Height int }

// Bounds returns where the window is, or zeros while it is not on screen.
func (w *Window) Bounds() (b Bounds) {
	_, b = w.find()
	return b
}

// find returns the program's first window, which its dialogs come after.
func (w *Window) find() (id string, b Bounds) {
	listing, _ := w.desktop.tools.Output("wmctrl", "-lpG")
	for line := range strings.Lines(listing) {
		var number, workspace int
		var owner Process
		if _, err := fmt.Sscan(line, &number, &workspace, &owner, &b.X, &b.Y, &b.Width, &b.Height); err == nil && owner == w.Process() {
			return strconv.Itoa(number), b
		}
	}
	return "", Bounds{}
}

// Place asks the window manager to move and resize the window.
func (w *Window) Place(b Bounds) error {
	return w.wmctrl("-r", "-e", fmt.Sprintf("0,%d,%d,%d,%d", b.X, b.Y, b.Width, b.Height))
}

// ToggleMaximised does what the title bar's button does.
func (w *Window) ToggleMaximised() error {
	return w.wmctrl("-r", "-b", "toggle,maximized_vert,maximized_horz")
}

// PressClose does what the title bar's button does.
func (w *Window) PressClose() error { return w.wmctrl("-c") }

// Close is PressClose, and waits for the program to end.
func (w *Window) Close() error {
	if err := w.PressClose(); err != nil {
		return err
	}
	return w.Wait()
}

// Minimise does what the title bar's button does.
func (w *Window) Minimise() error { return w.desktop.xdotool("windowminimize", "--sync", w.id()) }

// Focused reports whether keys go to the window.
func (w *Window) Focused() bool {
	active, err := w.desktop.tools.Output("xdotool", "getactivewindow")
	return err == nil && strings.TrimSpace(active) == w.id()
}

// Mouse buttons, as X numbers them.
const (
	LeftButton  = 1
	RightButton = 3
)

// Click is Hover, and then a click.
func (w *Window) Click(selector string, button int) error {
	if err := w.Hover(selector); err != nil {
		return err
	}
	return w.desktop.xdotool("click", strconv.Itoa(button))
}

// Hover moves the pointer to the middle of the element, and waits for the page to see it there.
func (w *Window) Hover(selector string) error {
	element := Element(selector)
	var problem error
	if err := Eventually("the pointer to reach "+selector, func() bool {
		var middle [2]int
		problem = w.Eval(`(() => { const box = `+element+`.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2].map(n => Math.round(n * devicePixelRatio)) })()`, &middle)
		if problem == nil {
			problem = w.desktop.xdotool("mousemove", "--window", w.id(), strconv.Itoa(middle[0]), strconv.Itoa(middle[1]))
		}
		var reached bool
		return problem == nil && w.Eval(element+`.matches(":hover")`, &reached) == nil && reached
	}); err != nil {
		return fmt.Errorf("%w: %w", err, problem)
	}
	return nil
}

func (w *Window) id() string {
	id, _ := w.find()
	return id
}

func (w *Window) wmctrl(action string, args ...string) error {
	_, err := w.desktop.tools.Output("wmctrl", append([]string{"-i", action, w.id()}, args...)...)
	return err
}
