package source

import (
	"cmp"
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// codexRead takes prompts from what the user was shown, where nothing is injected, and the rest from what
// the model was sent. Each has the other to fall back on, in a rollout that lacks it.
type codexRead struct {
	into  *history.Transcript
	found *history.Found
	// A sub-agent may begin with a copy of its parent, which ends at the ordinal start or, with copies, at its first own turn.
	start  int64
	copies bool

	showsPrompts, sendsAnswers bool
	prompted, reviewing        bool
	// echo is the last prompt, which may come again as another kind of event.
	echo, echoKind string
}

// codexKind names a line by its innermost type, without parsing it.
func codexKind(line []byte) (kind string, event bool) {
	switch kind = wordAt(line, "type"); kind {
	case "response_item":
		return wordAt(line, "payload", "type"), false
	case "event_msg":
		if kind = wordAt(line, "payload", "type"); kind == "item_completed" {
			kind = wordAt(line, "payload", "item", "type")
		}
		return kind, true
	}
	return kind, false
}

func (r *codexRead) rollout(ctx context.Context, path string, end int64) error {
	var shown, sent undoing
	var lastShown string
	own := -1
	r.showsPrompts, r.sendsAnswers = false, false
	learn := func(line []byte) {
		kind, event := codexKind(line)
		switch {
		case kind == "user_message", kind == "UserMessage":
			if r.showsPrompts = true; lastShown == "" || lastShown == kind {
				shown.begin()
			}
			lastShown = strings.Clone(kind)
		case kind == "message" && !event:
			if item := codexItem(recordOf(line)); item.Get("role").Str == "assistant" {
				r.sendsAnswers, lastShown = true, ""
			} else if !r.showsPrompts && codexSent(item) != "" {
				sent.begin()
			}
		case kind == "thread_rolled_back":
			turns := recordOf(line).Get("payload.num_turns").Int()
			shown.undo(turns)
			sent.undo(turns)
		case r.copies && own < 0 && (kind == "task_started" || kind == "turn_context"):
			if isLaterUUID(wordAt(line, "payload", "turn_id"), r.found.ID) {
				own = shown.line
			}
		}
		shown.line++
		sent.line++
	}
	wanted := func() func(int) bool {
		stands := sent.standing()
		if r.showsPrompts {
			stands = shown.standing()
		}
		return func(n int) bool { return n >= own && stands(n) }
	}
	return twice(ctx, path, ifWhole(learn), wanted, func(line []byte) {
		kind, event := codexKind(line)
		handle := codexItems[kind]
		if event {
			handle = codexEvents[kind]
		}
		if handle == nil || r.into.Brief && (kind == "reasoning" || strings.HasSuffix(kind, "_output")) {
			return
		}
		record := recordOf(line)
		if ordinal := record.Get("ordinal"); !ordinal.Exists() || ordinal.Int() >= r.start && ordinal.Int() < end {
			handle(r, history.TimeOf(record.Get("timestamp")), codexItem(record))
		}
	})
}

// document reads the one JSON object that the first version wrote.
func (r *codexRead) document(path string) error {
	whole, err := readJSON(path)
	r.sendsAnswers, r.found.StartedAt = true, history.TimeOf(whole.Get("session.timestamp"))
	for _, item := range whole.Get("items").Array() {
		if handle := codexItems[cmp.Or(item.Get("type").Str, "message")]; handle != nil {
			handle(r, 0, item)
		}
	}
	return err
}

// isLaterUUID compares two of version 7, which begin with their time.
func isLaterUUID(a, b string) bool {
	return len(a) == uuidLength && len(b) == uuidLength && a[14] == '7' && b[14] == '7' && a[:13] >= b[:13]
}

// codexItem unwraps a record. The oldest have no envelope.
func codexItem(record gjson.Result) gjson.Result {
	for _, key := range []string{"payload", "item"} {
		if inner := record.Get(key); inner.IsObject() {
			record = inner
		}
	}
	return record
}
