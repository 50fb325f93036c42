package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"parley/internal/provider"
	"parley/internal/timeline"
)

// Stand-ins for a user's message where a format needs one.
const (
	missingOpening = "(The start of the conversation is not shown.)"
	goOn           = "Continue."
)

// history returns the messages as every format wants them. The user's comes
// first, and roles alternate but after calls. Each call is legal and has a
// result, and opaque fields are the recipient's own. Reasoning and provider
// tools without them are dropped.
func (c *call) history() []Message {
	var messages []Message
	repairer := c.newCallRepairer()
	var unpaired map[string]bool
	if c.endpoint.Kind == provider.Anthropic {
		unpaired = c.unpairedServerTools()
	}
	for _, message := range c.Messages {
		var parts []Part
		acted := 0
		for _, part := range message.Parts {
			if part.Producer != c.producer || c.concedes(noReplay) || !json.Valid(part.Opaque) {
				part.Opaque = nil
			}
			switch {
			case part.Kind == Text && strings.TrimSpace(part.Text) != "":
			case part.Kind == File && part.File != nil && message.Role == User:
			case message.Role != Assistant:
				continue
			case part.Kind == ToolCall && part.Call != nil:
				part = repairer.repair(part)
			case part.Kind == Reasoning && part.Opaque != nil:
			case part.Kind == ProviderTool && c.replays(part, unpaired):
			default:
				continue
			}
			if parts = append(parts, part); part.Kind != Reasoning {
				acted = len(parts)
			}
		}
		// Reasoning that led to nothing is rejected as incomplete.
		messages = appendMessage(messages, message.Role, parts[:acted])
	}
	c.fitFiles(messages)
	if c.concedes(noTools) {
		messages = callsInWords(messages)
	}
	if len(messages) == 0 || messages[0].Role != User {
		messages = slices.Insert(messages, 0, Message{Role: User, Parts: []Part{{Kind: Text, Text: missingOpening}}})
	}
	if !c.mayEndWith(messages[len(messages)-1]) {
		messages = appendMessage(messages, User, []Part{{Kind: Text, Text: goOn}})
	}
	return messages
}

// appendMessage joins neighbours of one role, unless results stand between them.
func appendMessage(messages []Message, role Role, parts []Part) []Message {
	switch last := len(messages) - 1; {
	case len(parts) == 0:
	case last >= 0 && messages[last].Role == role && !messages[last].holds(ToolCall):
		messages[last].Parts = append(messages[last].Parts, parts...)
	default:
		messages = append(messages, Message{Role: role, Parts: parts})
	}
	return messages
}

// replays reports whether a ProviderTool part can go back.
func (c *call) replays(part Part, unpaired map[string]bool) bool {
	switch blocks := opaqueList(part.Opaque); {
	case len(blocks) == 0:
		return false
	case c.endpoint.Kind == provider.Anthropic:
		id, _, _ := serverToolHalves(part)
		return !unpaired[id] && (c.searches() || c.ToolsOff)
	case c.endpoint.Kind == provider.Gemini:
		return len(blocks) == 2 && c.searches() && c.geminiMixes() && !c.ToolsOff
	default:
		return c.endpoint.Kind == provider.OpenAI
	}
}

// mayEndWith reports whether a model goes on after a message. Most refuse their
// own words at the end, or take them for a sentence to complete.
func (c *call) mayEndWith(last Message) bool {
	paused := c.endpoint.Kind == provider.Anthropic && last.Parts[len(last.Parts)-1].Kind == ProviderTool
	return last.Role == User || last.holds(ToolCall) || paused || c.endpoint.Kind == provider.OpenAI
}

func (m Message) calls() (calls []Part) {
	for _, part := range m.Parts {
		if part.Kind == ToolCall {
			calls = append(calls, part)
		}
	}
	return calls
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
