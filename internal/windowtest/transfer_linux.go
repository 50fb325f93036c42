package windowtest

import (
	"errors"
	"strconv"
	"strings"
)

// OfferFiles starts the filesource program with files, and returns the way to end it.
func (d *Desktop) OfferFiles(program string, paths ...string) (end func() error, err error) {
	before := len(d.Windows())
	cmd := d.tools.Command(program, paths...)
	job, err := d.tools.Start(cmd)
	if err != nil {
		return nil, err
	}
	end = func() error {
		err := cmd.Process.Kill()
		<-job.Ended()
		return errors.Join(err, Eventually("the source to close", func() bool { return len(d.Windows()) == before }))
	}
	return end, Eventually("the source of the files", func() bool { return len(d.Windows()) > before })
}

// DragIn drags the offered files over the window until the page holds an element that matches the selector.
func (w *Window) DragIn(selector string) error {
	if err := w.desktop.xdotool("mousemove", "20", "20", "sleep", "0.2", "mousedown", "1"); err != nil {
		return err
	}
	step := 0
	return Eventually("the page to see the drag", func() (seen bool) {
		step++
		_ = w.desktop.xdotool("mousemove", "--window", w.id(), strconv.Itoa(500+step%2*20), "300")
		return w.Eval("Boolean("+Element(selector)+")", &seen) == nil && seen && step > 2
	})
}

// Drop lets go of a drag.
func (d *Desktop) Drop() error { return d.xdotool("mouseup", "1") }

// CopyFile puts a file's bytes on the clipboard, as a screenshot tool does.
func (d *Desktop) CopyFile(path, mediaType string) error {
	if _, err := d.tools.Start(d.tools.Command("xclip", "-quiet", "-selection", "clipboard", "-target", mediaType, path)); err != nil {
		return err
	}
	return Eventually("the clipboard", func() bool {
		targets, _ := d.tools.Output("xclip", "-out", "-selection", "clipboard", "-target", "TARGETS")
		return strings.Contains(targets, mediaType)
	})
}
