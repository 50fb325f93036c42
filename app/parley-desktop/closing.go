package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	wails "github.com/wailsapp/wails/v2/pkg/runtime"

	"parley/internal/client"
)

const (
	// flushPatience keeps a page that hangs from holding its window open.
	flushPatience = 2 * time.Second
	flushedEvent  = "parley:flushed"
	flushScript   = `(async () => window.parleyFlush?.())().finally(() => window.runtime.EventsEmit("` + flushedEvent + `"))`
)

// hiddenBySystem is true where closing hides the whole program, and the Dock brings it
// back. Wails then asks to close only for the menu's Quit.
func (w *Window) hiddenBySystem() bool { return runtime.GOOS == "darwin" && w.form == mainForm }

// closing lets only exit through. The rest goes on elsewhere, because on Windows
// this is the main thread, and the page cannot run while it is held.
func (w *Window) closing(context.Context) (prevent bool) {
	if w.exiting.Load() {
		return false
	}
	if w.hiddenBySystem() {
		go w.quitParley()
	} else {
		go w.hideOrClose()
	}
	return true
}

func (w *Window) hideOrClose() {
	w.save()
	if !w.hide() {
		w.exit()
	}
}

// hide does nothing, and returns false, unless the tray offers a way back.
func (w *Window) hide() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.hidden = w.tray.visible(); w.hidden {
		wails.WindowHide(w.context())
	}
	return w.hidden
}

// unhide is for when the way back has gone.
func (w *Window) unhide() {
	if w.isHidden() {
		w.raise()
	}
}

func (w *Window) isHidden() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.hidden
}

func (w *Window) raise() {
	ctx := w.context()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.native.raise(ctx)
	w.hidden = false
}

// save keeps the window's place and the page's drafts.
func (w *Window) save() {
	w.Moved()
	flushed, done := context.WithTimeout(w.context(), flushPatience)
	defer done()
	defer wails.EventsOn(w.context(), flushedEvent, func(...any) { done() })()
	wails.WindowExecJS(w.context(), flushScript)
	<-flushed.Done()
}

// quitParley ends the runtime as well as the window.
func (w *Window) quitParley() {
	if len(w.currentWork().conversations) > 0 && !w.confirmQuit() {
		return
	}
	w.save()
	// Closed first, so that no last call from the page starts the runtime again.
	w.services.Close()
	_, err := client.Quit(w.folders)
	logFailure("end the runtime", err)
	w.exit()
}

func (w *Window) confirmQuit() bool {
	if !w.dialog.TryLock() {
		w.raise()
		return false
	}
	defer w.dialog.Unlock()
	w.raise()
	words := w.words()
	// Only macOS lets the buttons be named.
	yes, no := "Yes", "No"
	if runtime.GOOS == "darwin" {
		yes, no = words.quit, words.cancel
	}
	answer, err := wails.MessageDialog(w.context(), wails.MessageDialogOptions{
		Type: wails.QuestionDialog, Title: words.quit, Message: words.quitDuringWork,
		Buttons: []string{no, yes}, DefaultButton: no,
	})
	logFailure("ask before quitting", err)
	return answer == yes
}

// leaveOnSignal is needed because Wails takes a signal for a close, which may only hide the window.
func (w *Window) leaveOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	<-signals
	w.save()
	w.exit()
}

// exit closes the window at once, and leaves the runtime alone.
func (w *Window) exit() {
	if !w.exiting.Swap(true) {
		wails.Quit(w.context())
	}
}
