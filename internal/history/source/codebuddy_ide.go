package source

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// codeBuddyIDEPaths returns the index of each conversation that version 4 of the editor stored.
func codeBuddyIDEPaths(home history.Home) (paths []string, unlisted error) {
	roots := []string{home.Path("XDG_DATA_HOME", ".local", "share"), home.Config()}
	if home.OS == "windows" {
		roots = []string{home.Path("LOCALAPPDATA", "AppData", "Local")}
	}
	for _, root := range roots {
		// The folders above history name the account and the editor, to a depth that varies.
		for depth := range 4 {
			some, err := glob(root, "CodeBuddyExtension/Data/"+strings.Repeat("*/", depth)+"history/*/*/index.json")
			paths, unlisted = append(paths, some...), errors.Join(unlisted, err)
		}
	}
	return paths, unlisted
}

func readCodeBuddyIDE(ctx context.Context, found *history.Found, into *history.Transcript) error {
	dir := filepath.Dir(found.Path)
	found.ID = filepath.Base(dir)
	workspace, _ := readJSON(filepath.Join(filepath.Dir(dir), "index.json"))
	for _, entry := range workspace.Get("conversations").Array() {
		if entry.Get("id").Str == found.ID {
			found.Title, found.StartedAt = entry.Get("name").Str, history.TimeOf(entry.Get("createdAt"))
			found.UpdatedAt = cmp.Or(history.TimeOf(entry.Get("lastMessageAt")), found.StartedAt)
		}
	}
	index, err := readJSON(found.Path)
	for _, id := range index.Get("messages.#.id").Array() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if strings.ContainsAny(id.Str, `/\:`) {
			continue
		}
		if stored, err := readJSON(filepath.Join(dir, "messages", id.Str+".json")); err == nil {
			addCodeBuddyIDE(found, into, stored)
		}
	}
	return err
}

func addCodeBuddyIDE(found *history.Found, into *history.Transcript, stored gjson.Result) {
	at, extra := history.TimeOf(stored.Get("createdAt")), gjson.Parse(jsonOf(stored.Get("extra")))
	content := gjson.Get(jsonOf(stored.Get("message")), "content")
	switch stored.Get("role").Str {
	case "user":
		about, _ := inside(textOf(content), "user_info")
		if _, folder, named := strings.Cut(about, "Workspace Folder: "); named && found.Folder == "" {
			folder, _, _ = strings.Cut(folder, "\n")
			found.Folder = strings.TrimSpace(folder)
		}
		into.User(at, codeBuddyWords(textOf(content)))
	case "assistant":
		into.Model(cmp.Or(extra.Get("modelName").Str, extra.Get("modelId").Str))
		addBlocks(into, at, content)
	case "tool":
		for _, block := range content.Array() {
			result := block.Get("result")
			text := cmp.Or(result.Get("result.stdout").Str, result.Get("result.content").Str, jsonOf(result))
			into.Result(at, block.Get("toolCallId").Str, text, block.Get("isError").Bool() || result.Get("success").Raw == "false")
		}
	}
}
