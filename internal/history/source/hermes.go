package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var hermes = history.Source{ID: "hermes", Name: "Hermes", Scan: scanHermes}

// hermesShown leaves out what was undone, but not what was compacted.
const hermesShown = "(ifnull(active, 1) OR ifnull(compacted, 0))"

var (
	// hermesSummary may have been put in front of a real message, or behind one.
	hermesSummary = regexp.MustCompile(`(?s)^\s*\[CONTEXT (?:COMPACTION|SUMMARY)(?:.*--- END OF CONTEXT SUMMARY[^\n]*|.*)|^\s*\[PRIOR CONTEXT[^\n]*|\[END OF PRIOR CONTEXT.*`)
	// hermesPicture is a model's description of one, and advice on how to look closer.
	hermesPicture = regexp.MustCompile(`(?s)^\s*\[The user (?:sent|attached) an image.*?\](?:\n\[If you need.*?\])?(?:\n|$)`)
	hermesSkill   = regexp.MustCompile(`^\s*\[(?:SYSTEM|IMPORTANT): The user has invoked the "([^"]*)"`)
	hermesNotes   = regexp.MustCompile(`(?s)^\s*\[(?:SYSTEM:|System:|System note:|IMPORTANT:|Note: model|Note: Some earlier|Replying to|The user sent an? (?:audio|video|document|text document|sticker|animated)|Context from the interrupted|This response was interrupted|OUT-OF-BAND USER MESSAGE).*?\](?:\n|$)`)
	hermesTrailer = regexp.MustCompile(`(?s)(?:^|\n)\[(?:Your active task list was preserved|Runtime note:|/OUT-OF-BAND USER MESSAGE).*`)
)

// hermesReports begin messages of which no part is the user's.
var hermesReports = []string{
	"[IMPORTANT: Background process ", "[SYSTEM: Background process ", "[Background process ", "[ASYNC DELEGATION",
	"You just executed tool calls but returned an empty response", "You've reached the maximum number of tool-calling iterations",
}

func scanHermes(ctx context.Context, home history.Home, report func(history.Found)) error {
	s := newStores(ctx, report)
	roots := []string{inHome(home, home.Path("HERMES_HOME", ".hermes"))}
	if home.OS == "windows" && home.Env["HERMES_HOME"] == "" {
		roots = slices.Insert(roots, 0, filepath.Join(home.Path("LOCALAPPDATA", "AppData", "Local"), "hermes"))
	}
	for _, root := range roots {
		for _, path := range s.glob(root, "state.db", "profiles/*/state.db") {
			s.note(inDatabase(ctx, path, func(db *database) error {
				if db.has("sessions") && db.has("messages") {
					scanHermesDatabase(s, db, home, path)
				}
				return nil
			}))
		}
		files := s.glob(root, "sessions/session_*.json", "sessions/*.jsonl", "profiles/*/sessions/session_*.json", "profiles/*/sessions/*.jsonl")
		files = slices.DeleteFunc(files, func(path string) bool { return s.seen[hermesID(path)] })
		s.note(scanWith(ctx, files, s.add, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
			return readHermesFile(ctx, home, found, into)
		}))
	}
	return s.err()
}

func hermesID(path string) string { return strings.TrimPrefix(stemOf(path), "session_") }

func scanHermesDatabase(s *stores, db *database, home history.Home, path string) {
	sessions := db.view("sessions", "id", "source", "model", "model_config", "parent_session_id", "started_at", "ended_at", "end_reason", "title", "cwd")
	messages := db.view("messages", "id", "session_id", "role", "content", "tool_calls", "tool_call_id", "timestamp", "reasoning", "reasoning_content",
		"active", "compacted", "_compressed_summary", "display_kind", "display_identity")
	sums := map[string]dbRow{}
	for sum := range db.rows(`SELECT session_id, sum(role IN ('user', 'assistant') AND octet_length(content) > 0) AS count, max(timestamp) AS last,
		count(*) || ' ' || max(id) || ' ' || total(octet_length(content)) AS stamp FROM ` + messages + ` WHERE ` + hermesShown + ` GROUP BY session_id`) {
		sums[sum["session_id"]] = sum
	}
	for session := range db.rows("SELECT s.*, p.ended_at AS parent_ended, p.end_reason AS parent_reason FROM " + sessions + " s LEFT JOIN " + sessions + " p ON p.id = s.parent_session_id") {
		id, model := session["id"], session["model"]
		found := history.Found{
			ID: id, Title: session["title"], Folder: inHome(home, cmp.Or(session["cwd"], session.json("model_config").Get("cwd").Str)), Path: path,
			StartedAt: session.time("started_at"), UpdatedAt: sums[id].time("last"), Messages: int(sums[id].json("count").Int()), Stamp: sums[id]["stamp"],
		}
		if hermesDelegated(session) {
			found.Parent = session["parent_session_id"]
			found.Call = db.row("SELECT tool_calls FROM "+messages+` WHERE session_id = ? AND timestamp <= CAST(? AS REAL) AND tool_calls LIKE '%"delegate_task"%' ORDER BY id DESC`,
				found.Parent, session["started_at"]).json("tool_calls").Get(`#(function.name=="delegate_task").id`).Str
		}
		s.addFrom(db, found, func(db *database, into *history.Transcript) error {
			if db.row("SELECT 1 FROM sessions WHERE id = ?", id) == nil {
				return fs.ErrNotExist
			}
			into.Model(model)
			seen := map[[sha256.Size]byte]bool{}
			for row := range db.rows("SELECT * FROM "+messages+" WHERE session_id = ? AND "+hermesShown+" ORDER BY id", id) {
				// Compaction writes the messages that it keeps once more.
				identity := sha256.Sum256(fmt.Append(nil, row["role"], row["tool_call_id"], row["tool_calls"], cmp.Or(row["display_identity"], row["timestamp"]+row["content"])))
				if !seen[identity] {
					seen[identity] = true
					addHermesMessage(into, row)
				}
			}
			return nil
		})
		// Its older files would bring back what was undone.
		s.seen[id] = s.seen[id] || sums[id] != nil
	}
}

// hermesDelegated tells a sub-agent from a branch or a continuation, which also have a parent.
func hermesDelegated(session dbRow) bool {
	config := session.json("model_config")
	if config.Get("_delegate_from").Str != "" || session["source"] == "subagent" {
		return true
	} else if config.Get("_branched_from").Str != "" || config.Get("_reset_from").Str != "" {
		return false
	}
	const handOver timeline.Time = 2000
	ended := session.time("parent_ended")
	return ended == 0 && session["parent_reason"] == "" || session.time("started_at") < ended-handOver
}

func readHermesFile(ctx context.Context, home history.Home, found *history.Found, into *history.Transcript) error {
	found.ID = hermesID(found.Path)
	add := func(message gjson.Result) {
		row := dbRow{}
		for name, value := range message.ForEach {
			row[name.Str] = jsonOf(value)
		}
		if content := message.Get("content"); content.IsArray() {
			row["content"] = textOf(content)
		}
		into.Model(row["model"])
		addHermesMessage(into, row)
	}
	if filepath.Ext(found.Path) == ".jsonl" {
		return eachRecord(ctx, found.Path, add)
	}
	session, err := readJSON(found.Path)
	if err != nil {
		return err
	}
	found.Folder = inHome(home, session.Get("model_config.cwd").Str)
	found.StartedAt, found.UpdatedAt = history.TimeOf(session.Get("session_start")), history.TimeOf(session.Get("last_updated"))
	into.Model(session.Get("model").Str)
	for _, message := range session.Get("messages").Array() {
		add(message)
	}
	return nil
}

func addHermesMessage(into *history.Transcript, row dbRow) {
	at, text := row.time("timestamp"), row["content"]
	if parts, multimodal := strings.CutPrefix(text, "\x00json:"); multimodal {
		text = textOf(gjson.Parse(parts))
	}
	if row["role"] == "tool" {
		result := gjson.Parse(text)
		into.Result(at, row["tool_call_id"], text, result.IsObject() && (result.Get("error").Str != "" || result.Get("success").Type == gjson.False))
		return
	}
	spoken := hermesSummary.ReplaceAllString(text, "")
	if kind := row["display_kind"]; spoken == text && (row.json("_compressed_summary").Bool() || kind != "" && kind != "steer" && kind != "skill_invocation") {
		spoken = ""
	}
	switch row["role"] {
	case "user":
		into.User(at, hermesPrompt(spoken))
	case "assistant":
		thought, _ := inside(spoken, "think")
		into.Reasoning(at, cmp.Or(row["reasoning"], row["reasoning_content"], thought))
		into.Answer(at, strip(spoken, "think"))
		for _, call := range row.json("tool_calls").Array() {
			if name := cmp.Or(call.Get("function.name").Str, call.Get("name").Str); name != "" {
				callOrPlan(into, at, cmp.Or(call.Get("id").Str, call.Get("call_id").Str), name, cmp.Or(jsonOf(call.Get("function.arguments")), jsonOf(call.Get("arguments"))))
			}
		}
	}
}

func hermesPrompt(text string) string {
	if skill := hermesSkill.FindStringSubmatch(text); skill != nil {
		_, typed, _ := strings.Cut(text, "alongside the skill invocation:")
		return "/" + skill[1] + " " + hermesPrompt(typed)
	}
	if picture := hermesPicture.FindStringIndex(text); picture != nil {
		return joined(imageMark, hermesPrompt(text[picture[1]:]))
	}
	for !startsWith(text, hermesReports...) && hermesNotes.MatchString(text) {
		text = text[hermesNotes.FindStringIndex(text)[1]:]
	}
	if startsWith(text, hermesReports...) {
		return ""
	}
	return strip(hermesTrailer.ReplaceAllString(text, ""), "memory-context", "hermes-runtime-context")
}
