// Package mcptest runs MCP servers for tests.
package mcptest

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/tool"
)

// Tool is a scripted tool. An empty Schema accepts any object.
type Tool struct {
	Name   string
	Schema string
	// Run's context ends when the call is cancelled, or the test is over.
	Run func(ctx context.Context, args json.RawMessage) tool.Result
}

// New returns the address of a streamable HTTP server on loopback, which ends with the test.
func New(t testing.TB, tools ...Tool) string {
	server := Server(t.Context(), tools...)
	return Serve(t, sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil))
}

// Serve returns the address of a handler on loopback. Open streams do not hold up the end of the test.
func Serve(t testing.TB, handler http.Handler) string {
	web := httptest.NewServer(handler)
	t.Cleanup(func() {
		_ = web.Listener.Close()
		web.CloseClientConnections()
		web.Close()
	})
	return web.URL
}

// Server returns a server for any transport, whose sessions and calls end with life.
func Server(life context.Context, tools ...Tool) *sdk.Server {
	// Short pages make every client page.
	server := sdk.NewServer(&sdk.Implementation{Name: "mcptest"}, &sdk.ServerOptions{PageSize: 2})
	for _, scripted := range tools {
		Add(life, server, scripted)
	}
	context.AfterFunc(life, func() {
		for session := range server.Sessions() {
			_ = session.Close()
		}
	})
	return server
}

// Add gives a server one more tool, and tells its clients.
func Add(life context.Context, server *sdk.Server, scripted Tool) {
	schema := json.RawMessage(cmp.Or(scripted.Schema, `{"type":"object"}`))
	server.AddTool(&sdk.Tool{Name: scripted.Name, InputSchema: schema}, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(life, cancel)()
		return encode(scripted.Run(ctx, call.Params.Arguments)), nil
	})
}

func encode(result tool.Result) *sdk.CallToolResult {
	encoded := &sdk.CallToolResult{IsError: result.Failed, Content: []sdk.Content{}}
	if result.Text != "" {
		encoded.Content = append(encoded.Content, &sdk.TextContent{Text: result.Text})
	}
	for _, file := range result.Files {
		var content sdk.Content = &sdk.EmbeddedResource{Resource: &sdk.ResourceContents{
			URI: "file:///" + url.PathEscape(file.Name), MIMEType: file.MIME, Blob: file.Data,
		}}
		if file.Name == "" && strings.HasPrefix(file.MIME, "image/") {
			content = &sdk.ImageContent{MIMEType: file.MIME, Data: file.Data}
		}
		encoded.Content = append(encoded.Content, content)
	}
	return encoded
}
