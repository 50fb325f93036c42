package main

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
	"parley/internal/terminal"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

// atTerminal returns all that a command prints there.
func (u user) atTerminal(args ...string) string {
	cmd := u.command(args...)
	screen, err := pty.Start(cmd)
	require.NoError(u.t, err)
	defer screen.Close()
	printed, _ := io.ReadAll(screen) // which ends in an error on Linux
	_ = cmd.Wait()
	return strings.ReplaceAll(string(printed), "\r\n", "\n")
}

func TestNoCommandLetsTextDriveTheTerminal(t *testing.T) {
	const hostile = "\u202e\u009b2J\x7f\x1b]2;x\a\bowned"
	arguments, _ := json.Marshal(map[string]string{"to": hostile})
	u := newUser(t, func(e *providertest.Exchange) {
		switch message := e.Request.Messages[len(e.Request.Messages)-1].Content; message {
		case "fail":
			quoted, _ := json.Marshal(hostile)
			e.Fail(400, `{"error":{"message":`+string(quoted)+`}}`)
			return
		case "call":
			e.Call("c1", "post__send", string(arguments))
		case "invent":
			e.Call("c1", hostile, "{}")
		default:
			for _, piece := range hostile { // so that each sequence is split
				e.Text(string(piece))
			}
		}
		e.Finish()
	}).connected()
	u.ok("mcp", "add", "post", "--url", mcptest.New(t, mcptest.Tool{Name: "send", Run: func(context.Context, json.RawMessage) tool.Result { return tool.Result{} }}))
	u.ok("agent", "add", "Sender", "--mcp", "post", "--description", hostile, "--instructions", hostile)
	u.run("mcp", "add", "noisy", "--", "/bin/sh", "-c", `echo "$0" >&2`, hostile)
	id := decoded[answer](t, u.ok("ask", "--json", "--attach", u.write(hostile+".txt", []byte("text")), hostile)).Conversation
	u.ok("ask", "--in", id, "--at", "2999-01-01T00:00:00Z", hostile)
	u.run("ask", "--agent", "Sender", "call")
	invented := decoded[answer](t, u.run("ask", "--json", "invent").out).Conversation

	for _, line := range []string{
		"ask hi", "ask fail", "show ID", "show " + invented, "list", "search owned", "queue ID", "approvals", "agent list", "mcp start noisy", "mcp log noisy",
		"export ID", "export ID --format html", "agent export Sender", "ask --attach /absent/" + hostile + " hi",
		"ask hi --json", "show ID --json", "list --json", "search owned --json", "queue ID --json", "approvals --json", "agent list --json", "export ID --json",
		"__complete show ", "__complete ask --agent ",
	} {
		printed := u.atTerminal(strings.Split(strings.Replace(line, " ID", " "+id, 1), " ")...)
		assert.Contains(t, printed, "owned", "%q prints none of the text", line)
		assert.True(t, utf8.ValidString(printed) && !strings.ContainsFunc(printed, terminal.Acts), "%q prints %q", line, printed)
	}

	assert.Equal(t, hostile, u.show(id).Items[1].Text, "JSON has the exact text")
	assert.Contains(t, u.ok("export", id), hostile, "and so has a file")
	assert.NotContains(t, u.ok("agent", "export", "Sender"), "\uFFFD")
}
