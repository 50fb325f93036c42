package source

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// cursorContext are the tags of what Cursor puts beside a prompt.
var cursorContext = []string{
	"timestamp", "user_info", "rules", "attached_files", "additional_data", "git_status", "project_layout", "agent_transcripts",
	"open_and_recently_viewed_files", "system_reminder", "system_notification", "cursor_commands", "manually_attached_skills", "image_files",
}

var (
	cursorUnslugged = regexp.MustCompile(`[^a-zA-Z0-9]+`)
	cursorHeading   = regexp.MustCompile(`(?m)^(?:(?:user|assistant):\r?$|\[(?:Thinking|Tool call|Tool result)\])`)
)

func cursorSlug(folder string) string {
	return strings.ToLower(strings.Trim(cursorUnslugged.ReplaceAllString(folder, "-"), "-"))
}

// scanCursorTranscripts finds the conversations that are left only as transcripts, which have no times, results or title.
// Known has folders by their slugs.
func scanCursorTranscripts(s *stores, home history.Home, known map[string]string) {
	for _, project := range s.glob(home.Path("", ".cursor"), "projects/*") {
		paths := s.glob(filepath.Join(project, "agent-transcripts"), "*/*.jsonl", "*.jsonl", "*/*.txt", "*.txt", "*/subagents/*.jsonl")
		if paths = slices.DeleteFunc(paths, func(path string) bool { return s.seen[stemOf(path)] }); len(paths) == 0 {
			continue
		}
		folder := known[cursorSlug(filepath.Base(project))]
		if words := strings.Split(filepath.Base(project), "-"); folder == "" && home.OS == "windows" {
			folder = folderSpelt(words[0]+`:\`, words[1:])
		} else if folder == "" {
			folder = folderSpelt("/", words)
		}
		s.note(scanWith(s.ctx, paths, s.add, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
			found.ID, found.Folder = stemOf(found.Path), folder
			if dir := filepath.Dir(found.Path); filepath.Base(dir) == "subagents" {
				found.Parent = filepath.Base(filepath.Dir(dir))
			}
			if filepath.Ext(found.Path) == ".txt" {
				return readCursorText(found.Path, into)
			}
			return eachRecord(ctx, found.Path, func(row gjson.Result) { addCursorRow(into, row) })
		}))
	}
}

// folderSpelt returns the folder under dir whose path has those words, if there is one.
func folderSpelt(dir string, words []string) string {
	if len(words) == 0 {
		return dir
	}
	for n := 1; n <= len(words); n++ {
		var names []string
		for _, between := range []string{"-", "_", ".", " "} {
			names = append(names, strings.Join(words[:n], between))
		}
		for _, name := range slices.Compact(names) {
			if info, err := os.Stat(filepath.Join(dir, name)); name != "" && err == nil && info.IsDir() {
				if folder := folderSpelt(filepath.Join(dir, name), words[n:]); folder != "" {
					return folder
				}
			}
		}
	}
	return ""
}

func cursorPrompt(text string) string {
	text = strip(text, cursorContext...)
	if typed, found := inside(text, "user_query"); found || startsWith(text, "<", "[Previous conversation summary]") {
		return typed
	}
	return text
}

func cursorAnswer(text string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "[REDACTED]"))
}

func addCursorRow(into *history.Transcript, row gjson.Result) {
	switch content := row.Get("message.content"); row.Get("role").Str {
	case "user":
		into.User(0, wordsOf(content, cursorPrompt))
	case "assistant":
		for _, block := range content.Array() {
			into.Reasoning(0, block.Get("thinking").Str)
			into.Answer(0, cursorAnswer(textOf(block)))
			if block.Get("type").Str == "tool_use" {
				callOrPlan(into, 0, "call", block.Get("name").Str, jsonOf(block.Get("input")))
				// Results are not kept, and an unknown outcome would read as a crash.
				into.Result(0, "call", "", false)
			}
		}
	}
}

func readCursorText(path string, into *history.Transcript) error {
	text, err := readFile(path)
	for start := cursorHeading.FindStringIndex(text); start != nil; {
		heading := strings.TrimSpace(text[start[0]:start[1]])
		text = text[start[1]:]
		// A prompt may quote a heading.
		skip := 0
		if heading == "user:" {
			if end := strings.Index(text, "</user_query>"); end >= 0 && strings.Count(text[:end], "<user_query>") == 1 && !strings.Contains(text[:strings.Index(text, "<user_query>")], "\nassistant:") {
				skip = end
			}
		}
		body := text
		if start = cursorHeading.FindStringIndex(text[skip:]); start != nil {
			start[0], start[1] = start[0]+skip, start[1]+skip
			body = text[:start[0]]
		}
		first, rest, _ := strings.Cut(body, "\n")
		switch heading {
		case "user:":
			into.User(0, cursorPrompt(body))
		case "assistant:":
			into.Answer(0, cursorAnswer(body))
		case "[Thinking]":
			into.Reasoning(0, strings.TrimSpace(body))
		case "[Tool call]":
			into.Call(0, "", strings.TrimSpace(first), strings.TrimSpace(rest))
		case "[Tool result]":
			into.Result(0, "", strings.TrimSpace(rest), false)
		}
	}
	return err
}
