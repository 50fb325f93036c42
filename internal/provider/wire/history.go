package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"parley/internal/timeline"
)

// history returns the messages as every format wants them: roles alternate,
// each message has text, and opaque fields are the recipient's own. Reasoning
// without them is dropped, and so are tool calls, which no server takes
// without their results.
func (c *call) history() []Message {
	var messages []Message
	for _, message := range c.Messages {
		var parts []Part
		spoken := 0
		for _, part := range message.Parts {
			if part.Producer != c.producer || c.concedes(noReplay) || !json.Valid(part.Opaque) {
				part.Opaque = nil
			}
			switch {
			case part.Kind == Text && strings.TrimSpace(part.Text) != "":
				parts = append(parts, part)
				spoken = len(parts)
			case part.Kind == Reasoning && part.Opaque != nil && message.Role == Assistant:
				parts = append(parts, part)
			}
		}
		// Reasoning that led to no text is rejected as incomplete.
		parts = parts[:spoken]
		switch last := len(messages) - 1; {
		case len(parts) == 0:
		case last >= 0 && messages[last].Role == message.Role:
			messages[last].Parts = append(messages[last].Parts, parts...)
		default:
			messages = append(messages, Message{Role: message.Role, Parts: parts})
		}
	}
	return messages
}

// text joins a message's text parts.
func (m Message) text() string {
	var texts []string
	for _, part := range m.Parts {
		if part.Kind == Text {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// cacheKey returns a key of the length that OpenAI allows, or "" for no caching.
func (c *call) cacheKey() string {
	if c.concedes(noCache) {
		return ""
	}
	if len(c.CacheKey) > 64 {
		sum := sha256.Sum256([]byte(c.CacheKey))
		return hex.EncodeToString(sum[:])
	}
	return c.CacheKey
}

// Levels of reasoning effort.
const (
	effortNone    = "none"
	effortMinimal = "minimal"
	effortLow     = "low"
	effortHigh    = "high"
)

// steersDepth reports whether the request may say how hard to think.
func (c *call) steersDepth() bool { return !c.Model.NeverReasons && !c.concedes(noDepth) }

func (c *call) deep() bool { return c.Depth == timeline.Deep && c.steersDepth() }

// effort returns the level to ask for, or "" to leave it to the model. Fast is
// the first of the preferred levels that the model lists, else its weakest.
func (c *call) effort(fast ...string) string {
	levels := c.Model.Efforts
	switch {
	case !c.steersDepth():
		return ""
	case c.deep() && (len(levels) == 0 || slices.Contains(levels, effortHigh)):
		return effortHigh
	case c.deep():
		return levels[len(levels)-1]
	}
	for _, level := range slices.Concat(fast, levels) {
		switchesOff := level == effortNone || level == effortMinimal
		if slices.Contains(levels, level) && (!switchesOff || !c.concedes(noSwitchingOff)) {
			return level
		}
	}
	return ""
}
