package mcp

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

func question() *sdk.ElicitParams {
	return &sdk.ElicitParams{Message: "Where to?", RequestedSchema: json.RawMessage(`{"type":"object","properties":{"zone":{"type":"string"},"age":{"type":"integer"}}}`)}
}

// askingServer's tool returns the answer to its form. For an older client, the SDK sends that form as a request.
func askingServer(t *testing.T) *sdk.Server {
	server := mcptest.Server(t.Context())
	server.AddTool(&sdk.Tool{Name: "ask", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(_ context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if call.Params.RequestState != "asked" {
			return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{"q": question()}, RequestState: "asked"}, nil
		}
		answer, err := json.Marshal(call.Params.InputResponses["q"])
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(answer)}}}, err
	})
	return server
}

func TestFormsAreAnsweredOrCancelledInEveryProtocol(t *testing.T) {
	f := setUp(t)
	older, newer := askingServer(t), askingServer(t)
	newer.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if method == "initialize" {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "no handshake"}
			}
			return next(ctx, method, request)
		}
	})
	f.add(tool.ServerDraft{Name: "http", URL: mcptest.Serve(t, streamable(older))})
	f.add(tool.ServerDraft{Name: "sse", Transport: tool.SSE, URL: mcptest.Serve(t, sdk.NewSSEHandler(func(*http.Request) *sdk.Server { return older }, nil))})
	f.add(tool.ServerDraft{Name: "newer", URL: mcptest.Serve(t,
		sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return newer }, &sdk.StreamableHTTPOptions{Stateless: true}))})
	for name, offered := range f.tools("http", "sse", "newer") {
		ctx := tool.Surround(t.Context(), tool.Surroundings{Ask: func(_ context.Context, form timeline.Form) (timeline.Form, bool, error) {
			assert.Equal(t, []string{"Where to?", "zone", "age"}, []string{form.Message, form.Fields[0].Name, form.Fields[1].Name}, name)
			form.Values = map[string][]string{"age": {"7"}}
			return form, true, nil
		}})
		result, err := offered.Run(ctx, nil)
		require.NoError(t, err, name)
		assert.JSONEq(t, `{"action":"accept","content":{"age":7}}`, result.Text, name)
		assert.JSONEq(t, `{"action":"cancel"}`, f.call(offered, "{}").Text, name)

		stopping, stop := context.WithCancel(t.Context())
		closed := false
		_, err = offered.Run(tool.Surround(stopping, tool.Surroundings{Ask: func(ctx context.Context, form timeline.Form) (timeline.Form, bool, error) {
			stop()
			<-ctx.Done()
			closed = true
			return form, false, ctx.Err()
		}}), nil)
		assert.ErrorIs(t, err, context.Canceled, name)
		assert.True(t, closed, name)
	}
}

func TestFormOutsideACallIsCancelled(t *testing.T) {
	f := setUp(t)
	server := askingServer(t)
	f.add(tool.ServerDraft{Name: "sse", Transport: tool.SSE, URL: mcptest.Serve(t, sdk.NewSSEHandler(func(*http.Request) *sdk.Server { return server }, nil))})
	f.tools("sse")
	for session := range server.Sessions() {
		answer, err := session.Elicit(t.Context(), question())
		require.NoError(t, err)
		assert.Equal(t, "cancel", answer.Action)
	}
}

func TestDraftsCarrySecretsAndTheToken(t *testing.T) {
	f := setUp(t)
	web := tool.ServerDraft{Name: "web", Transport: tool.HTTP, URL: "http://127.0.0.1/mcp?key=a%20b&x=1", Headers: map[string]string{"X-Team": "blue"}}
	require.NoError(t, f.saveKey(t.Context(), grantAccount(f.add(web)), json.RawMessage(`{"token":{"access_token":"current"}}`)))
	f.addProgram("local", "mute")
	drafts, err := f.Drafts(t.Context(), owner, []string{"web", "local", "WEB"})
	require.NoError(t, err)
	require.Len(t, drafts, 2)
	web.Headers["Authorization"] = "Bearer current"
	assert.Equal(t, web, drafts[0])
	assert.Equal(t, "very-secret", drafts[1].Env["TOKEN"])
	_, err = f.Drafts(t.Context(), "another", []string{"web"})
	assert.True(t, fault.Is(err, fault.NotFound))
}

func TestAFormThatMayBeAnothersIsShownToNobody(t *testing.T) {
	var running calls
	begin := func(person string) (end func()) {
		called := OnBehalfOf(person, []tool.Tool{{Run: func(ctx context.Context, _ json.RawMessage) (tool.Result, error) {
			end = running.add(context.WithValue(ctx, tapKey{}, new(tap)))
			return tool.Result{}, nil
		}}})
		_, _ = called[0].Run(t.Context(), nil)
		return end
	}
	defer begin("ada")()
	defer begin("ada")()
	call, release := running.claim(question())
	require.NotNil(t, call)
	release()
	defer begin("ben")()
	call, _ = running.claim(question())
	assert.Nil(t, call)
}
