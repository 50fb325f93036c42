package source

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

var grok = history.Source{ID: "grok", Name: "Grok", Scan: scanGrok}

func scanGrok(ctx context.Context, home history.Home, report func(history.Found)) error {
	root := filepath.Join(home.Path("GROK_HOME", ".grok"), "sessions")
	all, unlisted := glob(root, "*/*/updates.jsonl", "*/*/chat_history.jsonl")
	var paths []string
	taken, parents := map[string]bool{}, map[string]string{}
	for _, path := range all {
		if info, err := os.Stat(path); err == nil && info.Size() == 0 {
			continue
		}
		if dir := filepath.Dir(path); !taken[dir] {
			taken[dir], paths = true, append(paths, path)
		}
	}
	children, _ := glob(root, "*/*/subagents/*")
	for _, child := range children {
		parents[filepath.Base(child)] = filepath.Base(filepath.Dir(filepath.Dir(child)))
	}
	return cmp.Or(scanWith(ctx, paths, report, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
		dir := filepath.Dir(found.Path)
		summary, _ := readJSON(filepath.Join(dir, "summary.json"))
		found.ID, found.Folder = cmp.Or(summary.Get("info.id").Str, filepath.Base(dir)), cmp.Or(summary.Get("info.cwd").Str, grokFolder(filepath.Dir(dir)))
		found.Title = grokWords(cmp.Or(summary.Get("generated_title").Str, summary.Get("session_summary").Str))
		found.StartedAt, found.UpdatedAt = history.TimeOf(summary.Get("created_at")), history.TimeOf(summary.Get("updated_at"))
		if found.Parent = parents[found.ID]; strings.HasPrefix(summary.Get("session_kind").Str, "subagent") {
			found.Parent = cmp.Or(found.Parent, summary.Get("parent_session_id").Str)
		}
		if into.Model(summary.Get("current_model_id").Str); stem(found.Path) == "updates" {
			return readGrokUpdates(ctx, found.Path, into)
		}
		return eachRecord(ctx, found.Path, func(row gjson.Result) { addGrokChat(into, row) })
	}), unlisted)
}

// grokFolder returns the workspace that a directory is named for.
func grokFolder(dir string) string {
	if folder, err := readFile(filepath.Join(dir, ".cwd")); err == nil {
		return strings.TrimSpace(folder)
	}
	if folder, err := url.PathUnescape(filepath.Base(dir)); err == nil && strings.ContainsAny(folder, `/\`) {
		return folder
	}
	return ""
}

// addGrokChat adds a row of the model's own copy, which has no times.
func addGrokChat(into *history.Transcript, row gjson.Result) {
	switch cmp.Or(row.Get("type").Str, row.Get("role").Str) {
	case "user":
		if reason := row.Get("synthetic_reason").Str; reason == "" || reason == "interjection" {
			into.User(0, wordsOf(row.Get("content"), grokWords))
		}
	case "reasoning":
		into.Reasoning(0, textOf(row.Get("summary")))
	case "assistant":
		into.Model(row.Get("model_id").Str)
		into.Reasoning(0, cmp.Or(row.Get("reasoning_content").Str, row.Get("reasoning.text").Str))
		addBlocks(into, 0, row.Get("content"))
		for _, call := range row.Get("tool_calls").Array() {
			addCall(into, 0, call)
		}
	case "tool_result", "tool":
		into.Result(0, row.Get("tool_call_id").Str, textOf(row.Get("content")), false)
	case "backend_tool_call":
		call := row.Get("kind")
		id := cmp.Or(call.Get("id").Str, "backend")
		into.Call(0, id, call.Get("tool_type").Str, cmp.Or(jsonOf(call.Get("action")), jsonOf(call.Get("input"))))
		into.Result(0, id, "", call.Get("status").Str == "failed")
	}
}

func grokWords(text string) string {
	text = strip(text, "system-reminder", "system_reminder", "user_info", "git_status", "skill_information", "attached_files")
	if query, found := inside(text, "user_query"); found {
		return query
	}
	return text
}
