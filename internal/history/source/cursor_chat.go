package source

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protowire"

	"parley/internal/history"
	"parley/internal/timeline"
)

// cursorTool says how one arm of Cursor's ToolCall is read. Each has its arguments in field 1, and its result in field 2.
type cursorTool struct {
	name string
	// arguments names the text fields from 1 on.
	arguments []string
	// output has the fields of a success that hold its text, best first.
	output []protowire.Number
}

// The arms of a ToolCall that need more than the table.
const (
	cursorShell, cursorRead, cursorTodos, cursorMCP, cursorTask = 1, 8, 9, 15, 19
	cursorCallID, cursorCallStart, cursorCallEnd                = 57, 59, 60
)

var cursorTools = map[protowire.Number]cursorTool{
	cursorShell: {"shell", []string{"command", "cwd"}, nil},
	3:           {"delete", []string{"path"}, nil},
	4:           {"glob", []string{"path", "pattern"}, nil},
	5:           {"grep", []string{"pattern", "path", "glob"}, nil},
	cursorRead:  {"read", []string{"path"}, []protowire.Number{1}},
	cursorTodos: {"update_todos", nil, nil},
	10:          {"read_todos", nil, nil},
	12:          {"edit", []string{"path"}, []protowire.Number{5, 8}},
	13:          {"ls", []string{"path"}, nil},
	14:          {"read_lints", nil, nil},
	cursorMCP:   {"mcp", nil, nil},
	16:          {"sem_search", []string{"query"}, []protowire.Number{1}},
	17:          {"create_plan", []string{"plan"}, nil},
	18:          {"web_search", []string{"query"}, nil},
	cursorTask:  {"task", []string{"description", "prompt"}, nil},
	23:          {"ask_question", nil, nil},
	24:          {"fetch", []string{"url"}, nil},
	37:          {"web_fetch", []string{"url"}, nil},
}

// scanCursorChats finds the command line's chats, each a database that holds a graph of protobuf messages.
func scanCursorChats(s *stores, home history.Home) {
	roots := []string{home.Path("CURSOR_CONFIG_DIR", ".cursor")}
	if home.Env["CURSOR_CONFIG_DIR"] == "" {
		roots = append(roots, filepath.Join(home.Path("XDG_CONFIG_HOME", ".config"), "cursor"))
	}
	var paths []string
	for _, root := range roots {
		paths = append(paths, s.glob(root, "chats/*/*/store.db", "acp-sessions/*/store.db")...)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return s.seen[filepath.Base(filepath.Dir(path))] })
	s.note(scanWith(s.ctx, paths, s.add, func(ctx context.Context, found *history.Found, into *history.Transcript) error {
		found.ID = filepath.Base(filepath.Dir(found.Path))
		return inDatabase(ctx, found.Path, func(db *database) error {
			if db.has("meta") && db.has("blobs") {
				cursorChat{db, into}.read(found)
			}
			return nil
		})
	}))
}

type cursorChat struct {
	db   *database
	into *history.Transcript
}

// follow returns the blob that a field refers to, or else the field, which may hold the message itself.
func (c cursorChat) follow(field proto) proto {
	if len(field) <= 32 {
		if blob := c.db.row("SELECT data FROM blobs WHERE id = ?", hex.EncodeToString(field)); blob != nil {
			return proto(blob["data"])
		} else if len(field) == 32 {
			return nil
		}
	}
	return field
}

func (c cursorChat) read(found *history.Found) {
	stored := c.db.row("SELECT value FROM meta WHERE key = '0'")["value"]
	if decoded, err := hex.DecodeString(stored); err == nil {
		stored = string(decoded)
	}
	meta := gjson.Parse(stored)
	beside, _ := readJSON(filepath.Join(filepath.Dir(found.Path), "meta.json"))
	found.Stamp = strings.Clone(meta.Get("latestRootBlobId").Str)
	id, _ := hex.DecodeString(found.Stamp)
	root := c.follow(id)
	found.Title = cmp.Or(strings.TrimPrefix(meta.Get("name").Str, "New Agent"), beside.Get("title").Str)
	found.Folder = cmp.Or(beside.Get("cwd").Str, folderOfURI(root.text(9)), root.text(21, 1))
	found.Parent, found.Call = meta.Get("subagentInfo.parentAgentId").Str, meta.Get("subagentInfo.toolCallId").Str
	found.StartedAt = cmp.Or(history.TimeOf(meta.Get("createdAt")), timeOfCount(root.int(26)))
	nameCursorModel(c.into, meta.Get("lastUsedModel").Str)

	timings := root.all(14)
	for n, reference := range root.all(8) {
		var at timeline.Time
		if n < len(timings) {
			at = timeOfCount(timings[n].int(2))
		}
		turn := c.follow(reference)
		if shell := turn.at(2); shell != nil {
			command, output := c.follow(shell.at(1)).text(1), c.follow(shell.at(2))
			c.into.User(at, "!"+command)
			c.into.Call(at, "shell", "shell", objectJSON(map[string]any{"command": command}))
			c.into.Result(at, "shell", joined(output.text(1), output.text(2)), output.int(3) != 0)
			continue
		}
		prompt := c.follow(turn.at(1, 1))
		text := strip(cmp.Or(prompt.text(1), string(c.follow(prompt.at(18)))), cursorContext...)
		if prompt.at(3, 1) != nil {
			text = joined(text, imageMark)
		}
		c.into.User(at, text)
		for _, reference := range turn.at(1).all(2) {
			step := c.follow(reference)
			c.into.Reasoning(0, step.text(3, 1))
			c.into.Answer(0, step.text(1, 1))
			c.call(step.at(2))
		}
	}
}

func (c cursorChat) call(call proto) {
	var arm protoField
	for field := range call.fields {
		if _, known := cursorTools[field.number]; field.bytes != nil && field.number != cursorCallID && (known || arm.bytes == nil) {
			arm = field
		}
	}
	if arm.bytes == nil {
		return
	}
	tool, given, result := cursorTools[arm.number], arm.bytes.at(1), arm.bytes.at(2)
	at, id := timeOfCount(call.int(cursorCallStart)), cmp.Or(call.text(cursorCallID), "call")
	arguments := map[string]any{}
	for n, name := range tool.arguments {
		if value := given.text(protowire.Number(n + 1)); value != "" {
			arguments[name] = value
		}
	}
	success, text := result.at(1), ""
	for _, number := range tool.output {
		text = cmp.Or(text, success.text(number))
	}
	failed := success == nil
	switch arm.number {
	case cursorTodos:
		var steps []timeline.Step
		for _, todo := range given.all(1) {
			states := map[int64]timeline.StepState{2: timeline.StepActive, 3: timeline.StepDone}
			steps = append(steps, timeline.Step{Text: todo.text(2), State: cmp.Or(states[todo.int(3)], timeline.StepPending)})
		}
		c.into.Plan(at, steps)
		return
	case cursorShell:
		ran := success
		if failed {
			ran = result.at(2)
		}
		text = cmp.Or(joined(ran.text(5), ran.text(6)), success.text(10), result.text(2, 9))
	case cursorRead:
		text = cmp.Or(text, string(c.follow(success.at(10))))
	case cursorMCP:
		tool.name, arguments, failed = cmp.Or(given.text(5), given.text(1), tool.name), given.object(2, 0), failed || success.int(2) != 0
	case cursorTask:
		text = success.at(1).words()
	}
	if words := given.words(); len(arguments) == 0 && arm.number != cursorMCP && words != "" {
		arguments["input"] = words
	}
	c.into.Call(at, id, cmp.Or(tool.name, fmt.Sprint("tool_", arm.number)), objectJSON(arguments))
	if result != nil {
		if text == "" && (arm.number != cursorShell || failed) {
			text = result.words()
		}
		c.into.Result(timeOfCount(call.int(cursorCallEnd)), id, text, failed)
	}
	if arm.number == cursorTask {
		c.into.Delegated(id, success.text(2))
	}
}

func timeOfCount(count int64) timeline.Time {
	return history.TimeOf(gjson.Result{Type: gjson.Number, Num: float64(count)})
}

func objectJSON(object map[string]any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	// Only a number that JSON cannot hold fails, and leaves the call without arguments.
	_ = encoder.Encode(object)
	return strings.TrimSpace(text.String())
}
