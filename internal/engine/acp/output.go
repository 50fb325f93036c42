package acp

import (
	"cmp"
	"strings"

	"parley/internal/timeline"
)

// takeOutput takes from an update what the call has given: pieces that add to its output, or content that replaces it.
func (t *turn) takeOutput(c *call, u loose) {
	before := c.output.Len()
	var parts []string
	for _, entry := range u.Get("content").Array() {
		if text := textOf(entry.Get("content")); text != "" {
			parts = append(parts, text)
		} else if c.ended() && !c.state.Over() {
			if file, ok := t.keep(entry.Get("content")); ok {
				c.files = append(c.files, file)
			}
		}
	}
	raw := u.Get("rawOutput")
	text := strings.Join(parts, "\n")
	if text == "" && before == 0 {
		text = cmp.Or(raw.Str, raw.Get("output").Str, raw.Get("formatted_output").Str, raw.Get("error").Str)
	}
	piece := cmp.Or(u.Get("_meta.terminal_output.data").Str, u.Get("_meta.terminal_output_delta.data").Str)
	switch {
	case piece != "":
		c.streams = true
		c.output.WriteString(piece)
	case text == "" || c.streams:
	case c.status == "pending" || c.status == "" || !u.Get("sessionUpdate").Exists():
		c.note = text
	default:
		c.output.Reset()
		c.output.WriteString(text)
	}
	t.bytes.Add(int64(c.output.Len() - before))

	reported := piece != "" || c.output.Len() != before || u.Get("_meta.terminal_info").Exists() || u.Get("_meta.terminal_exit").Exists()
	for _, path := range []string{"_meta.terminal_exit.exit_code", "rawOutput.metadata.exit", "rawOutput.exitCode", "rawOutput.exit_code"} {
		if exit := u.Get(path); exit.Exists() && exit.Value() != nil {
			c.effect.Exit, reported = new(int(exit.Int())), true
		}
	}
	if reported && c.effect.Kind == timeline.Executes {
		c.effect.Events++
	}
}
