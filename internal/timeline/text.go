package timeline

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"parley/internal/fault"
)

// MaxMessage is the most text that one message holds, in bytes.
const MaxMessage = 1 << 20

// Widths of titles, in columns; a Chinese character takes two.
const (
	shortTitle = 48
	longTitle  = 200
)

// CheckLength refuses text past MaxMessage.
func CheckLength(text string) error {
	if len(text) > MaxMessage {
		return fault.New(fault.MessageTooLong, "A message holds at most 1 MB of text. Shorten it, or send it in parts.")
	}
	return nil
}

// CheckMessage refuses a message that cannot be sent.
func CheckMessage(text string, attachments int) error {
	if attachments > MaxAttachments {
		return fault.TooMany()
	}
	if strings.TrimSpace(text) == "" && attachments == 0 {
		return fault.New(fault.EmptyMessage, "The message is empty. Type something to send.")
	}
	return CheckLength(text)
}

// ShortTitle makes a title from the start of text, and reports whether all of it fitted.
func ShortTitle(text string) (title string, whole bool) { return oneLine(text, shortTitle) }

// CleanTitle makes what a person typed fit to be a title.
func CleanTitle(text string) string {
	title, _ := oneLine(text, longTitle)
	return title
}

func oneLine(text string, columns int) (string, bool) {
	// Marks and joiners have no width, so bytes need a bound of their own.
	maxBytes := columns * 16
	var line strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if line.Len() > 0 {
			word = " " + word
		}
		wordStart := line.Len()
		for state := -1; word != ""; {
			var cluster string
			var width int
			cluster, word, width, state = uniseg.FirstGraphemeClusterInString(word, state)
			if columns -= width; columns < 0 || line.Len()+len(cluster) > maxBytes {
				cut := line.String()
				if len(cut)-wordStart < 12 && wordStart > 0 {
					cut = cut[:wordStart]
				}
				return cut + "…", false
			}
			line.WriteString(cluster)
		}
	}
	return line.String(), true
}

// Readable is false for an item that exists only to carry a provider's opaque fields.
func (i Item) Readable() bool {
	return i.Text != "" || len(i.Files) > 0 || i.Kind != Assistant && i.Kind != Reasoning
}

// Searched returns the text that search covers, which leaves out what tools gave.
func (i Item) Searched() string {
	if i.Kind == User || i.Kind == Assistant || i.Kind == Reasoning {
		return i.Text
	}
	lines := make([]string, len(i.Steps))
	for n, step := range i.Steps {
		lines[n] = step.Text
	}
	return strings.Join(lines, "\n")
}
