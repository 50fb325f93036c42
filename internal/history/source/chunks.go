package source

import (
	"strings"

	"parley/internal/history"
	"parley/internal/timeline"
)

// chunks joins the pieces of a text that was stored as it streamed.
type chunks struct {
	into *history.Transcript
	kind timeline.Kind
	at   timeline.Time
	text strings.Builder
}

func (c *chunks) add(at timeline.Time, kind timeline.Kind, piece string) {
	if piece == "" {
		return
	}
	if kind != c.kind {
		c.flush()
		c.kind, c.at = kind, at
	}
	c.text.WriteString(piece)
}

// flush ends the text. It must come before anything else is added to the transcript.
func (c *chunks) flush() {
	switch c.kind {
	case timeline.Reasoning:
		c.into.Reasoning(c.at, c.text.String())
	case timeline.Assistant:
		c.into.Answer(c.at, c.text.String())
	}
	c.drop()
}

func (c *chunks) drop() {
	c.kind = ""
	c.text.Reset()
}
