package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var openCode = history.Source{ID: "opencode", Name: "OpenCode", Scan: scanOpenCode}

var openCodePlaceholder = regexp.MustCompile(`^(New|Child) session - \d{4}-.*`)

func scanOpenCode(ctx context.Context, home history.Home, report func(history.Found)) error {
	s := newStores(ctx, report)
	root := filepath.Join(home.Path("XDG_DATA_HOME", ".local", "share"), "opencode")
	paths := s.glob(root, "opencode.db", "opencode-*.db")
	if chosen := home.Env["OPENCODE_DB"]; chosen != "" && chosen != ":memory:" {
		if !filepath.IsAbs(chosen) {
			chosen = filepath.Join(root, chosen)
		}
		paths = slices.Insert(paths, 0, chosen)
	}
	for _, path := range slices.Compact(paths) {
		s.note(inDatabase(ctx, path, func(db *database) error {
			scanOpenCodeDatabase(s, db, path)
			return nil
		}))
	}
	scanOpenCodeTree(s, filepath.Join(root, "storage"))
	return s.err()
}

// sessionRows sums up each session's rows in a table, since they can change while the session's own does not.
func sessionRows(db *database, table, counted string) map[string]dbRow {
	sums := map[string]dbRow{}
	if db.has(table) {
		for sum := range db.rows(`SELECT session_id, sum(` + counted + `) AS count, max(CASE WHEN ` + counted + ` THEN time_created END) AS last,
			count(*) || ' ' || total(time_updated % 1000000000) || ' ' || total(octet_length(data)) AS stamp
			FROM ` + db.view(table, "session_id", "type", "time_created", "time_updated", "data") + ` GROUP BY session_id`) {
			sums[sum["session_id"]] = sum
		}
	}
	return sums
}

func scanOpenCodeDatabase(s *stores, db *database, path string) {
	messages, parts := sessionRows(db, "message", "1"), sessionRows(db, "part", "1")
	events, blocks := sessionRows(db, "session_message", "type IN ('user', 'assistant')"), sessionRows(db, "session_part", "1")
	for _, table := range []string{"session_v2", "session"} {
		if !db.has(table) {
			continue
		}
		sessions := db.view(table, "id", "parent_id", "directory", "title", "revert", "time_created", "time_updated")
		for session := range db.rows("SELECT * FROM " + sessions) {
			id := session["id"]
			said, read := messages[id], readOpenCodeMessages
			if later := events[id]; later.json("count").Int() > 0 && (said == nil || table == "session_v2" && later.time("last") >= said.time("last")) {
				said, read = later, readOpenCodeEvents
			}
			s.addFrom(db, history.Found{
				ID: id, Parent: session["parent_id"], Title: openCodePlaceholder.ReplaceAllString(session["title"], ""),
				Folder: session["directory"], Path: path, Messages: int(said.json("count").Int()),
				StartedAt: session.time("time_created"), UpdatedAt: max(session.time("time_updated"), said.time("last")),
				Stamp: fmt.Sprint([]string{said["stamp"], parts[id]["stamp"], blocks[id]["stamp"], session.json("revert").Get("messageID").Str}),
			}, func(db *database, into *history.Transcript) error {
				now := db.row("SELECT revert FROM "+sessions+" WHERE id = ?", id)
				if now == nil {
					return fs.ErrNotExist
				}
				read(db, id, now.json("revert").Get("messageID").Str, into)
				return nil
			})
		}
	}
}

// readOpenCodeMessages reads a session of OpenCode 1, up to the message that was undone.
func readOpenCodeMessages(db *database, session, undone string, into *history.Transcript) {
	partsOf := "SELECT data FROM " + db.view("part", "id", "message_id", "time_created", "data") + " WHERE message_id = ? ORDER BY time_created, id"
	for message := range db.rows("SELECT id, time_created, data FROM message WHERE session_id = ? ORDER BY time_created, id", session) {
		if message["id"] == undone {
			return
		}
		var parts []gjson.Result
		for part := range db.rows(partsOf, message["id"]) {
			parts = append(parts, part.json("data"))
		}
		addOpenCodeMessage(into, message.time("time_created"), message.json("data").Get("role").Str, message.json("data"), parts)
	}
}

// readOpenCodeEvents is the same for OpenCode 2.
func readOpenCodeEvents(db *database, session, undone string, into *history.Transcript) {
	apart := db.has("session_part")
	for event := range db.rows("SELECT id, type, time_created, data FROM session_message WHERE session_id = ? AND type IN ('user', 'assistant') ORDER BY seq", session) {
		if event["id"] == undone {
			return
		}
		data := event.json("data")
		if event["type"] == "user" {
			text := data.Get("text").Str
			if data.Get(`files.#(mime%"image/*")`).Exists() {
				text = joined(text, imageMark)
			}
			into.User(event.time("time_created"), text)
			continue
		}
		var parts []gjson.Result
		moved := map[string]bool{}
		key := func(part gjson.Result) string {
			return part.Get("type").Str + cmp.Or(part.Get("text").Str, part.Get("id").Str)
		}
		if apart {
			for part := range db.rows("SELECT data FROM session_part WHERE message_id = ? ORDER BY ordinal", event["id"]) {
				parts, moved[key(part.json("data"))] = append(parts, part.json("data")), true
			}
		}
		// What stayed inline either repeats the rows or follows them.
		parts = append(parts, slices.DeleteFunc(data.Get("content").Array(), func(part gjson.Result) bool { return moved[key(part)] })...)
		addOpenCodeMessage(into, event.time("time_created"), event["type"], data, parts)
	}
}

func addOpenCodeMessage(into *history.Transcript, at timeline.Time, role string, message gjson.Result, parts []gjson.Result) {
	parts = slices.DeleteFunc(parts, func(part gjson.Result) bool { return part.Get("synthetic").Bool() || part.Get("ignored").Bool() })
	if role == "user" {
		into.User(at, openCodePrompt(parts))
	}
	if role != "assistant" || message.Get("summary").Type == gjson.True {
		return
	}
	into.Model(cmp.Or(message.Get("modelID").Str, message.Get("modelId").Str, message.Get("model.modelID").Str, message.Get("model.id").Str))
	for _, part := range parts {
		at = max(at, history.TimeOf(part.Get("time.start")), history.TimeOf(part.Get("time.created")), history.TimeOf(part.Get("state.time.start")))
		switch part.Get("type").Str {
		case "text":
			into.Answer(at, part.Get("text").Str)
		case "reasoning":
			into.Reasoning(at, part.Get("text").Str)
		case "tool":
			addOpenCodeCall(into, at, part)
		}
	}
}

func openCodePrompt(parts []gjson.Result) string {
	var words []string
	for _, part := range parts {
		switch kind := part.Get("type").Str; {
		case kind == "text":
			words = append(words, strip(part.Get("text").Str, "system-reminder"))
		case kind == "file" && startsWith(part.Get("mime").Str, "image/"):
			words = append(words, imageMark)
		case kind == "subtask" && part.Get("command").Str != "":
			words = append(words, "/"+part.Get("command").Str)
		}
	}
	return joined(words...)
}

func addOpenCodeCall(into *history.Transcript, at timeline.Time, part gjson.Result) {
	id, state := cmp.Or(part.Get("callID").Str, part.Get("id").Str, "call"), part.Get("state")
	tool := cmp.Or(part.Get("tool").Str, part.Get("name").Str)
	callOrPlan(into, at, id, tool, jsonOf(state.Get("input|@ugly")))
	delegates := slices.Contains([]string{"task", "subagent", "Task", "Agent"}, tool)
	ended := max(history.TimeOf(state.Get("time.end")), history.TimeOf(part.Get("time.completed")))
	switch state.Get("status").Str {
	case "completed":
		output := cmp.Or(jsonOf(state.Get("output")), textOf(state.Get("content")))
		if answer, wrapped := inside(output, "task_result"); wrapped && delegates {
			output = answer
		}
		into.Result(ended, id, output, false)
	case "error":
		into.Result(ended, id, cmp.Or(state.Get("error.message").Str, jsonOf(state.Get("error"))), true)
	}
	if delegates {
		into.Delegated(id, cmp.Or(state.Get("metadata.sessionId").Str, state.Get("metadata.sessionID").Str))
	}
}
