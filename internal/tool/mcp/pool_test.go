package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

const largeID = `{"z":9007199254740993}`

func TestEveryTransportKeepsSchemasAndNumbersAsWritten(t *testing.T) {
	f := setUp(t)
	server := mcptest.Server(t.Context(), echo)
	server.AddTool(&sdk.Tool{Name: "all", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{IsError: true, StructuredContent: json.RawMessage(largeID), Content: []sdk.Content{
			&sdk.AudioContent{MIMEType: "audio/x-test", Data: []byte("a")},
			&sdk.ResourceLink{Name: "link", URI: "x://1"},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "x://2", Text: "words"}},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///a/b.pdf", MIMEType: "application/pdf", Blob: []byte("b")}},
		}}, nil
	})
	get := func(*http.Request) *sdk.Server { return server }
	sse := mcptest.Serve(t, sdk.NewSSEHandler(get, nil))
	f.add(tool.ServerDraft{Name: "http", URL: mcptest.Serve(t, streamable(server))})
	f.add(tool.ServerDraft{Name: "json", URL: mcptest.Serve(t, sdk.NewStreamableHTTPHandler(get, &sdk.StreamableHTTPOptions{JSONResponse: true, Stateless: true}))})
	f.add(tool.ServerDraft{Name: "sse", URL: sse, Transport: tool.SSE})
	f.add(tool.ServerDraft{Name: "guess", URL: sse})
	f.addProgram("stdio", "stdio")
	names := []string{"stdio", "http", "json", "sse", "guess"}
	tools := f.tools(names...)
	for _, name := range names {
		assert.Equal(t, echo.Schema, string(tools[name+"__echo"].Schema), name)
		assert.Equal(t, largeID, f.call(tools[name+"__echo"], largeID).Text, name)
	}
	for _, name := range names[1:] {
		assert.Equal(t, tool.Result{Failed: true, Text: "Resource link <x://1>\n\nResource <x://2>:\nwords\n\n" + largeID, Files: []tool.File{
			{Name: "result-1", MIME: "audio/x-test", Data: []byte("a")}, {Name: "b.pdf", MIME: "application/pdf", Data: []byte("b")},
		}}, f.call(tools[name+"__all"], "{}"), name)
	}
}

func TestServerWithoutTheOldHandshake(t *testing.T) {
	f := setUp(t)
	server := mcptest.Server(t.Context(), echo)
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if method == "initialize" {
				return nil, &jsonrpc.Error{Code: sdk.CodeUnsupportedProtocolVersion, Message: "too old"}
			}
			return next(ctx, method, request)
		}
	})
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{Stateless: true})
	f.add(tool.ServerDraft{Name: "s", URL: mcptest.Serve(t, handler)})
	assert.Equal(t, largeID, f.call(f.tools("s")["s__echo"], largeID).Text)
}

func TestLargeResultArrives(t *testing.T) {
	f := setUp(t)
	f.addProgram("s", "stdio")
	assert.Equal(t, 13<<20, len(f.call(f.tools("s")["s__large"], "{}").Files[0].Data))
}

func TestDeadProgramIsExplainedAndStartedAgain(t *testing.T) {
	f := setUp(t)
	f.addProgram("s", "stdio")
	tools := f.tools("s")
	_, err := tools["s__die"].Run(t.Context(), nil)
	assert.ErrorContains(t, err, "exit status 7")
	assert.ErrorContains(t, err, "last words •••")
	assert.Equal(t, "{}", f.call(tools["s__echo"], "{}").Text)
	log, err := f.Log(t.Context(), owner, "s")
	require.NoError(t, err)
	assert.Contains(t, log, "Banner with •••")

	_, err = f.Remove(t.Context(), owner, "s")
	require.NoError(t, err)
	assert.NotContains(t, f.keyFile(), "very-secret")
	_, err = tools["s__echo"].Run(t.Context(), nil)
	assert.ErrorContains(t, err, "removed")
}

func TestServersThatDoNotAnswerAreLeftOut(t *testing.T) {
	f := setUp(t)
	f.add(tool.ServerDraft{Name: "good", URL: mcptest.New(t, echo)})
	f.add(tool.ServerDraft{Name: "missing", Command: []string{"no-such-program"}})
	f.addProgram("mute", "mute")
	f.tools("good")
	missing, err := f.Start(t.Context(), owner, "missing")
	require.NoError(t, err)
	assert.Contains(t, missing.Error.Values["detail"], "none of these folders")

	for range 2 {
		f.patience = 0
		tools, unavailable := f.Tools(t.Context(), owner, []string{"mute", "good", "unknown", "GOOD"})
		assert.Len(t, tools, 1)
		require.Len(t, unavailable, 2)
		assert.Equal(t, fault.NotFound, unavailable[0].Error.Code)
		assert.Contains(t, unavailable[1].Error.Message, "goes on starting")
	}
	_, err = f.Start(t.Context(), "someone else", "good")
	assert.True(t, fault.Is(err, fault.NotFound))
}

func TestChangedToolsAreFollowedAndRemembered(t *testing.T) {
	f := setUp(t)
	server := mcptest.Server(t.Context(), echo)
	f.add(tool.ServerDraft{Name: "s", URL: mcptest.Serve(t, streamable(server))})
	require.Len(t, f.tools("s"), 1)
	for i := range 4 {
		mcptest.Add(t.Context(), server, mcptest.Tool{Name: fmt.Sprint("more.", i)})
	}
	for len(f.tools("s")) < 5 {
		<-f.events
	}
	for stored, _ := f.stored.Servers(t.Context(), owner); len(stored[0].Tools) < 5; stored, _ = f.stored.Servers(t.Context(), owner) {
		<-f.events
	}
}

func TestCancelReachesTheServer(t *testing.T) {
	f := setUp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancelled := make(chan struct{})
	f.add(tool.ServerDraft{Name: "s", URL: mcptest.New(t, echo, mcptest.Tool{Name: "wait", Run: func(ctx context.Context, _ json.RawMessage) tool.Result {
		cancel()
		<-ctx.Done()
		close(cancelled)
		return tool.Result{}
	}})})
	tools := f.tools("s")
	_, err := tools["s__wait"].Run(ctx, nil)
	assert.ErrorIs(t, err, context.Canceled)
	<-cancelled
	f.call(tools["s__echo"], "{}")
}

func TestForgottenSessionFailsOneCallAndIsReplaced(t *testing.T) {
	f := setUp(t)
	handler := streamable(mcptest.Server(t.Context(), echo))
	var forget atomic.Bool
	f.add(tool.ServerDraft{Name: "s", URL: mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte("tools/call")) && forget.Swap(false) {
			http.Error(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"No valid session"}}`, http.StatusBadRequest)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))})
	offered := f.tools("s")["s__echo"]
	forget.Store(true)
	_, err := offered.Run(t.Context(), nil)
	assert.True(t, fault.Is(err, fault.ServerFailed), err)
	f.call(offered, "{}")
}

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	f := setUp(t)
	other := mcptest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other origin was asked") }))
	handler := streamable(mcptest.Server(t.Context(), echo))
	address := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "header-secret", r.Header.Get("X-Key"))
		assert.Equal(t, "api_key=query-secret&team=a", r.URL.RawQuery)
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, other, http.StatusTemporaryRedirect)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))
	added := f.add(tool.ServerDraft{Name: "s", URL: address + "/?api_key=query-secret&team=a", Headers: map[string]string{"x-key": "header-secret"}})
	assert.NotContains(t, fmt.Sprint(added, f.stored.servers), "secret")
	f.tools("s")
	_, err := f.Add(t.Context(), owner, tool.ServerDraft{Name: "S", URL: address})
	assert.True(t, fault.Is(err, fault.NameTaken))

	kept := map[string]string{"X-Key": ""}
	_, err = f.Update(t.Context(), owner, added.ID, tool.ServerDraft{URL: address + "/moved?api_key=&team=a", Headers: kept})
	require.NoError(t, err)
	started, err := f.Start(t.Context(), owner, "s")
	require.NoError(t, err)
	assert.Contains(t, started.Error.Message, "another origin")

	_, err = f.Update(t.Context(), owner, added.ID, tool.ServerDraft{URL: other, Headers: kept})
	assert.ErrorContains(t, err, "entered again")
	_, err = f.Update(t.Context(), owner, added.ID, tool.ServerDraft{URL: other})
	require.NoError(t, err)
	assert.NotContains(t, f.keyFile(), "secret")
}
