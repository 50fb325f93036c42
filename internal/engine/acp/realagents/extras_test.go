//go:build realagents

package realagents

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/decode"
	"parley/internal/attachment/worker"
	"parley/internal/cli"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == worker.CommandName {
		_ = decode.Serve()
		return
	}
	if len(os.Args) > 1 && (os.Args[1] == protocol.LendCommand || os.Args[1] == "import") {
		os.Exit(cli.Main())
	}
	acptest.Main()
	m.Run()
}

// serveNotes is an MCP server, which notes when an agent lists its tools.
func (w *world) serveNotes(t *testing.T) (url string) {
	notes := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	mcp.AddTool(notes, &mcp.Tool{Name: "look_up", Description: "Looks up a note."}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{}, nil, nil
	})
	notes.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				w.notesListed.Store(true)
			}
			return next(ctx, method, request)
		}
	})
	server := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return notes }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(server.Close)
	return server.URL
}

func attachmentsReachTheModel(t *testing.T, w *world) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))))
	paths := []string{filepath.Join(t.TempDir(), "note.txt"), filepath.Join(t.TempDir(), "picture.png")}
	require.NoError(t, os.WriteFile(paths[0], []byte("The word is marzipan."), 0o600))
	require.NoError(t, os.WriteFile(paths[1], picture.Bytes(), 0o600))
	chips, err := w.Attach(w.conversation, client.FromPaths(paths))
	require.NoError(t, err)
	w.sendAs(t, protocol.Send{Text: "Look at these.", Attachments: []string{chips[0].Attachment.ID, chips[1].Attachment.ID}}, nil)
	w.end(t, timeline.Completed)
	assert.True(t, strings.Contains(w.model.seen(), "marzipan"), "the text")
	assert.True(t, strings.Contains(w.model.seen(), "iVBORw0KGgo") || strings.Contains(w.model.seen(), "/9j/"), "the picture")
}
