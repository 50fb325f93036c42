package runtime

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

// workshop is a world whose agent "worker" has the tools of an MCP server "box".
type workshop struct {
	*world
	worker agent.Agent
	// runs counts the runs of box__act and box__slow.
	runs atomic.Int32
	// A run of box__slow sends to begun, and ends when finish is closed.
	begun, finish chan struct{}
}

// obedient reads the user's message as a script. Rounds are parted by ";", and a round's calls by
// "+", each as NAME or NAME ARGUMENTS. After the last it answers with the results of that round.
func obedient(e *providertest.Exchange) {
	var rounds, results []string
	round := 0
	for _, message := range e.Request.Messages {
		switch {
		case message.Role == "user" && !strings.Contains(message.Content, "limit of 20 rounds"):
			rounds, round, results = strings.Split(message.Content, ";"), 0, nil
		case len(message.Calls) > 0:
			round, results = round+1, nil
		case message.Role == "tool":
			results = append(results, message.Content)
		}
	}
	defer e.Finish()
	if round >= len(rounds) || len(e.Request.Tools) == 0 || rounds[round] == "hello" {
		e.Text("Said: " + strings.Join(results, " | "))
		return
	}
	for i, call := range strings.Split(rounds[round], "+") {
		name, arguments, _ := strings.Cut(call, " ")
		e.Call(fmt.Sprint("call_", round, "_", i), name, arguments)
	}
}

func newWorkshop(t *testing.T, script func(*providertest.Exchange)) *workshop {
	w := &workshop{world: newWorld(t, script), begun: make(chan struct{}, 9), finish: make(chan struct{})}
	const anything = `{"type":"object"}`
	url := mcptest.New(t,
		mcptest.Tool{Name: "act", Schema: `{"type":"object","properties":{"n":{"type":"integer"}}}`, Run: func(_ context.Context, arguments json.RawMessage) tool.Result {
			w.runs.Add(1)
			return tool.Result{Text: "did " + string(arguments)}
		}},
		mcptest.Tool{Name: "slow", Schema: anything, Run: func(ctx context.Context, _ json.RawMessage) tool.Result {
			w.runs.Add(1)
			w.begun <- struct{}{}
			select {
			case <-w.finish:
			case <-ctx.Done():
			case <-t.Context().Done():
			}
			return tool.Result{Text: "at last"}
		}},
		mcptest.Tool{Name: "big", Schema: anything, Run: func(context.Context, json.RawMessage) tool.Result {
			return tool.Result{Text: strings.Repeat("字", 30_000) + "the end", Files: []tool.File{{MIME: "image/gif", Data: []byte("GIF89a")}}}
		}},
	)
	must(w.Servers.Add(tool.ServerDraft{Name: "box", URL: url}))(t)
	w.set(func(s *protocol.Settings) { s.ModelTitles = false })
	w.worker = must(w.Agents.Save(agent.Agent{
		Name: "worker", AllowChat: true, Instructions: "Work.", Servers: []string{"box"}, Tools: []string{tool.CurrentTime, tool.ReadPage},
	}))(t)
	return w
}

func (w *workshop) allow(names ...string) *workshop {
	for _, name := range names {
		w.worker.Rules[name] = agent.Allow
	}
	must(w.Agents.Save(w.worker))(w.t)
	return w
}

func (w *workshop) ask(script string) string {
	return w.say(protocol.Send{Agent: "worker", Text: script})
}

func (w *workshop) begin(script string) string {
	return must(w.Conversations.Send(protocol.Send{Agent: "worker", Text: script}))(w.t).Conversation.ID
}

func (w *workshop) cards() []protocol.Pending { return must(w.Approvals.List())(w.t) }

// decide answers the first card, and waits for the turn to rest again.
func (w *workshop) decide(decision protocol.Decision) timeline.Page {
	card := w.cards()[0]
	decision.ID = card.ID
	require.NoError(w.t, w.Approvals.Decide(decision))
	return w.settle(card.Conversation)
}

func (w *world) lastRequest() providertest.Request {
	requests := w.model.Requests()
	return requests[len(requests)-1]
}

func states(page timeline.Page) (all []timeline.CallState) {
	for _, item := range page.Items {
		if item.Call != nil {
			all = append(all, item.Call.State)
		}
	}
	return all
}

func lastItem(page timeline.Page) timeline.Item { return page.Items[len(page.Items)-1] }
