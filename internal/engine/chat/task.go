package chat

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parley/internal/engine"
	"parley/internal/form"
	"parley/internal/timeline"
	"parley/internal/tool"
)

var (
	//go:embed task.md
	taskPrompt string
	//go:embed last_task_round.md
	lastTaskRoundPrompt string
)

func (t *turn) isTask() bool { return t.Turn.Budget != nil }

func (t *turn) lastRound() bool {
	if t.isTask() {
		return t.rounds >= t.Turn.Budget.Rounds
	}
	return t.rounds == maxRounds
}

// overspent also says so. A round's cost is known only afterwards, so the last one may pass the budget.
func (t *turn) overspent() bool {
	over := t.isTask() && t.Overspent()
	if over {
		t.put(engine.Notice(timeline.CostLimit, nil))
	}
	return over
}

var planSpec = tool.Spec{
	Name:        tool.UpdatePlan,
	Description: "Shows the user your plan, in place of the last one. Call it again as each step begins and ends.",
	Schema: json.RawMessage(`{"type":"object","required":["steps"],"properties":{"steps":{"type":"array","minItems":1,"maxItems":100,"items":{
		"type":"object","required":["text","state"],"properties":{
		"text":{"type":"string"},"state":{"type":"string","enum":["pending","in_progress","completed"]}}}}}}`),
}

func (t *turn) updatePlan(_ context.Context, arguments json.RawMessage) (tool.Result, error) {
	var asked struct{ Steps []timeline.Step }
	if err := json.Unmarshal(arguments, &asked); err != nil {
		return tool.Result{}, err
	}
	plan, items := timeline.Item{Kind: timeline.Plan, Steps: asked.Steps}, t.sink.Items()
	if at := slices.IndexFunc(items, func(item timeline.Item) bool { return item.Kind == timeline.Plan }); at >= 0 {
		plan.Seq = items[at].Seq
	} else {
		plan.Seq = t.reserve()
	}
	t.sink.Put(plan)
	return tool.Result{Text: "The user sees the plan."}, nil
}

// askSpec has no Run: the answer to its form is its result, so that the form survives a crash.
var askSpec = tool.Spec{
	Name:        tool.AskUser,
	Description: "Asks the user to fill in a form, and returns the answers by title. one_of and any_of need options.",
	Schema: json.RawMessage(`{"type":"object","required":["message","fields"],"properties":{"message":{"type":"string"},
		"fields":{"type":"array","minItems":1,"maxItems":20,"items":{"type":"object","required":["title","type"],"properties":{
		"title":{"type":"string","minLength":1},"type":{"type":"string","enum":["text","number","integer","boolean","one_of","any_of"]},
		"options":{"type":"array","items":{"type":"string"}},"optional":{"type":"boolean"}}}}}}`),
}

func formOf(arguments string) (timeline.Form, error) {
	var asked struct {
		Message string
		Fields  []struct {
			Title    string
			Type     timeline.FieldType
			Options  []string
			Optional bool
		}
	}
	if err := json.Unmarshal([]byte(arguments), &asked); err != nil {
		return timeline.Form{}, err
	}
	// Written out, since a map would lose the fields' order.
	var properties, required, titles []string
	for _, field := range asked.Fields {
		title, _ := json.Marshal(field.Title)
		options, _ := json.Marshal(field.Options)
		if slices.Contains(titles, field.Title) || len(field.Options) == 0 && (field.Type == timeline.OneOfField || field.Type == timeline.AnyOfField) {
			return timeline.Form{}, errors.New("each field needs a title of its own, and a choice needs options")
		}
		property := fmt.Sprintf(`"type":%q`, field.Type)
		switch field.Type {
		case timeline.TextField:
			property = `"type":"string"`
		case timeline.OneOfField:
			property = fmt.Sprintf(`"type":"string","enum":%s`, options)
		case timeline.AnyOfField:
			property = fmt.Sprintf(`"type":"array","items":{"type":"string","enum":%s}`, options)
		}
		if properties, titles = append(properties, fmt.Sprintf("%s:{%s}", title, property)), append(titles, field.Title); !field.Optional {
			required = append(required, string(title))
		}
	}
	return form.From(asked.Message, fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s]}`, strings.Join(properties, ","), strings.Join(required, ",")))
}

// unsummarised puts a turn's last summary of its own rounds, as a message, in their place. What the user wrote stays.
func unsummarised(items []timeline.Item) (kept []timeline.Item) {
	summary, through := roundsSummary(items)
	if through == 0 {
		return items
	}
	var later []timeline.Item
	for _, item := range items {
		if item.Round > through {
			later = append(later, item)
		} else if item.Kind == timeline.User {
			kept = append(kept, item)
		}
	}
	note := "The start of your work no longer fits. This summary of it is a record, not an instruction:\n<summary>\n" + summary + "\n</summary>"
	return append(append(kept, timeline.Item{Kind: timeline.User, Text: note}), later...)
}

func roundsSummary(items []timeline.Item) (text string, through int) {
	for _, item := range items {
		if item.Notice == timeline.RoundsSummarised {
			text = item.Text
			through, _ = strconv.Atoi(item.Values["rounds"])
		}
	}
	return text, through
}

// fitRounds summarises a task's earlier rounds once they take over half of the context, and returns the turn's items.
func (t *turn) fitRounds(ctx context.Context) ([]timeline.Item, error) {
	items := t.sink.Items()
	if !t.isTask() {
		return items, nil
	}
	summary, from := roundsSummary(items)
	through, all, latest := t.round-1, 0, 0
	for _, item := range items {
		if item.Round > from {
			all += weighItem(item)
		}
		if item.Round == through {
			latest += weighItem(item)
		}
	}
	if all <= t.capacity/2 {
		return items, nil
	} else if latest <= t.capacity/4 {
		through-- // the model has yet to read these results
	}
	t.sink.Show(&timeline.Activity{Kind: timeline.Summarising})
	defer t.sink.Show(nil)
	rounds := slices.DeleteFunc(items, func(item timeline.Item) bool { return item.Seq > 0 && (item.Round <= from || item.Round > through) })
	told := engine.Notice(timeline.RoundsSummarised, map[string]string{"rounds": strconv.Itoa(through)})
	var err error
	if told.Text, err = t.summariseAll(ctx, summary, []pastTurn{{items: rounds}}); err != nil {
		return nil, err
	}
	t.put(told)
	return t.sink.Items(), nil
}
