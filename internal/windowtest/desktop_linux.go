package windowtest

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// The size of a Desktop's one screen.
const (
	ScreenWidth  = 1600
	ScreenHeight = 1000
)

// Desktop is a virtual X screen with a window manager. Its processes are in
// a sandbox of their own, so they never count towards a program's.
type Desktop struct {
	tools   *Sandbox
	display string
}

// StartDesktop returns once windows can be managed. The desktop must be closed.
func StartDesktop() (*Desktop, error) {
	tools, err := NewSandbox()
	if err != nil {
		return nil, err
	}
	d := &Desktop{tools: tools}
	// A display number may be taken.
	for range 5 {
		if err = d.startServer(); err == nil {
			err = d.startWindowManager()
			break
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start a virtual desktop: %w\n%s", err, tools.Log()), d.Close())
	}
	return d, nil
}

// startServer listens on an abstract socket only. In a network namespace, a
// socket file could replace that of a display which the server cannot see.
func (d *Desktop) startServer() error {
	ready, readyWriter, err := os.Pipe()
	if err != nil {
		return err
	}
	defer ready.Close()
	d.display = fmt.Sprintf(":%d", 1000+rand.IntN(9000))
	server := d.tools.Command("Xvfb", d.display, "-displayfd", "3", "-nolisten", "tcp", "-nolisten", "unix", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", ScreenWidth, ScreenHeight))
	server.ExtraFiles = []*os.File{readyWriter}
	_, err = d.tools.Start(server)
	if err = errors.Join(err, readyWriter.Close()); err != nil {
		return err
	}
	_, err = bufio.NewReader(ready).ReadString('\n')
	return err
}

func (d *Desktop) startWindowManager() error {
	d.Admit(d.tools)
	started := filepath.Join(d.tools.Home, "started")
	if _, err := d.tools.Start(d.tools.Command("openbox", "--sm-disable", "--startup", "touch "+strconv.Quote(started))); err != nil {
		return err
	}
	return Eventually("the window manager", func() bool {
		_, err := os.Stat(started)
		return err == nil
	})
}

// Close ends the desktop.
func (d *Desktop) Close() error { return d.tools.Close() }

// Admit makes the sandbox's programs open their windows here.
func (d *Desktop) Admit(s *Sandbox) { s.Setenv("DISPLAY=" + d.display) }

// Type types ASCII text into the focused window.
func (d *Desktop) Type(text string) error { return d.xdotool("type", "--", text) }

// TypeSlowly is Type with a gap from each key to the next.
func (d *Desktop) TypeSlowly(text string, gap time.Duration) error {
	// The gap that xdotool's own --delay leaves is not the one asked for.
	var chain []string
	for _, character := range text {
		chain = append(chain, "key", "--delay", "0", fmt.Sprintf("%#x", character), "sleep", fmt.Sprint(gap.Seconds()))
	}
	return d.xdotool("sleep", append([]string{"0"}, chain...)...)
}

// WheelDown turns the wheel where the pointer is, with a gap from each notch to the next.
func (d *Desktop) WheelDown(notches int, gap time.Duration) error {
	const button = "5"
	return d.xdotool("click", "--repeat", strconv.Itoa(notches), "--delay", strconv.FormatInt(gap.Milliseconds(), 10), button)
}

// Press presses keys in turn, named as xdotool names them: "ctrl+v", "Return".
func (d *Desktop) Press(keys ...string) error { return d.xdotool("key", keys...) }

// ClickAt clicks the left button at a place on the screen.
func (d *Desktop) ClickAt(x, y int) error {
	return d.xdotool("mousemove", strconv.Itoa(x), strconv.Itoa(y), "click", strconv.Itoa(LeftButton))
}

// FocusedTitle returns the title of the window that keys go to, or nothing.
func (d *Desktop) FocusedTitle() string {
	title, _ := d.tools.Output("xdotool", "getactivewindow", "getwindowname")
	return strings.TrimSpace(title)
}

// Clipboard returns the text on the clipboard, or nothing.
func (d *Desktop) Clipboard() string {
	text, _ := d.tools.Output("xclip", "-out", "-selection", "clipboard")
	return text
}

// MenuIsOpen reports whether a window shows that is not managed, as a pop-up menu is not.
func (d *Desktop) MenuIsOpen() bool {
	visible, _ := d.tools.Output("xdotool", "search", "--onlyvisible", "--class", ".")
	return len(strings.Fields(visible)) > len(d.Windows())
}

// Windows returns the X ids of the managed windows.
func (d *Desktop) Windows() []string {
	listing, _ := d.tools.Output("wmctrl", "-l")
	var ids []string
	for line := range strings.Lines(listing) {
		if id, err := strconv.ParseUint(strings.Fields(line)[0], 0, 32); err == nil {
			ids = append(ids, strconv.FormatUint(id, 10))
		}
	}
	return ids
}

func (d *Desktop) xdotool(action string, args ...string) error {
	_, err := d.tools.Output("xdotool", append([]string{action}, args...)...)
	return err
}
