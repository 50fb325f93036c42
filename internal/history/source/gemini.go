package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

// Loading a session over ACP leaves an empty file with its id, for which Gemini CLI later deletes the original too.
var geminiCLI = history.Source{ID: "gemini-cli", Name: "Gemini CLI", Unresumable: true, Scan: scanGemini}

func scanGemini(ctx context.Context, home history.Home, report func(history.Found)) error {
	root := filepath.Join(home.Path("GEMINI_CLI_HOME"), ".gemini")
	paths, unlisted := glob(root, "tmp/*/chats/session-*.jsonl", "tmp/*/chats/session-*.json", "tmp/*/chats/*/*.jsonl", "tmp/*/chats/*/*.json")
	if len(paths) == 0 {
		return unlisted
	}
	folders := geminiFolders(root)
	return cmp.Or(scanWith(ctx, paths, report, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
		chats := filepath.Dir(found.Path)
		if filepath.Base(chats) != "chats" {
			found.Parent, chats = filepath.Base(chats), filepath.Dir(chats)
		}
		log, err := replayGemini(ctx, found.Path)
		found.ID, found.Title = cmp.Or(log.meta["sessionId"].Str, stem(found.Path)), log.meta["summary"].Str
		found.Folder = cmp.Or(folders[filepath.Base(filepath.Dir(chats))], folders[log.meta["projectHash"].Str])
		found.StartedAt, found.UpdatedAt = history.TimeOf(log.meta["startTime"]), history.TimeOf(log.meta["lastUpdated"])
		r := geminiRead{into: into, answered: map[string]bool{}}
		for _, id := range log.order {
			r.message(gjson.Parse(log.messages[id]))
		}
		return err
	}), unlisted)
}

// geminiFolders has each known workspace by its project's id, and by the hash that was once its id.
func geminiFolders(root string) map[string]string {
	folders := map[string]string{}
	add := func(id, folder string) {
		folders[id], folders[fmt.Sprintf("%x", sha256.Sum256([]byte(folder)))] = folder, folder
	}
	registry, _ := readJSON(filepath.Join(root, "projects.json"))
	for folder, id := range registry.Get("projects").Map() {
		add(id.Str, folder)
	}
	marks, _ := glob(root, "tmp/*/.project_root")
	for _, mark := range marks {
		if folder, err := readFile(mark); err == nil {
			add(filepath.Base(filepath.Dir(mark)), strings.TrimSpace(folder))
		}
	}
	return folders
}

type geminiRead struct {
	into *history.Transcript
	// answered has the calls that came with their results, which the next message may repeat.
	answered map[string]bool
}

func (r *geminiRead) message(m gjson.Result) {
	at, parts := history.TimeOf(m.Get("timestamp")), m.Get("content").Array()
	switch m.Get("type").Str {
	case "user":
		results := false
		for _, part := range parts {
			response := part.Get("functionResponse")
			if id := response.Get("id").Str; response.Exists() && !r.answered[id] {
				r.into.Result(at, id, geminiResponse(response), jsonOf(response.Get("response.error")) != "")
			}
			results = results || response.Exists()
		}
		if !results {
			r.into.User(at, cmp.Or(geminiWords(m.Get("displayContent")), geminiWords(m.Get("content"))))
		}
	case "gemini", "model":
		r.reply(at, m, parts)
	}
}

func (r *geminiRead) reply(at timeline.Time, m gjson.Result, parts []gjson.Result) {
	r.into.Model(m.Get("model").Str)
	var thoughts []string
	for _, thought := range m.Get("thoughts").Array() {
		subject := thought.Get("subject").Str
		if subject != "" {
			subject = "**" + subject + "**"
		}
		thoughts = append(thoughts, joined(subject, thought.Get("description").Str))
	}
	r.into.Reasoning(at, cmp.Or(strings.Join(thoughts, "\n\n"), textOf(m.Get("content.#(thought==true)#.text"))))
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(blockText(part))
	}
	if text.String() != geminiThanks {
		r.into.Answer(at, text.String())
	}
	calls := m.Get("toolCalls").Array()
	if len(calls) == 0 {
		calls = m.Get("content.#.functionCall").Array()
	}
	for _, call := range calls {
		r.call(at, call)
	}
}

func (r *geminiRead) call(at timeline.Time, call gjson.Result) {
	id, status := call.Get("id").Str, call.Get("status").Str
	callOrPlan(r.into, at, id, call.Get("name").Str, jsonOf(call.Get("args")))
	r.into.Delegated(id, call.Get("agentId").Str)
	text, failed := "", status == "error" || status == "cancelled"
	for _, part := range call.Get("result").Array() {
		// The results of calls that were made together may all be stored with each.
		response := part.Get("functionResponse")
		if cmp.Or(response.Get("id").Str, id) == id || call.Get("result.#").Int() == 1 {
			text, failed = joined(text, geminiResponse(response), blockText(part)), failed || status != "success" && jsonOf(response.Get("response.error")) != ""
		}
	}
	if text = cmp.Or(text, call.Get("resultDisplay").Str); text != "" || failed || status == "success" {
		r.answered[id] = true
		r.into.Result(history.TimeOf(call.Get("timestamp")), id, text, failed)
	}
}

func geminiResponse(response gjson.Result) string {
	return cmp.Or(jsonOf(response.Get("response.output")), jsonOf(response.Get("response.error")), jsonOf(response.Get("response.content")))
}

// geminiThanks is put in the model's mouth after a summary.
const geminiThanks = "Got it. Thanks for the additional context!"

func geminiWords(content gjson.Result) string {
	text, _, _ := strings.Cut(textOf(content), "--- Content from referenced files ---")
	if isGeminiSummary(text) || startsWith(text, "This is the Gemini CLI. We are setting up the context", "System: Please continue.", "System: Potential loop detected",
		"Here is the user's editor context as a JSON object", "Here is a summary of changes in the user's editor context") {
		return ""
	}
	if rest, found := strings.CutPrefix(text, "I ran the following shell command:\n```sh\n"); found {
		command, _, _ := strings.Cut(rest, "\n```")
		return "!" + command
	}
	return strip(text, "session_context", "hook_context")
}

func isGeminiSummary(text string) bool {
	_, found := inside(text, "state_snapshot")
	return found
}
