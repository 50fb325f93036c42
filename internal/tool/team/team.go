// Package team words the tools with which an agent hands work to others.
package team

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Lead is the conversation that delegates.
type Lead interface {
	// Delegate and FollowUp return the task's answer.
	Delegate(ctx context.Context, to agent.Offer, task string) (tool.Result, error)
	FollowUp(ctx context.Context, task timeline.Conversation, message string) (tool.Result, error)
	Accept(ctx context.Context, id string) (result string, err error)
	Cancel(ctx context.Context, id string) error
	// Tasks are its own, and none of theirs.
	Tasks(ctx context.Context) ([]timeline.Conversation, error)
}

type arguments struct{ Agent, Task, ID, Intent, Message string }

// Tools returns none for an agent that has nobody to delegate to.
func Tools(lead Lead, members []agent.Offer) []tool.Tool {
	if len(members) == 0 {
		return nil
	}
	roster, who := agent.Roster{Offers: members}, ""
	for _, member := range members {
		who += "\n- " + strings.TrimSuffix(member.Agent.Name+": "+member.Agent.Description, ": ")
	}
	onTask := func(do func(context.Context, timeline.Conversation, arguments) (tool.Result, error)) func(context.Context, arguments) (tool.Result, error) {
		return func(ctx context.Context, a arguments) (tool.Result, error) {
			tasks, err := lead.Tasks(ctx)
			if at := slices.IndexFunc(tasks, func(task timeline.Conversation) bool { return task.ID == a.ID }); at >= 0 {
				return do(ctx, tasks[at], a)
			} else if err == nil {
				err = fmt.Errorf("this conversation has no task %.40q; %s shows its tasks", a.ID, tool.ListTasks)
			}
			return tool.Result{}, err
		}
	}
	return []tool.Tool{
		define(tool.Delegate, "Hands a task to another agent, and returns its answer. It sees nothing of this conversation, so say all that it needs. "+
			"It works in your folder, if you have one. Several calls run side by side. The agents are:"+who, []string{"agent", "task"},
			func(ctx context.Context, a arguments) (tool.Result, error) {
				to, err := roster.Find(a.Agent)
				if err != nil {
					return tool.Result{}, fmt.Errorf("you may not delegate to %.60q. The agents are:%s", a.Agent, who)
				}
				return lead.Delegate(ctx, to, a.Task)
			}),
		define(tool.ListTasks, "Lists the tasks that you have delegated, with the id, intent and state of each.", nil,
			func(ctx context.Context, _ arguments) (tool.Result, error) {
				tasks, err := lead.Tasks(ctx)
				text := fmt.Sprintf("%d tasks", len(tasks))
				for _, task := range tasks {
					text += fmt.Sprintf("\nid %s, intent %q, %s, last turn %s", task.ID, task.Delegation.Intent, task.Delegation.State, task.Status)
				}
				return tool.Result{Text: text}, err
			}),
		define(tool.FollowUp, "Sends a message to an open task, whose agent remembers its work, and returns the answer. Give the intent that "+
			tool.ListTasks+" shows for it. Work with any other intent is refused: delegate that anew.", []string{"id", "intent", "message"},
			onTask(func(ctx context.Context, task timeline.Conversation, a arguments) (tool.Result, error) {
				if stated, _ := timeline.ShortTitle(a.Intent); !strings.EqualFold(stated, task.Delegation.Intent) && a.Intent != task.Delegation.Intent {
					return tool.Result{}, fmt.Errorf("that task's intent is %q; delegate other work anew", task.Delegation.Intent)
				}
				return lead.FollowUp(ctx, task, a.Message)
			})),
		define(tool.AcceptTask, "Ends a task that is done, and returns its result.", []string{"id"},
			onTask(func(ctx context.Context, task timeline.Conversation, _ arguments) (tool.Result, error) {
				result, err := lead.Accept(ctx, task.ID)
				return tool.Result{Text: result}, err
			})),
		define(tool.CancelTask, "Ends a task for good, and stops all work below it. What it has done is not undone.", []string{"id"},
			onTask(func(ctx context.Context, task timeline.Conversation, _ arguments) (tool.Result, error) {
				return tool.Result{Text: "Cancelled."}, lead.Cancel(ctx, task.ID)
			})),
	}
}

// define makes a tool whose arguments are texts, all required.
func define(name, description string, fields []string, run func(context.Context, arguments) (tool.Result, error)) tool.Tool {
	properties := map[string]any{}
	for _, field := range fields {
		properties[field] = map[string]any{"type": "string", "minLength": 1}
	}
	schema, _ := json.Marshal(map[string]any{"type": "object", "properties": properties, "required": append([]string{}, fields...)})
	return tool.Tool{
		Spec: tool.Spec{Name: name, Description: description, Schema: schema},
		Run: func(ctx context.Context, raw json.RawMessage) (tool.Result, error) {
			var a arguments
			if err := json.Unmarshal(raw, &a); err != nil {
				return tool.Result{}, err
			}
			return run(ctx, a)
		},
	}
}
