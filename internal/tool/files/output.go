package files

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"parley/internal/workspace/program"
)

const (
	// Together, the start and the end of the output fit what a model is given of a result.
	keptStart = 16 << 10
	keptEnd   = 44 << 10
	maxLive   = 1 << 20
)

var terminalCodes = regexp.MustCompile("\x1b\\[[0-?]*[ -/]*[@-~]|\x1b\\][^\a\x1b]*(\a|\x1b\\\\)|\x00")

// output shows what a command prints, and keeps its start and end.
type output struct {
	show func(string)
	// partial is the beginning of a character that is yet to be shown.
	partial []byte
	start   []byte
	end     program.Tail
}

func newOutput(show func(string)) *output {
	return &output{show: show, end: program.Tail{Size: keptEnd}}
}

func (o *output) Write(p []byte) (int, error) {
	if o.end.Written <= maxLive {
		o.showWhole(p)
		if o.end.Written+max(0, len(o.start)+len(p)-keptStart) > maxLive {
			o.show("\n…\n")
		}
	}
	room := min(len(p), keptStart-len(o.start))
	o.start = append(o.start, p[:room]...)
	_, err := o.end.Write(p[room:])
	return len(p), err
}

func (o *output) showWhole(p []byte) {
	pending := append(o.partial, p...)
	whole := len(pending)
	for at := whole - 1; at >= max(0, len(pending)-utf8.UTFMax); at-- {
		if utf8.RuneStart(pending[at]) {
			if !utf8.FullRune(pending[at:]) {
				whole = at
			}
			break
		}
	}
	if o.partial = pending[whole:]; whole > 0 {
		o.show(readable(string(pending[:whole])))
	}
}

// text returns what was kept, with a note on a line of its own.
func (o *output) text(note string) string {
	var gap string
	if dropped := o.end.Written - keptEnd; dropped > 0 {
		gap = fmt.Sprintf("\n[%d bytes are left out. To see all, send the output to a file.]\n", dropped)
	}
	text := readable(string(o.start) + gap + string(o.end.Bytes()))
	if note != "" && text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + note
}

func readable(text string) string {
	return terminalCodes.ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), "")
}
