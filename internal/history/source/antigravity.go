package source

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/timeline"
)

var antigravity = history.Source{ID: "antigravity", Name: "Google Antigravity", Scan: scanAntigravity}

var (
	antigravityModel = regexp.MustCompile("(?m)`Model Selection` from .+? to (.+?)\\.(?: |$)")
	antigravityTitle = regexp.MustCompile(`\btitle:\s*("(?:[^"\\]|\\.)*")`)
)

func scanAntigravity(ctx context.Context, home history.Home, report func(history.Found)) error {
	s := newStores(ctx, report)
	var roots []*antigravityRoot
	for _, dir := range s.glob(inHome(home, home.Path("GEMINI_HOME", ".gemini")), "antigravity*") {
		roots = append(roots, openAntigravity(s, dir))
	}
	// The plain transcript has its long fields cut.
	for _, pattern := range []string{"brain/*/.system_generated/logs/transcript_full.jsonl", "conversations/*.db", "brain/*/.system_generated/logs/transcript.jsonl"} {
		for _, root := range roots {
			paths := slices.DeleteFunc(s.glob(root.dir, pattern), func(path string) bool { return s.seen[antigravityID(path)] })
			s.note(scanWith(ctx, paths, s.add, root.read))
		}
	}
	for _, root := range roots {
		for _, path := range s.glob(root.dir, "conversations/*.pb") {
			if info, err := os.Stat(path); err == nil && info.Size() > 0 {
				at := timeline.Time(info.ModTime().UnixMilli())
				problem := fault.New(fault.HistoryEncrypted, "Its program has encrypted it, so it cannot be imported. It can still be read there.")
				found := history.Found{Path: path, StartedAt: at, UpdatedAt: at, Stamp: history.StampOf(info), Problem: problem}
				found.Read = func(context.Context, *history.Transcript) error { return problem }
				root.describe(&found)
				found.Title = titleOf(found.Title, filepath.Base(path))
				s.add(found)
			}
		}
	}
	return s.err()
}

func antigravityID(path string) string {
	if filepath.Ext(path) == ".jsonl" {
		return filepath.Base(filepath.Join(path, "..", "..", ".."))
	}
	return stemOf(path)
}

// antigravityRoot is the folder of the editor, the command line or the ACP server, and what its indexes say of each conversation.
type antigravityRoot struct {
	dir       string
	summaries map[string]dbRow
	folders   map[string]string
}

func openAntigravity(s *stores, dir string) *antigravityRoot {
	root := &antigravityRoot{dir: dir, summaries: map[string]dbRow{}, folders: map[string]string{}}
	// Without its indexes a conversation lacks only its title and folder.
	_ = inDatabase(s.ctx, filepath.Join(dir, "conversation_summaries.db"), func(db *database) error {
		for row := range db.rows("SELECT * FROM " + db.view("conversation_summaries", "conversation_id", "title", "workspace_uris", "parent_conversation_id")) {
			root.summaries[row["conversation_id"]] = row
		}
		return nil
	})
	last, _ := readJSON(filepath.Join(dir, "cache", "last_conversations.json"))
	for folder, id := range last.ForEach {
		root.folders[id.Str] = folder.Str
	}
	_ = eachRecord(s.ctx, filepath.Join(dir, "history.jsonl"), func(prompt gjson.Result) {
		if folder := prompt.Get("workspace").Str; folder != "" {
			root.folders[strings.Clone(prompt.Get("conversationId").Str)] = strings.Clone(folder)
		}
	})
	return root
}

func (root *antigravityRoot) describe(found *history.Found) {
	found.ID = antigravityID(found.Path)
	summary := root.summaries[found.ID]
	meta, _ := readJSON(filepath.Join(root.dir, "conversations", found.ID+".meta"))
	found.Folder = cmp.Or(meta.Get("cwd").Str, folderOfURI(summary.json("workspace_uris").Get("0").Str), root.folders[found.ID])
	found.Parent = summary["parent_conversation_id"]
	annotations, _ := readFile(filepath.Join(root.dir, "annotations", found.ID+".pbtxt"))
	if title := antigravityTitle.FindStringSubmatch(annotations); title != nil {
		found.Title, _ = strconv.Unquote(strings.ReplaceAll(title[1], `\'`, "'"))
	}
	found.Title = cmp.Or(found.Title, antigravityPrompt(summary["title"]))
}

func (root *antigravityRoot) read(ctx context.Context, found *history.Found, into *history.Transcript) error {
	root.describe(found)
	if filepath.Ext(found.Path) == ".jsonl" {
		return readAntigravityTranscript(ctx, found.Path, into)
	}
	return inDatabase(ctx, found.Path, func(db *database) error {
		if db.has("steps") {
			found.Stamp = db.row("SELECT count(*) || ' ' || total(octet_length(step_payload)) AS stamp FROM steps")["stamp"]
			steps := antigravitySteps{into: into, announced: map[string]bool{}}
			for row := range db.rows("SELECT step_payload FROM steps ORDER BY idx") {
				steps.add(proto(row["step_payload"]))
			}
		}
		return nil
	})
}

func antigravityPrompt(text string) string {
	if typed, found := inside(text, "USER_REQUEST"); found {
		return typed
	}
	return strip(text, "ADDITIONAL_METADATA", "USER_SETTINGS_CHANGE", "SYSTEM_MESSAGE")
}

func readAntigravityTranscript(ctx context.Context, path string, into *history.Transcript) error {
	// Calls have no ids, and their results follow them in order.
	var pending []string
	count := 0
	call := func(at timeline.Time, tool, arguments string) {
		count++
		pending = append(pending, fmt.Sprint("call-", count))
		into.Call(at, pending[len(pending)-1], tool, arguments)
	}
	return eachRecord(ctx, path, func(row gjson.Result) {
		at, text, kind := history.TimeOf(row.Get("created_at")), row.Get("content").Str, row.Get("type").Str
		switch from := row.Get("source").Str; {
		case from == "USER_EXPLICIT" && kind == "USER_INPUT":
			pending = nil
			into.User(at, antigravityPrompt(text))
			settings, _ := inside(text, "USER_SETTINGS_CHANGE")
			if model := antigravityModel.FindStringSubmatch(settings); model != nil {
				into.Model(model[1])
			}
		case kind == "PLANNER_RESPONSE":
			pending = nil
			into.Reasoning(at, row.Get("thinking").Str)
			into.Answer(at, text)
			for _, use := range row.Get("tool_calls").Array() {
				call(at, use.Get("name").Str, antigravityArguments(use.Get("args"), stemOf(path) == "transcript"))
			}
		case from == "MODEL":
			if len(pending) == 0 {
				call(at, strings.ToLower(kind), "")
			}
			into.Result(at, pending[0], text, row.Get("status").Str == "ERROR")
			pending = pending[1:]
		}
	})
}

func antigravityArguments(given gjson.Result, quotedTwice bool) string {
	if !quotedTwice || !given.IsObject() {
		return jsonOf(given)
	}
	arguments := map[string]any{}
	for name, value := range given.ForEach {
		if value.Type == gjson.String && gjson.Valid(value.Str) {
			value = gjson.Parse(value.Str)
		}
		arguments[name.Str] = json.RawMessage(value.Raw)
	}
	return objectJSON(arguments)
}
