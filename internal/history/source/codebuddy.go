package source

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

var codeBuddy = history.Source{ID: "codebuddy", Name: "CodeBuddy Code", Scan: scanCodeBuddy}

func scanCodeBuddy(ctx context.Context, home history.Home, report func(history.Found)) error {
	var paths []string
	var unlisted error
	for _, root := range []string{home.Path("CODEBUDDY_CONFIG_DIR", ".codebuddy"), home.Path("", ".workbuddy"), home.Path("", ".workbuddy-ai")} {
		some, err := glob(root, "projects/*/*.jsonl", "projects/*/*/subagents/*.jsonl")
		paths, unlisted = append(paths, some...), errors.Join(unlisted, err)
	}
	older, err := codeBuddyIDEPaths(home)
	return cmp.Or(scanWith(ctx, append(paths, older...), report, readCodeBuddy), unlisted, err)
}

func readCodeBuddy(ctx context.Context, found *history.Found, into *history.Transcript) error {
	if filepath.Base(found.Path) == "index.json" {
		return readCodeBuddyIDE(ctx, found, into)
	}
	session := stem(found.Path)
	found.ID = session
	if dir := filepath.Dir(found.Path); filepath.Base(dir) == "subagents" {
		session = filepath.Base(filepath.Dir(dir))
		found.ID, found.Parent = session+"/"+found.ID, session
	}
	shape, titles := newTree(), map[string]string{}
	learn := func(line []byte) {
		item := recordOf(line)
		kind := item.Get("type").Str
		l := link{id: item.Get("id").Str, parent: item.Get("parentId").Str}
		switch kind {
		case "custom-title", "ai-title", "topic":
			title := cmp.Or(item.Get("customTitle").Str, item.Get("aiTitle").Str, item.Get("topic").Str)
			if kind == "custom-title" || !slices.Contains([]string{"", "(No content)", "/compact"}, title) && !startsWith(title, "<") {
				titles[kind] = title
			}
		case "message", "reasoning", "function_call", "function_call_result":
			// The items of one reply may share an id.
			if _, shared := shape.places[hashOf(l.id)]; shared && item.Get("role").Str != "user" {
				l.id, l.parent = "", ""
			}
			l.wanted, l.prompt = true, codeBuddyPrompt(item) != ""
			found.Folder = cmp.Or(found.Folder, item.Get("cwd").Str)
		}
		shape.add(l)
	}
	err := twice(ctx, found.Path, ifWhole(learn), func() func(int) bool { return shape.pruned("") }, func(line []byte) {
		addCodeBuddy(into, session, recordOf(line))
	})
	found.Title = cmp.Or(titles["custom-title"], titles["ai-title"], titles["topic"])
	return err
}

func addCodeBuddy(into *history.Transcript, session string, item gjson.Result) {
	at, data, id := history.TimeOf(item.Get("timestamp")), item.Get("providerData"), item.Get("callId").Str
	if item.Get("role").Str == "user" {
		into.User(at, codeBuddyPrompt(item))
		return
	}
	if isCodeBuddyOwn(data) && item.Get("type").Str != "function_call_result" {
		return
	}
	into.Model(cmp.Or(data.Get("requestModelName").Str, data.Get("model").Str))
	switch item.Get("type").Str {
	case "message":
		if item.Get("role").Str == "assistant" {
			into.Answer(at, textOf(item.Get("content")))
		}
	case "reasoning":
		into.Reasoning(at, cmp.Or(textOf(item.Get("rawContent")), textOf(item.Get("content"))))
	case "function_call":
		tool, arguments := item.Get("name").Str, jsonOf(item.Get("arguments"))
		if inner := gjson.Parse(arguments); tool == "DeferExecuteTool" {
			tool, arguments = cmp.Or(inner.Get("toolName").Str, tool), cmp.Or(jsonOf(inner.Get("params")), arguments)
		}
		callOrPlan(into, at, id, tool, arguments)
	case "function_call_result":
		failure := jsonOf(data.Get("toolResult.error"))
		into.Result(at, id, cmp.Or(textOf(item.Get("output")), failure), failure != "" || item.Get("status").Str == "incomplete")
		if child := data.Get("toolResult.subAgent.sessionId").Str; child != "" {
			into.Delegated(id, session+"/agent-"+strings.TrimPrefix(child, "agent-"))
		}
	}
}

// isCodeBuddyOwn tells an item that the client wrote for itself or for the model.
func isCodeBuddyOwn(data gjson.Result) bool {
	return data.Get("agent").Str == "compact" || slices.ContainsFunc(
		[]string{"skipRun", "isMeta", "isCompactInternal", "isCompacted", "isSummary", "compactType", "teammateMessage"},
		func(flag string) bool {
			return !slices.Contains([]string{"", "false", "null", `""`}, data.Get(flag).Raw)
		})
}

func codeBuddyPrompt(item gjson.Result) string {
	if item.Get("role").Str != "user" || isCodeBuddyOwn(item.Get("providerData")) {
		return ""
	}
	return wordsOf(item.Get("content"), codeBuddyWords)
}

func codeBuddyWords(text string) string {
	if query, found := inside(strip(text, "system-reminder"), "user_query"); found {
		return query
	}
	return claudeWords(strip(text, "user_info", "project_context", "project_layout", "additional_data", "system_reminder", "cb_summary", "conversation_history_summary"))
}
