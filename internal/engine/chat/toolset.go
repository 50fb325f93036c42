package chat

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// slowStart is how long servers may take before the turn says that it waits for them.
const slowStart = 200 * time.Millisecond

// Toolbox finds an agent's tools.
type Toolbox interface {
	// Open returns those that work, web search among them only if search is set, and why each of the rest does not.
	Open(ctx context.Context, starter access.Account, a agent.Agent, search bool) (tools []tool.Tool, leftOut map[string]fault.Code)
	// InFolder returns those of the workspace tools that the agent is not kept from.
	InFolder(starter access.Account, a agent.Agent, folder string) []tool.Tool
	// Expand adds the skills that a message mentions.
	Expand(message string) (expanded string, skills []string)
}

// toolset is what the model may call in this run.
type toolset struct {
	tools            []tool.Tool
	providerSearches bool
	// situational counts the last of tools, which come with the folder, the team or the task.
	situational int
	// noted has the tools and servers whose absence the turn has mentioned.
	noted map[string]bool
}

func (s toolset) find(name string) (tool.Tool, bool) {
	if at := slices.IndexFunc(s.tools, func(t tool.Tool) bool { return t.Name == name }); at >= 0 {
		return s.tools[at], true
	}
	return tool.Tool{}, false
}

// equip gathers the tools and skills, and says what is missing.
func (t *turn) equip(ctx context.Context) {
	t.tools.noted = map[string]bool{}
	for _, item := range t.sink.Items() {
		if item.Notice == timeline.ToolLeftOut {
			t.tools.noted[item.Values["name"]] = true
		}
	}
	if t.Agent.Deleted() {
		return
	}
	var skills []string
	if t.Message, skills = t.Toolbox.Expand(t.Message); len(skills) > 0 && t.round == 0 {
		t.put(engine.Notice(timeline.SkillsUsed, map[string]string{"names": strings.Join(skills, ", ")}))
	}

	t.tools.providerSearches = t.Turn.Search && t.Model.Searches
	var leftOut map[string]fault.Code
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		t.tools.tools, leftOut = t.Toolbox.Open(ctx, t.Starter, t.Agent.Agent, t.Turn.Search && !t.Model.Searches)
	}()
	select {
	case <-opened:
	case <-time.After(slowStart):
		t.sink.Show(&timeline.Activity{Kind: timeline.Connecting})
		<-opened
		t.sink.Show(nil)
	}
	own := len(t.tools.tools)
	if t.Folder != "" {
		t.tools.tools = append(t.tools.tools, t.Toolbox.InFolder(t.Starter, t.Agent.Agent, t.Folder)...)
	}
	if t.tools.tools = append(t.tools.tools, t.Team...); t.isTask() {
		t.tools.tools = append(t.tools.tools, tool.Tool{Spec: planSpec, Run: t.updatePlan}, tool.Tool{Spec: askSpec})
	}
	t.tools.situational = len(t.tools.tools) - own
	for _, name := range slices.Sorted(maps.Keys(leftOut)) {
		if ctx.Err() == nil {
			t.note(name, leftOut[name])
		}
	}
}

func (t *turn) note(name string, why fault.Code) {
	if !t.tools.noted[name] {
		t.tools.noted[name] = true
		t.put(engine.Notice(timeline.ToolLeftOut, map[string]string{"name": name, "code": string(why)}))
	}
}

// noteLeftOut mentions the tools that did not reach the model, unless they are only those that most agents have.
func (t *turn) noteLeftOut(reply wire.Reply) {
	for _, name := range reply.LeftOut {
		t.note(name, fault.Rejected)
	}
	uncommon := func(x tool.Tool) bool { return x.Name != tool.CurrentTime && x.Name != tool.ReadPage }
	if reply.NoTools && (slices.ContainsFunc(t.tools.tools, uncommon) || t.needsReader()) {
		t.note(t.Model.Name, fault.NoTools)
	}
}

// offered describes the tools. The way to read on comes with the first result that needs it.
func (t *turn) offered(items []timeline.Item) (specs []tool.Spec) {
	for _, x := range t.tools.tools {
		specs = append(specs, x.Spec)
	}
	long := func(item timeline.Item) bool { return item.Call != nil && item.Call.Whole != nil }
	if slices.ContainsFunc(items, long) || slices.ContainsFunc(t.past.turns, func(turn pastTurn) bool { return slices.ContainsFunc(turn.items, long) }) {
		specs = append(specs, readMoreSpec)
	}
	if t.needsReader() {
		specs = append(specs, readAttachmentSpec)
	}
	return specs
}

// toolNamed also knows the ways to read on.
func (t *turn) toolNamed(name string) (tool.Tool, bool) {
	switch name {
	case tool.ReadMore:
		return tool.Tool{Spec: readMoreSpec, Run: t.readMore}, true
	case tool.ReadAttachment:
		return tool.Tool{Spec: readAttachmentSpec, Run: t.readAttachment}, true
	}
	return t.tools.find(name)
}
