package source

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// geminiLog is a conversation as its records leave it. Any record may change any message, so all are held.
type geminiLog struct {
	meta     map[string]gjson.Result
	order    []string
	messages map[string]string
	// summary is the id of one that has just been added. It takes the place of earlier messages only for the model.
	summary string
}

func replayGemini(ctx context.Context, path string) (*geminiLog, error) {
	log := &geminiLog{meta: map[string]gjson.Result{}, messages: map[string]string{}}
	if strings.HasSuffix(path, ".jsonl") {
		return log, eachRecord(ctx, path, log.apply)
	}
	// What comes before the tear in a half-written file is still read.
	text, err := readFile(path)
	log.set(gjson.Parse(text))
	if err == nil && len(log.order) == 0 && strings.TrimSpace(text) != "" {
		_, err = readJSON(path)
	}
	return log, err
}

func (l *geminiLog) apply(record gjson.Result) {
	fields := record.Map()
	switch {
	case fields["$rewindTo"].Exists():
		l.cut(max(0, slices.Index(l.order, fields["$rewindTo"].Str)))
	case fields["$patch"].Exists():
		l.patch(fields["$patch"])
	case fields["$set"].Exists():
		l.set(fields["$set"])
	case fields["id"].Exists():
		if l.put(record); summarises(record) {
			l.summary = fields["id"].Str
		} else if fields["tokens"].IsObject() {
			l.summary = ""
		}
	case fields["sessionId"].Exists():
		l.set(record)
	}
}

func summarises(message gjson.Result) bool {
	return strings.Contains(message.Raw, "state_snapshot") && message.Get("type").Str == "user" && isGeminiSummary(textOf(message.Get("content")))
}

func (l *geminiLog) put(message gjson.Result) {
	id := message.Get("id").Str
	if id == "" {
		id = "#" + strconv.Itoa(len(l.order))
	}
	if _, known := l.messages[id]; !known {
		l.order = append(l.order, strings.Clone(id))
	}
	l.messages[strings.Clone(id)] = strings.Clone(message.Raw)
}

func (l *geminiLog) cut(from int) {
	for _, id := range l.order[from:] {
		delete(l.messages, id)
	}
	l.order = l.order[:from]
}

func (l *geminiLog) set(fields gjson.Result) {
	for key, value := range fields.Map() {
		if key != "messages" {
			l.meta[key] = value
		} else if list := value.Array(); value.IsArray() {
			l.replace(list)
		}
	}
}

// replace takes a new list of messages, which is what the model now sees. Gemini CLI also sets one when it
// summarises, and one of only its context when it starts; neither takes back what was said.
func (l *geminiLog) replace(list []gjson.Result) {
	earlier := l.messages
	if len(l.order) > 0 && (slices.ContainsFunc(list, summarises) || len(list) == 1 && startsWith(textOf(list[0].Get("content")), "<session_context>")) {
		known := len(list) - 1
		for known >= 0 && earlier[list[known].Get("id").Str] == "" {
			known--
		}
		if known < 0 {
			return
		}
		list = list[known+1:]
	} else {
		l.order, l.messages = nil, map[string]string{}
	}
	for _, message := range list {
		// On resuming, it writes each message again with the present time, and without its model.
		if first := gjson.Parse(earlier[message.Get("id").Str]); first.Exists() && first.Get("timestamp").Str != message.Get("timestamp").Str {
			message = first
		}
		l.put(message)
	}
}

func (l *geminiLog) patch(patch gjson.Result) {
	for _, update := range append(patch.Get("updates").Array(), patch) {
		l.update(update)
	}
	removed, order := patch.Get("removeIds").Array(), patch.Get("orderIds").Array()
	if at := slices.Index(l.order, l.summary); at >= 0 && len(removed) > 0 {
		l.cut(at)
		l.summary = ""
		return
	}
	for _, id := range removed {
		delete(l.messages, id.Str)
	}
	l.order = slices.DeleteFunc(l.order, func(id string) bool { return l.messages[id] == "" })
	// Messages that the order leaves out stay in front, since a summary stands for them.
	ranks := map[string]int{}
	for i, id := range order {
		ranks[id.Str] = i + 1
	}
	slices.SortStableFunc(l.order, func(a, b string) int { return ranks[a] - ranks[b] })
}

func (l *geminiLog) update(update gjson.Result) {
	id := update.Get("id").Str
	message, known := l.messages[id]
	if !known {
		return
	}
	change := func(path string, value gjson.Result) {
		if changed, err := sjson.SetRaw(message, path, value.Raw); err == nil && value.Exists() {
			message = changed
		}
	}
	change("content", update.Get("content"))
	calls := gjson.Get(message, "toolCalls").Array()
	for _, call := range update.Get("toolCalls").Array() {
		if at := slices.IndexFunc(calls, func(c gjson.Result) bool { return c.Get("id").Str == call.Get("id").Str }); at >= 0 {
			change("toolCalls."+strconv.Itoa(at)+".result", call.Get("result"))
		}
	}
	l.messages[id] = message
}
