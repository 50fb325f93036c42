//go:build linux && windowtest

package windowtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/build/icon"
	"parley/internal/provider/providertest"
	"parley/internal/windowtest"
)

const readyChip = `[data-attachment="ready"]`

// setUpReader connects a model that says how many pictures it got, and repeats the rest.
func setUpReader(t *testing.T) *parley {
	return setUpWith(t, func(e *providertest.Exchange) {
		last := e.Request.Messages[len(e.Request.Messages)-1]
		e.Text(fmt.Sprintf("%d pictures. %s", len(last.Images), strings.NewReplacer("<", "", "[", "").Replace(last.Content)))
		e.Finish()
	})
}

func (p *parley) file(name string, data []byte) string {
	path := filepath.Join(p.WorkDir(), name)
	must(p.t, os.WriteFile(path, data, 0o600))
	return path
}

func (p *parley) offer(paths ...string) (end func() error) {
	end, err := p.desktop.OfferFiles(program(p.t, "../cache/filesource"), paths...)
	must(p.t, err)
	return end
}

func readyChips(count int) string {
	return fmt.Sprintf("document.querySelectorAll(%s).length === %d", windowtest.Quote(readyChip), count)
}

func TestDroppedFilesReachTheModel(t *testing.T) {
	p := setUpReader(t)
	window := p.open()
	p.write(window, "Look")
	p.offer(p.file("會議 #1.txt", []byte("the minutes")), p.file("logo.png", icon.PNG), p.WorkDir())
	must(t, window.DragIn("[data-drop-hint]"))
	must(t, p.desktop.Drop())
	must(t, window.Await(readyChips(2)+" && "+windowtest.Element(readyChip+" img")+".naturalWidth > 0"))
	must(t, window.Await(shows(`[role="alert"]`, filepath.Base(p.WorkDir())+" could not be read")))
	must(t, window.Await(composerHolds("Look")+" && !"+windowtest.Element("[data-drop-hint]")))

	must(t, window.Click(composer, windowtest.LeftButton))
	must(t, p.desktop.Press("Return"))
	must(t, window.Await(shows(reply, "1 pictures.")+" && "+shows(reply, "會議 #1.txt")+" && "+shows(reply, "the minutes")))
}

func TestPasteTakesAScreenshotAndCopiedFilesAndLeavesTextAlone(t *testing.T) {
	p := setUpReader(t)
	window := p.open()
	must(t, p.desktop.CopyFile(p.file("shot", icon.PNG), "image/png"))
	must(t, p.desktop.Press("ctrl+v"))
	must(t, window.Await(readyChips(1)+" && "+shows(readyChip, ".png")))

	p.offer(p.file("a.txt", []byte("one")), p.file("b.txt", []byte("two")))
	must(t, p.desktop.Press("ctrl+v"))
	must(t, window.Await(readyChips(3)+" && "+composerHolds("")))

	must(t, p.desktop.CopyFile(p.file("words", []byte("just words")), "UTF8_STRING"))
	p.eventually("the text to be copied", func() bool { return p.desktop.Clipboard() == "just words" })
	must(t, p.desktop.Press("ctrl+v"))
	must(t, window.Await(readyChips(3)+" && "+composerHolds("just words")))

	long := strings.Repeat("A line of a long log.\n", 5000) + "End"
	must(t, p.desktop.CopyFile(p.file("log", []byte(long)), "UTF8_STRING"))
	p.eventually("the log to be copied", func() bool { return p.desktop.Clipboard() == long })
	must(t, p.desktop.Press("ctrl+v"))
	must(t, window.Await(readyChips(4)+" && "+composerHolds("just words")))
}

func TestOpenWithAttachesToANewConversation(t *testing.T) {
	p := setUpReader(t)
	window := p.open(p.file("first.txt", []byte("one")))
	must(t, window.Await(shows(readyChip, "first.txt")))
	p.send(window, "Hello")
	must(t, window.Await(shows(`[data-status="completed"]`, "one")))

	p.file("second.txt", []byte("two"))
	p.run("second.txt")
	must(t, window.Await(readyChips(1)+" && "+shows(readyChip, "second.txt")+" && !"+windowtest.Element(reply)))
}

func TestThePaperclipOpensTheSystemsDialogAndAFileIsSavedAgain(t *testing.T) {
	p := setUpReader(t)
	window := p.open()
	chosen := p.file("logo.png", icon.PNG)
	// Pasted, because the dialog completes a path while it is typed.
	must(t, p.desktop.CopyFile(p.file("path", []byte(chosen)), "UTF8_STRING"))
	must(t, window.Click(`[aria-label="Attach files"]`, windowtest.LeftButton))
	p.awaitDialog(window)
	must(t, p.desktop.Press("ctrl+l"))
	must(t, p.desktop.Press("ctrl+v"))
	p.eventually("the dialog to be accepted", func() bool {
		if len(p.desktop.Windows()) == 2 {
			must(t, p.desktop.Press("alt+o"))
		}
		return value[bool](t, window, readyChips(1))
	})

	must(t, os.Remove(chosen))
	must(t, window.Click(readyChip+" button", windowtest.LeftButton))
	must(t, window.Await(windowtest.Element(`[role="dialog"] img`)+".naturalWidth === 256"))
	must(t, window.Click(`[role="dialog"] .ml-auto`, windowtest.LeftButton))
	p.awaitDialog(window)
	p.acceptDialog(fileHolds(chosen, string(icon.PNG)))
}
