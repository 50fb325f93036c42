package source

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var deepSeekHarness = history.Source{ID: "deepseek-harness", Name: "DeepSeek Harness", Scan: scanDeepSeek}

var deepSeekLog = regexp.MustCompile(`^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$`)

var errDeepSeekDatabase = errors.New("DeepSeek Harness keeps newer conversations in sessions/.segments/sessions.sqlite, which Parley cannot read; only those in its JSONL files are offered")

func scanDeepSeek(ctx context.Context, home history.Home, report func(history.Found)) error {
	var paths []string
	var unread error
	versions, places := map[string]int{}, map[string]int{}
	for _, root := range []string{filepath.Join(home.Path("DSH_HOME", ".dsh"), "sessions"), home.Env["DEEPSEEK_ACP_SESSIONS_ROOT"]} {
		if root == "" {
			continue
		}
		all, err := glob(root, "*/*/session*.jsonl*")
		if databases, _ := glob(root, ".segments/sessions.sqlite"); len(databases) > 0 {
			err = errDeepSeekDatabase
		}
		unread = cmp.Or(unread, err)
		for _, path := range all {
			name := deepSeekLog.FindStringSubmatch(filepath.Base(path))
			if name == nil {
				continue
			}
			// A migration leaves the older file behind.
			dir := filepath.Dir(path)
			version, _ := strconv.Atoi(name[1])
			if at, seen := places[dir]; !seen {
				places[dir], versions[dir], paths = len(paths), version, append(paths, path)
			} else if version > versions[dir] {
				versions[dir], paths[at] = version, path
			}
		}
	}
	return cmp.Or(scanWith(ctx, paths, report, readDeepSeek), unread)
}

func readDeepSeek(ctx context.Context, found *history.Found, into *history.Transcript) error {
	found.ID = filepath.Base(filepath.Dir(found.Path))
	// A sub-agent's own events begin at seq seed, or after the line inherited. A fork keeps what it began with.
	var seed int64
	line, inherited := 0, -1
	learn := func(text []byte) {
		switch wordAt(text, "type") {
		case "session":
			header := recordOf(text)
			found.ID, found.Folder, found.StartedAt = cmp.Or(header.Get("id").Str, found.ID), header.Get("cwd").Str, history.TimeOf(header.Get("createdAt"))
			if header.Get("origin").Str == "subagent" || header.Get("delegationDepth").Int() > 0 {
				found.Parent, seed = header.Get("parentSession").Str, header.Get("seedLength").Int()
			}
		case "session/end-seed":
			if found.Parent != "" && recordOf(text).Get("data.inherited").Bool() {
				inherited = line
			}
		}
		line++
	}
	r := deepSeekRead{into: into, found: found, thought: chunks{into: into}, said: chunks{into: into}}
	defer r.cutOff()
	return twice(ctx, found.Path, ifWhole(learn), func() func(int) bool { return func(n int) bool { return n > inherited } }, func(text []byte) {
		event := recordOf(text)
		// Any other operation rewrites what the model sees, and not what was said.
		if operation := event.Get("surfaceOp"); max(event.Get("seq").Int(), event.Get("seq0").Int()) >= seed && (!operation.Exists() || operation.Str == "append") {
			r.add(event)
		}
	})
}

type deepSeekRead struct {
	into  *history.Transcript
	found *history.Found
	// thought and said are a reply as it streamed, which counts only if its whole message never comes.
	thought, said chunks
}

func (r *deepSeekRead) cutOff() {
	r.thought.flush()
	r.said.flush()
}

func (r *deepSeekRead) forget() {
	r.thought.drop()
	r.said.drop()
}

func (r *deepSeekRead) add(event gjson.Result) {
	at, data := cmp.Or(history.TimeOf(event.Get("time")), history.TimeOf(event.Get("time0"))), event.Get("data")
	switch kind := event.Get("type").Str; kind {
	case "session/title":
		r.found.Title = data.Get("title").Str
	case "request/header":
		r.into.Model(data.Get("header.config.model").Str)
	case "user/message":
		if r.cutOff(); data.Get("source.kind").Str == "user" {
			r.into.User(at, textOf(data.Get("content")))
		}
	case "assistant/message":
		r.forget()
		r.into.Model(data.Get("message.source.model").Str)
		addBlocks(r.into, at, data.Get("message.content"))
	case "tool/result":
		result := data.Get("message")
		if block := result.Get("content.0"); block.Get("type").Str == "tool-result" {
			result = block
		}
		r.into.Result(at, result.Get("toolCallId").Str, textOf(result.Get("content")), result.Get("isError").Bool())
	case "todo/write":
		r.into.Plan(at, stepsOf(data.Get("todos").Raw))
	case "assistant/chunk", "text-chunks", "reasoning-chunks":
		r.stream(at, kind, data)
	case "assistant/attempt":
		r.forget()
		for _, piece := range data.Get("stream").Array() {
			r.stream(at, piece.Get("type").Str, piece)
		}
	case "llm/retry":
		r.forget()
	case "turn/end":
		r.cutOff()
	}
}

func (r *deepSeekRead) stream(at timeline.Time, kind string, data gjson.Result) {
	pieces := data.Get("texts")
	if chunk := data.Get("chunk"); chunk.Exists() {
		kind, pieces = chunk.Get("type").Str, chunk.Get("text")
	}
	for _, piece := range pieces.Array() {
		switch kind {
		case "text-chunks", "text-delta":
			r.said.add(at, timeline.Assistant, piece.Str)
		case "reasoning-chunks", "reasoning-delta":
			r.thought.add(at, timeline.Reasoning, piece.Str)
		}
	}
}
