package source

import (
	"cmp"
	"context"
	"html"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var kimiCode = history.Source{ID: "kimi-code", Name: "Kimi Code", Scan: scanKimi}

func scanKimi(ctx context.Context, home history.Home, report func(history.Found)) error {
	root := home.Path("KIMI_CODE_HOME", ".kimi-code")
	paths, unlisted := glob(root, "sessions/*/*/agents/*/wire.jsonl")
	folders := map[string]string{}
	_ = eachRecord(ctx, filepath.Join(root, "session_index.jsonl"), func(entry gjson.Result) {
		folders[entry.Get("sessionId").Str] = entry.Get("workDir").Str
	})
	old, oldUnlisted := findKimiCLI(home.Path("KIMI_SHARE_DIR", ".kimi"))
	return cmp.Or(scanWith(ctx, append(paths, old.paths...), report, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
		if filepath.Base(filepath.Dir(filepath.Dir(found.Path))) != "agents" {
			return old.read(ctx, found, into)
		}
		return readKimi(ctx, found, into, folders)
	}), unlisted, oldUnlisted)
}

func readKimi(ctx context.Context, found *history.Found, into *history.Transcript, folders map[string]string) error {
	agent, dir := filepath.Base(filepath.Dir(found.Path)), filepath.Dir(filepath.Dir(filepath.Dir(found.Path)))
	state, _ := readJSON(filepath.Join(dir, "state.json"))
	r := kimiRead{chunks: chunks{into: into}, found: found, session: filepath.Base(dir)}
	found.ID, found.Folder = r.session, cmp.Or(state.Get("cwd").Str, state.Get("workDir").Str, folders[r.session])
	if agent != "main" {
		found.ID, found.Parent = r.session+"/"+agent, r.session
		if parent := state.Get("agents").Map()[agent].Get("parentAgentId").Str; parent != "" && parent != "main" {
			found.Parent += "/" + parent
		}
	} else {
		found.StartedAt, found.UpdatedAt = history.TimeOf(state.Get("createdAt")), history.TimeOf(state.Get("updatedAt"))
		if title := state.Get("title").Str; title != "New Session" {
			found.Title = kimiWords(title)
		}
	}
	var log undoing
	var first kimiPrompts
	learn := func(line []byte) {
		if kind := wordAt(line, "type"); kind == "context.undo" {
			log.undo(recordOf(line).Get("count").Int())
		} else if text, origin := first.take(kind, line); text != "" && origin != "shell_command" {
			log.begin()
		}
		log.line++
	}
	defer r.flush()
	return twice(ctx, found.Path, ifWhole(learn), log.standing, r.add)
}

// kimiPrompts takes each prompt once. Turns repeat theirs as messages, but a migrated log begins with only those.
type kimiPrompts struct {
	turns bool
	// last is the prompt of the latest message, if no reply has followed it.
	last string
}

func (p *kimiPrompts) take(kind string, line []byte) (text, origin string) {
	switch kind {
	case "turn.prompt", "turn.steer":
		record := recordOf(line)
		if text, origin = kimiPrompt(record.Get("input"), record.Get("origin")); text == p.last {
			text = ""
		}
		p.turns, p.last = true, ""
	case "context.append_message":
		if m := recordOf(line).Get("message"); m.Get("role").Str != "user" {
			p.last = ""
		} else if text, origin = kimiPrompt(m.Get("content"), m.Get("origin")); !p.turns {
			p.last = cmp.Or(text, p.last)
		} else if origin != "shell_command" {
			text = ""
		}
	case "context.append_loop_event":
		p.last = ""
	}
	return text, origin
}

func kimiPrompt(content, origin gjson.Result) (text, kind string) {
	kind, typed := origin.Get("kind").Str, origin.Get("trigger").Str == "user-slash"
	switch {
	case kind == "user", kind == "", kind == "system_trigger" && origin.Get("name").Str == "subagent":
		text = wordsOf(content, kimiWords)
	case kind == "skill_activation" && typed:
		text = "/skill:" + origin.Get("skillName").Str + " " + origin.Get("skillArgs").Str
	case kind == "plugin_command" && typed:
		text = "/" + origin.Get("pluginId").Str + ":" + origin.Get("commandName").Str + " " + origin.Get("commandArgs").Str
	case kind == "shell_command":
		text = html.UnescapeString(claudeWords(textOf(content)))
	}
	return strings.TrimSpace(text), kind
}

func kimiWords(text string) string {
	return strip(text, "system-reminder", "system", "git-context", "notification", "kimi-skill-loaded", "skill-loaded")
}

type kimiRead struct {
	chunks
	found   *history.Found
	session string
	prompts kimiPrompts
}

func (r *kimiRead) add(line []byte) {
	kind := wordAt(line, "type")
	if text, _ := r.prompts.take(kind, line); text != "" {
		r.flush()
		r.into.User(history.TimeOf(recordOf(line).Get("time")), text)
		return
	}
	switch kind {
	case "config.update":
		r.found.Folder = cmp.Or(r.found.Folder, recordOf(line).Get("cwd").Str)
		r.into.Model(wordAt(line, "modelAlias"))
	case "llm.request":
		r.flush()
		r.into.Model(wordAt(line, "model"))
	case "turn.ended":
		r.flush()
		r.into.AnsweredBy(wordAt(line, "replyModel", "model"))
	case "context.append_message":
		if record := recordOf(line); record.Get("message.role").Str != "user" {
			r.flush()
			r.message(history.TimeOf(record.Get("time")), record.Get("message"))
		}
	case "context.append_loop_event":
		record := recordOf(line)
		r.event(history.TimeOf(record.Get("time")), record.Get("event"))
	}
}

func (r *kimiRead) event(at timeline.Time, event gjson.Result) {
	kind := event.Get("type").Str
	if kind == "content.part" {
		r.part(at, event.Get("part"))
		return
	}
	switch r.flush(); kind {
	case "tool.call":
		r.into.Answer(at, event.Get("display.plan").Str)
		addCall(r.into, at, event)
	case "tool.result":
		r.result(at, event.Get("toolCallId").Str, textOf(event.Get("result.output")), event.Get("result.isError").Bool())
	}
}

func (r *kimiRead) part(at timeline.Time, part gjson.Result) {
	r.chunks.add(at, timeline.Reasoning, part.Get("think").Str)
	r.chunks.add(at, timeline.Assistant, blockText(part))
}

// message adds what is not the user's from a whole message, as Kimi CLI kept them.
func (r *kimiRead) message(at timeline.Time, m gjson.Result) {
	switch m.Get("role").Str {
	case "assistant":
		if m.Get("origin.kind").Str == "compaction_summary" {
			return
		}
		addBlocks(r.into, at, m.Get("content"))
		for _, call := range append(m.Get("toolCalls").Array(), m.Get("tool_calls").Array()...) {
			addCall(r.into, at, call)
		}
	case "tool":
		text := textOf(m.Get("content"))
		r.result(at, cmp.Or(m.Get("toolCallId").Str, m.Get("tool_call_id").Str), text, m.Get("isError").Bool() || startsWith(text, "<system>ERROR"))
	}
}

func (r *kimiRead) result(at timeline.Time, id, text string, failed bool) {
	r.into.Result(at, id, text, failed)
	if rest, spawned := strings.CutPrefix(text, "agent_id: "); spawned {
		child, _, _ := strings.Cut(rest, "\n")
		r.into.Delegated(id, r.session+"/"+strings.TrimSpace(child))
	}
}
