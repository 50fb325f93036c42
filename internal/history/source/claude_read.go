package source

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

// claudeReader reads a file's conversation, or the sub-agent within it whose first row has that uuid.
func claudeReader(path, thread string) func(context.Context, *history.Transcript) error {
	return func(ctx context.Context, into *history.Transcript) error {
		r := claudeRead{into: into, tree: newTree(), threads: map[string]string{}, session: strings.TrimSuffix(filepath.Base(path), ".jsonl")}
		return twice(ctx, path, r.place, func() func(int) bool { return r.tree.pruned(thread) }, r.add)
	}
}

type claudeRead struct {
	into    *history.Transcript
	tree    *tree
	row     claudeRow
	session string
	// threads has the first uuid of each sub-agent within the file, by its task.
	threads map[string]string
	// queued is a prompt that may come again as a row of its own.
	queued string
	tasks  claudeTasks
}

func (r *claudeRead) place(line []byte) bool {
	row := &r.row
	if !row.parse(line) {
		return false
	}
	l := link{id: row.uuid, parent: row.parent, thread: row.beginsThread(r.tree.tip != noNode)}
	if row.kind == "user" {
		l.root, l.prompt = row.root, !row.isResult() && row.prompt() != ""
	}
	if l.wanted = row.kind == "user" || row.kind == "assistant" || row.queued; l.thread {
		r.threads[strings.Clone(row.prompt())] = strings.Clone(row.uuid)
	}
	r.tree.add(l)
	return true
}

func (r *claudeRead) add(line []byte) {
	if !r.row.parse(line) {
		return
	}
	row, at := &r.row, r.row.at()
	if row.isReply() {
		r.reply(at)
		return
	}
	for _, b := range row.blocks {
		if b.kind != "tool_result" {
			continue
		}
		text := b.result()
		r.tasks.created(b.id, text)
		if r.into.Result(at, b.id, text, b.failed); row.agent != "" {
			session := r.session
			if strings.HasPrefix(session, "agent-") {
				session = row.session
			}
			r.into.Delegated(b.id, session+"/agent-"+row.agent)
		}
	}
	// Text beside a result was put there for the model, by a hook or a skill.
	if row.isResult() {
		return
	}
	if text := row.prompt(); row.queued {
		r.into.User(at, text)
		r.queued = strings.Clone(text)
	} else if text != r.queued {
		r.into.User(at, text)
	}
}

func (r *claudeRead) reply(at timeline.Time) {
	r.queued = ""
	r.into.Model(r.row.model)
	for _, b := range r.row.blocks {
		switch {
		case b.kind == "text" && b.text != "(no content)":
			r.into.Answer(at, unescape(b.text))
		case b.kind == "thinking":
			r.into.Reasoning(at, unescape(b.text))
		case strings.HasSuffix(b.kind, "tool_use"):
			r.call(at, b)
		case strings.HasSuffix(b.kind, "tool_result"):
			r.into.Result(at, b.id, cmp.Or(b.result(), b.raw), b.failed)
		}
	}
}

func (r *claudeRead) call(at timeline.Time, b claudeBlock) {
	if r.tasks.change(b.id, b.name, b.raw) {
		r.into.Plan(at, r.tasks.steps)
		return
	}
	if b.name == "ExitPlanMode" {
		r.into.Answer(at, gjson.Get(b.raw, "plan").Str)
	}
	if callOrPlan(r.into, at, b.id, b.name, b.raw); len(r.threads) > 0 && b.name == "Task" {
		if first := r.threads[claudeWords(gjson.Get(b.raw, "prompt").Str)]; first != "" {
			r.into.Delegated(b.id, r.session+"/"+first)
		}
	}
}

// claudeTasks is the plan of later versions, which change it a step at a time.
type claudeTasks struct {
	steps []timeline.Step
	// ids are those of the steps: at first the call's, then the number that its result gives.
	ids []string
}

// change applies a call, and tells whether it was one that changes the plan.
func (t *claudeTasks) change(id, tool, input string) bool {
	switch tool {
	case "TaskCreate":
		subject := gjson.Get(input, "subject").Str
		if subject == "" || id == "" {
			return false
		}
		t.ids, t.steps = append(t.ids, strings.Clone(id)), append(t.steps, timeline.Step{Text: strings.Clone(subject), State: timeline.StepPending})
		return true
	case "TaskUpdate":
		at := slices.Index(t.ids, gjson.Get(input, "taskId").String())
		if at < 0 {
			return false
		}
		t.steps[at].Text = cmp.Or(strings.Clone(gjson.Get(input, "subject").Str), t.steps[at].Text)
		if status := gjson.Get(input, "status").Str; status == "deleted" {
			t.ids, t.steps = slices.Delete(t.ids, at, at+1), slices.Delete(t.steps, at, at+1)
		} else if status != "" {
			t.steps[at].State = stepState(status)
		}
		return true
	}
	return false
}

func (t *claudeTasks) created(call, result string) {
	if rest, found := strings.CutPrefix(result, "Task #"); found {
		if at := slices.Index(t.ids, call); at >= 0 {
			number, _, _ := strings.Cut(rest, " ")
			t.ids[at] = strings.Clone(number)
		}
	}
}
