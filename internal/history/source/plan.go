package source

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

// callOrPlan adds a use of a tool, or the plan that it sets if it is one of the agents' to-do tools.
func callOrPlan(into *history.Transcript, at timeline.Time, id, tool, arguments string) {
	switch strings.ReplaceAll(strings.ToLower(tool), "_", "") {
	case "todowrite", "writetodos", "todolist", "settodolist", "updateplan", "todo":
		// Without an id, its result would be taken for another call's.
		if steps := stepsOf(cmp.Or(gjson.Get(arguments, "todos").Raw, gjson.Get(arguments, "plan").Raw)); len(steps) > 0 {
			if into.Plan(at, steps); id != "" {
				return
			}
		}
	}
	into.Call(at, id, tool, arguments)
}

// stepsOf reads a JSON list of steps, under any of the names that agents give their text and state.
func stepsOf(list string) (steps []timeline.Step) {
	for _, entry := range gjson.Parse(list).Array() {
		text := cmp.Or(entry.Get("content").Str, entry.Get("step").Str, entry.Get("title").Str, entry.Get("description").Str)
		if text != "" {
			steps = append(steps, timeline.Step{Text: text, State: stepState(entry.Get("status").Str)})
		}
	}
	return steps
}

func stepState(status string) timeline.StepState {
	switch strings.ToLower(status) {
	case "completed", "done":
		return timeline.StepDone
	case "in_progress", "in progress":
		return timeline.StepActive
	}
	return timeline.StepPending
}
