package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workflow"
)

// question is the input of a step that asks a model.
type question struct {
	Question     string `json:"question"`
	Instructions string `json:"instructions,omitempty"`
	Model        string `json:"model"`
}

func (r *run) modelRef(ctx context.Context, step workflow.Step) (string, error) {
	model, err := r.Models.Resolve(ctx, access.House, cmp.Or(step.Model, r.Turn.Model))
	if err != nil {
		return "", errors.New(fault.From(err).Message) // so that the run's error names the line
	}
	return model.Ref, nil
}

// do works from the item's arguments, which are what the user saw and allowed.
func (r *run) do(ctx context.Context, step workflow.Step, item timeline.Item) (result tool.Result, err error) {
	switch {
	case step.Kind == workflow.Call:
		called, err := r.toolNamed(ctx, step.Tool)
		if err != nil {
			return result, err
		}
		return engine.RunTool(ctx, called, *item.Call)
	case step.Agent != "":
		return r.Flow.AskAgent(ctx, step.Agent, gjson.Get(item.Call.Arguments, "task").Str)
	}
	var asked question
	job := r.Job
	if err = json.Unmarshal([]byte(item.Call.Arguments), &asked); err == nil {
		job.Model, err = r.Models.Resolve(ctx, access.House, asked.Model)
	}
	if err == nil {
		result.Text, err = r.Asker.Answer(ctx, job, r.sink, item.Seq, asked.Instructions, asked.Question)
	}
	return result, err
}

// toolNamed opens a tool when a step first needs it, with the starter's powers, and under the rules of the agents above.
func (r *run) toolNamed(ctx context.Context, name string) (tool.Tool, error) {
	if found, open := r.tools[name]; open {
		return found, nil
	}
	wanted := agent.Agent{Rules: r.Agent.Agent.Rules, Tools: []string{tool.ChoiceOf(name)}}
	if who := r.Agent; wanted.Tools[0] == tool.Computer && !who.IsWorkflow() && !slices.Contains(who.Agent.Tools, tool.Computer) {
		wanted.Tools = nil
	}
	if tool.IsServed(name) {
		servers, err := r.Servers.Servers(ctx, access.House)
		if err != nil {
			return tool.Tool{}, err
		}
		for _, server := range servers {
			if tool.IsServedBy(name, server.Name) && wanted.Rules[agent.ServerMark+server.Name] != agent.Never {
				wanted.Servers = append(wanted.Servers, server.Name)
			}
		}
	}
	tools, _ := r.Toolbox.Open(ctx, r.Starter, wanted, name == tool.WebSearch)
	if slices.Contains(tool.OfFolder, name) {
		if r.Folder == "" {
			return tool.Tool{}, fmt.Errorf("%s needs a folder; run the workflow in a conversation that has one", name)
		}
		tools = r.Toolbox.InFolder(r.Starter, wanted, r.Folder)
	}
	for _, found := range tools {
		r.tools[found.Name] = found
	}
	if found, open := r.tools[name]; open {
		return found, nil
	}
	return tool.Tool{}, fmt.Errorf("the tool %s is not available here; check that it is set up, and switched on for the agent", name)
}
