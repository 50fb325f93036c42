package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// zCode keeps OpenCode's messages and parts, with its own order, rewinds and marks of who spoke.
var zCode = history.Source{ID: "zcode", Name: "ZCode", Scan: scanZCode}

func scanZCode(ctx context.Context, home history.Home, report func(history.Found)) error {
	s := newStores(ctx, report)
	paths := []string{cmp.Or(home.Env["ZCODE_SESSION_DB_PATH"], home.Path("ZCODE_SESSION_DB", ".zcode", "cli", "db", "db.sqlite"))}
	for _, variable := range []string{"ZCODE_STORAGE_DIR", "ZCODE_DATA_BASE_DIR"} {
		if root := home.Env[variable]; root != "" {
			paths = append(paths, s.glob(root, "cli/db/db.sqlite", ".zcode/cli/db/db.sqlite")...)
		}
	}
	for _, path := range paths {
		s.note(inDatabase(ctx, inHome(home, path), func(db *database) error {
			if db.has("session") {
				scanZCodeDatabase(s, db, inHome(home, path))
			}
			return nil
		}))
	}
	return s.err()
}

func scanZCodeDatabase(s *stores, db *database, path string) {
	messages, parts := sessionRows(db, "message", "1"), sessionRows(db, "part", "1")
	sessions := db.view("session", "id", "parent_id", "directory", "title", "title_source", "task_type", "revert", "time_created", "time_updated", "time_deleted")
	for session := range db.rows("SELECT * FROM " + sessions + " WHERE NOT ifnull(time_deleted, 0)") {
		id := session["id"]
		found := history.Found{
			ID: id, Folder: session["directory"], Path: path, Messages: int(messages[id].json("count").Int()),
			StartedAt: session.time("time_created"), UpdatedAt: max(session.time("time_updated"), messages[id].time("last")),
			Stamp: fmt.Sprint([]string{messages[id]["stamp"], parts[id]["stamp"], session.json("revert").Get("targetMessageID").Str}),
		}
		// A title from the first input may be of one that the user did not write.
		if from := session["title_source"]; from != "default" && (from != "first_input" || !startsWith(session["title"], "<")) {
			found.Title = session["title"]
		}
		if kind := session["task_type"]; kind == "subagent_child" || kind == "" {
			found.Parent = session["parent_id"]
		}
		s.addFrom(db, found, func(db *database, into *history.Transcript) error {
			now := db.row("SELECT revert FROM "+sessions+" WHERE id = ? AND NOT ifnull(time_deleted, 0)", id)
			if now == nil {
				return fs.ErrNotExist
			}
			readZCode(db, id, now.json("revert"), into)
			return nil
		})
	}
}

func readZCode(db *database, session string, revert gjson.Result, into *history.Transcript) {
	inOrder := func(table, owner string) string {
		return "SELECT * FROM " + db.view(table, "id", owner, "sequence", "time_created", "data") + " WHERE " + owner + " = ? ORDER BY sequence NULLS LAST, time_created, id"
	}
	partsOf, live := inOrder("part", "message_id"), zCodeBranch(revert)
	for message := range db.rows(inOrder("message", "session_id"), session) {
		data := message.json("data")
		if !live(message["id"]) || !zCodeSpoken(data) {
			continue
		}
		var parts []gjson.Result
		streamed := true
		for row := range db.rows(partsOf, message["id"]) {
			if part := row.json("data"); slices.Contains([]string{"text", "reasoning", "tool", "file"}, part.Get("type").Str) {
				parts, streamed = append(parts, part), streamed && part.Get("blockIndex").Exists()
			}
		}
		if streamed {
			slices.SortStableFunc(parts, func(a, b gjson.Result) int { return cmp.Compare(a.Get("blockIndex").Int(), b.Get("blockIndex").Int()) })
		}
		addOpenCodeMessage(into, message.time("time_created"), data.Get("role").Str, data, parts)
	}
}

func zCodeSpoken(message gjson.Result) bool {
	origin, kind := message.Get("semantics.origin").Str, message.Get("semantics.kind").Str
	if message.Get("role").Str == "assistant" {
		return kind != "timeline_event" && kind != "compact_summary"
	}
	return (origin == "" || origin == "real_user" || kind == "user_prompt") &&
		!message.Get("synthetic").Bool() && message.Get("visibility").Str != "model-only"
}

// zCodeBranch returns a function that is given each message in order, and tells whether a rewind left it.
func zCodeBranch(revert gjson.Result) func(id string) bool {
	target, list := revert.Get("targetMessageID").Str, revert.Get("keptMessageIDs")
	cut, created := revert.Get("branchCutAfterMessageID").Str, revert.Get("createdMessageID").Str
	kept := map[string]bool{}
	for _, id := range list.Array() {
		kept[id.Str] = true
	}
	before, after := true, target == ""
	return func(id string) bool {
		before, after = before && id != target, after || cut == "" && id == created
		live := after || kept[id] || before && !list.IsArray()
		after = after || id == cut
		return live
	}
}
