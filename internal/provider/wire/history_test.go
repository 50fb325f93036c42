package wire

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// step is one block of a request, whatever its format.
type step struct{ role, kind, id, name, arguments, signature string }

type anyBlock struct {
	Type, ID, Name, Text, Arguments, Role, ThoughtSignature string
	Input                                                   json.RawMessage
	CallID                                                  string `json:"call_id"`
	ToolUseID                                               string `json:"tool_use_id"`
	FunctionCall, FunctionResponse                          *struct {
		ID, Name string
		Args     json.RawMessage
	}
}

type anyRequest struct {
	Tools    []json.RawMessage
	Thinking json.RawMessage
	Input    []anyBlock
	Contents []struct {
		Role  string
		Parts []anyBlock
	}
	Messages []struct {
		Role    string
		Content []anyBlock
		Calls   []chatCall `json:"tool_calls"`
		CallID  string     `json:"tool_call_id"`
	}
}

func (r anyRequest) steps(kind provider.Kind) (steps []step) {
	kinds := map[string]string{"tool_use": "call", "function_call": "call", "tool_result": "result", "function_call_output": "result"}
	add := func(role string, b anyBlock) {
		s := step{role, b.Type, b.ID, b.Name, b.Arguments + string(b.Input), b.ThoughtSignature}
		if kinds[b.Type] != "" {
			s.kind = kinds[b.Type]
		}
		switch {
		case b.CallID+b.ToolUseID != "":
			s.id = b.CallID + b.ToolUseID
		case b.FunctionCall != nil:
			s.kind, s.id, s.name, s.arguments = "call", b.FunctionCall.ID, b.FunctionCall.Name, string(b.FunctionCall.Args)
		case b.FunctionResponse != nil:
			s.kind, s.id = "result", b.FunctionResponse.ID
		}
		steps = append(steps, s)
	}
	for _, item := range r.Input {
		add(item.Role, item)
	}
	for _, content := range r.Contents {
		for _, part := range content.Parts {
			add(content.Role, part)
		}
	}
	for _, message := range r.Messages {
		switch {
		case kind == provider.Anthropic:
			for _, block := range message.Content {
				add(message.Role, block)
			}
		case message.Role == "tool":
			add("user", anyBlock{Type: "tool_result", CallID: message.CallID})
		default:
			add(message.Role, anyBlock{Type: "text"})
		}
		for _, call := range message.Calls {
			add(message.Role, anyBlock{Type: "tool_use", ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
	}
	return steps
}

// requireValid applies the rules by which the providers answer 400.
func requireValid(t *testing.T, kind provider.Kind, body string) {
	var request anyRequest
	require.NoError(t, unmarshal([]byte(body), &request))
	steps := request.steps(kind)
	require.Equal(t, "user", steps[0].role, body)
	seen, open, searching := map[string]bool{}, map[string]bool{}, map[string]bool{}
	turn := 0
	for i, s := range steps {
		switch s.kind {
		case "call":
			require.Regexp(t, `^[\w-]{1,40} [a-zA-Z_][\w-]{0,63} {`, s.id+" "+s.name+" "+s.arguments, body)
			require.True(t, json.Valid([]byte(s.arguments)) && !seen[s.id], body)
			require.False(t, kind == provider.Gemini && len(open) == 0 && s.signature == "", body)
			require.False(t, kind == provider.Anthropic && request.Tools == nil, body)
			require.False(t, len(open) > 0 && steps[i-1].kind == "result", body)
			seen[s.id], open[s.id] = true, true
		case "result":
			require.True(t, open[s.id], body)
			delete(open, s.id)
		case "server_tool_use":
			searching[s.id] = true
		case "web_search_tool_result":
			require.True(t, searching[s.id], body)
			delete(searching, s.id)
		case "reasoning":
			require.NotEmpty(t, steps[i+1].id, body)
		}
		if s.role == "user" && s.kind != "result" {
			require.Empty(t, open, body)
			require.Empty(t, searching, body)
			if i == 0 || (steps[i-1].kind != "result" && steps[i-1].role != "user") {
				turn = i
			}
		}
	}
	require.Empty(t, open, body)
	if last := steps[len(steps)-1]; kind != provider.OpenAI && !strings.Contains(last.kind, "tool_") {
		require.Equal(t, "user", last.role, body)
	}
	for _, s := range steps[turn:] {
		if request.Thinking != nil && s.role == "assistant" {
			require.Equal(t, "thinking", s.kind, body)
			break
		}
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func damaged(random *rand.Rand, parts []Part, round int) (kept []Part) {
	for _, part := range parts {
		part.Opaque = []byte(strings.ReplaceAll(string(part.Opaque), "srv1", fmt.Sprint("srv", round)))
		switch random.IntN(10) {
		case 0:
			continue
		case 1:
			part.Opaque = nil
		case 2:
			return kept
		}
		if part.Kind == ToolCall {
			part.Call = &Call{
				ID:        pick(random, part.Call.ID, "", "a.b:0", strings.Repeat("x", 90)),
				Name:      pick(random, part.Call.Name, "", "9 天氣", strings.Repeat("n", 90)),
				Arguments: pick(random, part.Call.Arguments, "", `{"a":`, "[1]", "null"),
			}
			part.Result = pick(random, nil, &tool.Result{}, &tool.Result{Text: "no", Failed: true}, &tool.Result{Files: []tool.File{picture, {Name: "a.pdf"}}})
		}
		kept = append(kept, part)
	}
	return kept
}

func TestAnyCutOrForeignHistoryMakesAValidRequest(t *testing.T) {
	var rounds [][]Part
	for _, kind := range kinds {
		for _, stream := range []string{fixtures[kind].whole(), callStreams[kind], searchStreams[kind]} {
			reply, err := parse(t, kind, stream)
			require.NoError(t, err)
			rounds = append(rounds, reply.Parts)
		}
	}
	paused, err := parse(t, provider.Anthropic, pausedSearch)
	require.NoError(t, err)
	rounds = append(rounds, paused.Parts)
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 600 {
			request := withTools()
			request.Messages, request.Depth = nil, pick(random, timeline.Fast, timeline.Deep)
			request.Tools, request.ToolsOff, request.Search = pick(random, nil, request.Tools), random.IntN(4) == 0, random.IntN(2) == 0
			for round := range random.IntN(8) {
				request.Messages = append(request.Messages, pick(random, say(User, pick(random, "hi", " ")),
					Message{Assistant, damaged(random, pick(random, rounds...), round)}, Message{Assistant, damaged(random, pick(random, rounds...), round)}))
			}
			before := marshal(request.Messages)
			requireValid(t, kind, sent(t, kind, "", request))
			require.Equal(t, before, marshal(request.Messages), "the caller's messages were changed")
		}
	})
}
