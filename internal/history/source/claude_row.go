package source

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

// claudeRow is what matters in one line of Claude Code's. Its strings are parts of the line, still escaped.
type claudeRow struct {
	kind, uuid, session, cwd, time string
	// parent is empty for a row that begins a chain, which root tells from one that does not say.
	parent          string
	root, sidechain bool
	// injected is set by any of the flags for a user row that the user did not write.
	injected bool
	// queued marks a prompt that was typed while the agent worked.
	queued bool
	// title is that of a title row, and leaf the row that a summary describes.
	title, leaf  string
	model, agent string
	blocks       []claudeBlock
}

type claudeBlock struct {
	kind, text, id, name string
	// raw is the JSON of a call's input or a result's content.
	raw    string
	failed bool
}

// parse reads a line, and tells whether it is whole.
func (r *claudeRow) parse(line []byte) bool {
	*r = claudeRow{blocks: r.blocks[:0]}
	s := skim(line)
	if !s.enter('{') {
		return false
	}
	for s.more() {
		switch s.word() {
		case "type":
			r.kind = s.word()
		case "uuid":
			r.uuid = s.word()
		case "parentUuid":
			r.parent = s.word()
			r.root = r.parent == ""
		case "sessionId":
			r.session = s.word()
		case "cwd":
			r.cwd = s.word()
		case "timestamp":
			r.time = s.word()
		case "isSidechain":
			r.sidechain = s.flag()
		case "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly":
			r.injected = s.flag() || r.injected
		case "promptSource":
			r.injected = s.word() == "system" || r.injected
		case "origin":
			r.parseOrigin(&s)
		case "customTitle", "aiTitle", "summary":
			r.title = s.word()
		case "leafUuid":
			r.leaf = s.word()
		case "message":
			r.parseMessage(&s)
		case "attachment":
			r.parseAttachment(&s)
		case "toolUseResult":
			r.agent = s.member("agentId")
		default:
			s.value()
		}
	}
	// A torn line with the next one run into it can have more after its end.
	return !s.bad && s.rest == ""
}

func (r *claudeRow) parseOrigin(s *skimmer) {
	switch s.member("kind") {
	case "", "human", "user", "cli":
	case "coordinator":
		r.injected = r.injected || !r.sidechain
	default:
		r.injected = true
	}
}

func (r *claudeRow) parseMessage(s *skimmer) {
	for inside := s.enter('{'); inside && s.more(); {
		switch s.word() {
		case "model":
			r.model = s.word()
		case "content":
			r.blocks = appendClaudeBlocks(r.blocks, s)
		default:
			s.value()
		}
	}
}

func (r *claudeRow) parseAttachment(s *skimmer) {
	for inside := s.enter('{'); inside && s.more(); {
		switch s.word() {
		case "type":
			r.queued = s.word() == "queued_command"
		case "prompt":
			r.blocks = appendClaudeBlocks(r.blocks, s)
		case "commandMode":
			r.injected = cmp.Or(s.word(), "prompt") != "prompt" || r.injected
		case "isMeta":
			r.injected = s.flag() || r.injected
		case "origin":
			r.parseOrigin(s)
		default:
			s.value()
		}
	}
}

func appendClaudeBlocks(blocks []claudeBlock, s *skimmer) []claudeBlock {
	if s.peek() == '"' {
		return append(blocks, claudeBlock{kind: "text", text: s.word()})
	}
	for list := s.enter('['); list && s.more(); {
		var b claudeBlock
		for inside := s.enter('{'); inside && s.more(); {
			switch s.word() {
			case "type":
				b.kind = s.word()
			case "text", "thinking":
				b.text = s.word()
			case "id", "tool_use_id":
				b.id = s.word()
			case "name":
				b.name = s.word()
			case "input", "content":
				b.raw = s.value()
			case "is_error":
				b.failed = s.flag()
			default:
				s.value()
			}
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func (r *claudeRow) at() timeline.Time {
	return history.TimeOf(gjson.Result{Type: gjson.String, Str: r.time})
}

func (r *claudeRow) isResult() bool { return len(r.blocks) > 0 && r.blocks[0].kind == "tool_result" }

// beginsThread tells the first row of a sub-agent that the oldest versions wrote among its parent's rows.
func (r *claudeRow) beginsThread(prompted bool) bool {
	return prompted && r.sidechain && r.root && r.kind == "user"
}

// isReply is false for a message that the client made up, such as an error's.
func (r *claudeRow) isReply() bool { return r.kind == "assistant" && r.model != "<synthetic>" }

// prompt returns the user's own words in the row, if it has any.
func (r *claudeRow) prompt() string {
	if r.injected || r.kind != "user" && !r.queued {
		return ""
	}
	return claudeText(r.blocks, claudeWords)
}

func claudeText(blocks []claudeBlock, clean func(string) string) string {
	var parts []string
	for _, b := range blocks {
		switch b.kind {
		case "text":
			parts = append(parts, clean(unescape(b.text)))
		case "image":
			parts = append(parts, imageMark)
		}
	}
	return joined(parts...)
}

// result returns the text of a tool's result, less the reminders that were added for the model.
func (b claudeBlock) result() string {
	var one [1]claudeBlock
	return claudeText(appendClaudeBlocks(one[:0], &skimmer{rest: b.raw}), func(text string) string {
		if strings.HasSuffix(strings.TrimRight(text, "\n"), "</system-reminder>") {
			if at := strings.LastIndex(text, "<system-reminder>"); at > 0 {
				return strings.TrimRight(text[:at], "\n")
			}
		}
		return text
	})
}

// claudeTags wrap what Claude Code, and the agents modelled on it, add to a prompt.
var claudeTags = []string{
	"system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics", "task-notification", "bash-notification", "teammate-message",
	"local-command-caveat", "local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr", "bash-input",
	"user-prompt-submit-hook", "session-start-hook", "post-tool-use-hook", "fork-boilerplate", "skill-format",
	"command-message", "command-name", "command-args", "command-contents",
}

// claudeWords returns what the user typed, with a command put back as it was typed.
func claudeWords(text string) string {
	if startsWith(text, "This session is being continued from a previous conversation", "[Request interrupted by user", "Stop hook feedback:",
		"Caveat: The messages below were generated by the user", "Base directory for this skill:") {
		return ""
	}
	var command string
	if startsWith(text, "<") {
		if name, found := inside(text, "command-name"); found {
			arguments, _ := inside(text, "command-args")
			command = strings.TrimSpace("/" + strings.TrimPrefix(name, "/") + " " + arguments)
		} else if line, found := inside(text, "bash-input"); found {
			command = "!" + line
		} else if startsWith(text, "<tick>") {
			text = strip(text, "tick")
		} else if note, found := inside(text, "user-memory-input"); found {
			return "# " + note
		}
	}
	return joined(command, strip(text, claudeTags...))
}
