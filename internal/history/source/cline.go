package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var cline = history.Source{ID: "cline", Name: "Cline", Scan: scanCline}

const clineModelFile, clineViewFile = "api_conversation_history.json", "ui_messages.json"

func scanCline(ctx context.Context, home history.Home, report func(history.Found)) error {
	s := newStores(ctx, report)
	data := cmp.Or(home.Env["CLINE_DATA_DIR"], filepath.Join(home.Path("CLINE_DIR", ".cline"), "data"))
	sessions := cmp.Or(home.Env["CLINE_SESSION_DATA_DIR"], filepath.Join(data, "sessions"))
	s.note(scanWith(ctx, s.glob(sessions, "*/*.messages.json"), s.add, readClineSession))

	roots := []string{data}
	for _, editor := range []string{"Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf"} {
		roots = append(roots, filepath.Join(home.Config(), editor, "User", "globalStorage", "saoudrizwan.claude-dev"))
	}
	roots = append(roots, home.Path("", ".vscode-server", "data", "User", "globalStorage", "saoudrizwan.claude-dev"))
	for _, root := range roots {
		index, _ := readJSON(filepath.Join(root, "state", "taskHistory.json"))
		tasks := map[string]clineTask{}
		for _, task := range index.Array() {
			tasks[strings.Clone(task.Get("id").Str)] = clineTask{
				strings.Clone(task.Get("cwdOnTaskInitialization").Str), strings.Clone(task.Get("modelId").Str), history.TimeOf(task.Get("ts")),
			}
		}
		for _, name := range []string{clineModelFile, clineViewFile} {
			paths := slices.DeleteFunc(s.glob(root, "tasks/*/"+name), func(path string) bool { return s.seen[filepath.Base(filepath.Dir(path))] })
			s.note(scanWith(ctx, paths, s.add, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
				found.ID = filepath.Base(filepath.Dir(found.Path))
				return tasks[found.ID].read(ctx, found, into)
			}))
		}
	}
	return s.err()
}

// eachObject is streamObjects for a file. One that is being rewritten gives what it has so far.
func eachObject(ctx context.Context, path string, depth int, each func(gjson.Result)) error {
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	err = streamObjects(ctx, file, depth, func(object []byte, whole bool) bool {
		if whole {
			each(gjson.ParseBytes(object))
		}
		return true
	})
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

// readClineSession reads a session of the SDK. Its sub-agents' files lie beside its own.
func readClineSession(ctx context.Context, found *history.Found, into *history.Transcript) error {
	dir := filepath.Dir(found.Path)
	found.ID = filepath.Base(dir)
	manifest, _ := readJSON(filepath.Join(dir, found.ID+".json"))
	// The desktop program runs a chat that has no project in the root folder.
	if folder := cmp.Or(manifest.Get("cwd").Str, manifest.Get("workspace_root").Str); folder != "/" {
		found.Folder = folder
	}
	if name := strings.TrimSuffix(filepath.Base(found.Path), ".messages.json"); name != found.ID {
		found.Parent, found.ID = found.ID, found.ID+"__"+name
	} else {
		found.Title, found.StartedAt = clineTyped(manifest.Get("metadata.title").Str), history.TimeOf(manifest.Get("started_at"))
	}
	into.Model(manifest.Get("model").Str)
	talk := clineTalk{into: into, plain: true}
	if found.Parent == "" && !into.Brief {
		talk.children = clineChildren(ctx, dir)
	}
	return eachObject(ctx, found.Path, 1, func(message gjson.Result) { talk.add(0, message) })
}

// clineChildren returns the ids of a session's sub-agents by their tasks, which are all that links them to their calls.
func clineChildren(ctx context.Context, dir string) map[string][]string {
	children, session := map[string][]string{}, filepath.Base(dir)
	paths, _ := glob(dir, "*.messages.json")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".messages.json")
		if name == session {
			continue
		}
		var task string
		_ = eachObject(ctx, path, 1, func(message gjson.Result) { task = cmp.Or(task, clineTyped(textOf(message.Get("content")))) })
		if task != "" {
			children[task] = append(children[task], session+"__"+name)
		}
	}
	return children
}

// clineTask is what the editor extension's index says of a task.
type clineTask struct {
	folder, model string
	updatedAt     timeline.Time
}

func (task clineTask) read(ctx context.Context, found *history.Found, into *history.Transcript) error {
	found.Folder, found.UpdatedAt = task.folder, task.updatedAt
	found.StartedAt = history.TimeOf(gjson.Result{Type: gjson.String, Str: found.ID})
	into.Model(task.model)
	if filepath.Base(found.Path) == clineViewFile {
		first := true
		return eachObject(ctx, found.Path, 0, func(row gjson.Result) {
			addClineRow(into, row, first)
			first = false
		})
	}
	// Older messages have no times, but each row of the view has one, and says how many messages came before it.
	times := map[int64]timeline.Time{}
	if !into.Brief {
		_ = eachObject(ctx, filepath.Join(filepath.Dir(found.Path), clineViewFile), 0, func(row gjson.Result) {
			if index := row.Get("conversationHistoryIndex"); index.Exists() {
				times[index.Int()+1] = history.TimeOf(row.Get("ts"))
			}
		})
	}
	talk, n := clineTalk{into: into}, int64(0)
	return eachObject(ctx, found.Path, 0, func(message gjson.Result) {
		talk.add(times[n], message)
		n++
	})
}

// addClineRow reads a row of the view, for a task whose other file is gone.
func addClineRow(into *history.Transcript, row gjson.Result, first bool) {
	at, text := history.TimeOf(row.Get("ts")), row.Get("text").Str
	detail := gjson.Parse(text)
	switch kind := cmp.Or(row.Get("say").Str, row.Get("ask").Str); {
	case kind == "task", kind == "user_feedback", first && kind == "text":
		into.User(at, text)
	case kind == "text", kind == "completion_result":
		into.Answer(at, strings.TrimSuffix(text, "HAS_CHANGES"))
	case kind == "followup", kind == "plan_mode_respond":
		into.Answer(at, cmp.Or(detail.Get("question").Str, detail.Get("response").Str, text))
	case kind == "reasoning":
		into.Reasoning(at, cmp.Or(text, row.Get("reasoning").Str))
	case kind == "task_progress":
		into.Plan(at, clineChecklist(text))
	case kind == "command":
		into.Call(at, "call", "execute_command", objectJSON(map[string]any{"command": strings.TrimSuffix(text, "REQ_APP")}))
	case kind == "use_mcp_server":
		into.Call(at, "call", cmp.Or(detail.Get("toolName").Str, kind), jsonOf(detail.Get("arguments")))
	case kind == "command_output" && text != "", kind == "mcp_server_response":
		into.Result(at, "call", text, false)
	case kind == "tool":
		into.Call(at, "tool", cmp.Or(detail.Get("tool").Str, kind), text)
		into.Result(at, "tool", "", false)
	}
}
