package source

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

var pi = history.Source{ID: "pi", Name: "Pi", Scan: scanPi}

func scanPi(ctx context.Context, home history.Home, report func(history.Found)) error {
	root := cmp.Or(home.Env["PI_CODING_AGENT_SESSION_DIR"], filepath.Join(home.Path("PI_CODING_AGENT_DIR", ".pi", "agent"), "sessions"))
	paths, unlisted := glob(root, "*/*.jsonl", "*.jsonl")
	return cmp.Or(scanWith(ctx, paths, report, readPi), unlisted)
}

func readPi(ctx context.Context, found *history.Found, into *history.Transcript) error {
	shape := newTree()
	learn := func(line []byte) {
		record := recordOf(line)
		kind, parent := record.Get("type").Str, record.Get("parentId")
		switch kind {
		case "session":
			found.ID, found.Folder, found.StartedAt = record.Get("id").Str, record.Get("cwd").Str, history.TimeOf(record.Get("timestamp"))
			into.Model(record.Get("modelId").Str)
			shape.add(link{})
			return
		case "session_info":
			found.Title = record.Get("name").Str
		}
		shape.add(link{id: record.Get("id").Str, parent: parent.Str, root: parent.Raw == "null", wanted: kind == "message"})
	}
	return twice(ctx, found.Path, ifWhole(learn), shape.chain, func(line []byte) {
		if !into.Brief || wordAt(line, "message", "role") != "toolResult" {
			addPi(into, recordOf(line))
		}
	})
}

func addPi(into *history.Transcript, record gjson.Result) {
	m := record.Get("message")
	at := cmp.Or(history.TimeOf(record.Get("timestamp")), history.TimeOf(m.Get("timestamp")))
	switch m.Get("role").Str {
	case "user":
		into.User(at, wordsOf(m.Get("content"), piWords))
	case "assistant":
		into.Model(m.Get("model").Str)
		addBlocks(into, at, m.Get("content"))
	case "toolResult":
		into.Result(at, m.Get("toolCallId").Str, textOf(m.Get("content")), m.Get("isError").Bool())
	case "bashExecution":
		id := cmp.Or(record.Get("id").Str, "bash")
		into.User(at, "!"+m.Get("command").Str)
		into.Call(at, id, "bash", m.Get("{command}").Raw)
		into.Result(at, id, m.Get("output").Str, m.Get("exitCode").Int() != 0 || m.Get("cancelled").Bool())
	}
}

// piWords puts back the command that a skill's text took the place of, and the @ that a file's did.
func piWords(text string) string {
	var typed []string
	for _, wrapper := range [][2]string{{"skill", "/skill:"}, {"file", "@"}} {
		for {
			rest, wrapped := strings.CutPrefix(strings.TrimSpace(text), "<"+wrapper[0]+` name="`)
			_, _, after, closed := cutTag(text, wrapper[0])
			if !wrapped || !closed {
				break
			}
			name, _, _ := strings.Cut(rest, `"`)
			typed, text = append(typed, wrapper[1]+name), after
		}
	}
	return strings.TrimSpace(strings.Join(append(typed, strings.TrimSpace(text)), " "))
}
