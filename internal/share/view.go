package share

import (
	"cmp"
	"context"
	"os"
	"strings"

	"parley/internal/fault"
	"parley/internal/secret"
	"parley/internal/store"
	"parley/internal/timeline"
)

// view is what a page's readers get of a conversation. It builds each turn and item
// anew from the fields that may show, so one that is added later stays out until it is named here.
type view struct {
	*Pages
	store.Share
	title string
	cover cover
}

func (p *Pages) view(ctx context.Context, share store.Share) (view, error) {
	c, err := p.Store.Conversation(ctx, share.Owner, share.Conversation)
	if err != nil {
		return view{}, err
	}
	home, _ := os.UserHomeDir() // with none, there is none to hide
	v := view{Pages: p, Share: share, cover: cover{keys: p.Keys.Masker(ctx), home: home}}
	v.title = v.cover.in(timeline.Turn{Path: c.Workspace.Path}).title(c.Title)
	return v, nil
}

func (v view) turn(turn timeline.Turn) timeline.Turn {
	c := v.cover.in(turn)
	// A model that is named by its file has the file's path in its name.
	shown := timeline.Turn{Position: turn.Position, Status: turn.Status, Agent: turn.Agent, AgentName: c.text(turn.AgentName), ModelName: c.text(cmp.Or(turn.ModelName, turn.Model))}
	if turn.Error != nil && v.Tools {
		shown.Error = &fault.Error{Message: c.text(turn.Error.Message)}
	}
	return shown
}

// shows says which items are on the page, and with them their files.
func (v view) shows(turn timeline.Turn, item timeline.Item) bool {
	// A text that is still being written may end in half a key.
	if turn.Status == timeline.Running && item.Kind != timeline.User {
		return false
	}
	switch item.Kind {
	case timeline.User, timeline.Assistant:
		return true
	case timeline.Reasoning:
		return v.Reasoning
	case timeline.Tool, timeline.DelegationItem, timeline.Plan, timeline.FormItem, timeline.GoalItem:
		return v.Tools
	case timeline.Notice:
		return v.Tools && item.Notice == timeline.AgentSays
	}
	return false
}

func (v view) item(turn timeline.Turn, item timeline.Item) timeline.Item {
	c := v.cover.in(turn)
	// The names of the files are masked where those are listed.
	shown := timeline.Item{Kind: item.Kind, Seq: item.Seq, CreatedAt: item.CreatedAt, Attachments: item.Attachments, Files: item.Files}
	switch {
	case item.Kind == timeline.Assistant || item.Kind == timeline.Reasoning:
		shown.Text = c.prose(item.Text)
	case item.Kind == timeline.User:
		shown.Text = c.text(item.Text)
	case item.Kind == timeline.Notice:
		shown.Notice, shown.Values = item.Notice, map[string]string{"text": c.detail(item.Values["text"])}
	case item.Call != nil:
		shown.Call = c.call(*item.Call)
		// What a model is told of a tool that is missing lists the agent's tools, which is for its editors.
		if !item.Is(timeline.CallMissing) {
			shown.Text = c.detail(item.Text)
		}
	case item.Goal != nil:
		shown.Goal = &timeline.Goal{Objective: c.detail(item.Goal.Objective)}
	case item.Card != nil && item.Card.Form != nil:
		shown.Card = &timeline.Card{Form: c.form(*item.Card.Form)}
	}
	for _, step := range item.Steps {
		shown.Steps = append(shown.Steps, timeline.Step{Text: c.detail(step.Text), State: step.State})
	}
	for _, link := range item.Links {
		shown.Links = append(shown.Links, timeline.Link{URL: c.detail(link.URL), Title: c.detail(link.Title)})
	}
	return shown
}

func (c cover) call(call timeline.Call) *timeline.Call {
	shown := &timeline.Call{Tool: c.detail(call.Label()), Arguments: c.detail(call.Arguments), State: call.State}
	if call.Whole != nil {
		shown.Whole = new(timeline.File)
	}
	if effect := call.Effect; effect != nil {
		shown.Effect = &timeline.Effect{Command: c.detail(effect.Command)}
		for _, diff := range effect.Diffs {
			shown.Effect.Diffs = append(shown.Effect.Diffs, timeline.Diff{Path: c.detail(diff.Path), Patch: c.detail(diff.Patch)})
		}
	}
	return shown
}

func (c cover) form(form timeline.Form) *timeline.Form {
	shown := &timeline.Form{Message: c.detail(form.Message), Values: map[string][]string{}}
	for _, field := range form.Fields {
		// An answer is often a secret only by the name of its question.
		answer := secret.Variable(field.Name+" "+field.Title, strings.Join(form.Values[field.Name], ", "))
		shown.Fields = append(shown.Fields, timeline.Field{Name: field.Name, Title: c.detail(cmp.Or(field.Title, field.Name))})
		shown.Values[field.Name] = []string{c.detail(answer)}
	}
	return shown
}
