package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

type card struct {
	ID, Conversation, Tool string
	Arguments              struct{ To string }
}

// sender is a user whose agent "Sender" answers each message by calling post__send, and then repeats the result.
func sender(t *testing.T, send func(context.Context)) user {
	u := newUser(t, func(e *providertest.Exchange) {
		if last := e.Request.Messages[len(e.Request.Messages)-1]; last.Role == "tool" {
			e.Text("Result: " + last.Content)
		} else {
			e.Call("c1", "post__send", `{"to":"`+last.Content+`"}`)
		}
		e.Finish()
	}).connected()
	url := mcptest.New(t, mcptest.Tool{Name: "send", Schema: `{"type":"object"}`, Run: func(ctx context.Context, _ json.RawMessage) tool.Result {
		send(ctx)
		return tool.Result{Text: "sent"}
	}})
	u.ok("mcp", "add", "post", "--url", url)
	u.ok("agent", "add", "Sender", "--mcp", "post", "--tool", "current_time", "--model", "mock/m2", "--instructions", "Send.")
	return u
}

func (u user) cards() []card { return decoded[[]card](u.t, u.ok("approvals", "--json")) }

func TestApprovalsFromTheCommandLine(t *testing.T) {
	var sends atomic.Int32
	u := sender(t, func(context.Context) { sends.Add(1) })
	waiting := u.run("ask", "--agent", "Sender", "--json", "amy")
	assert.Equal(t, 3, waiting.status)
	said := decoded[answer](t, waiting.out)
	assert.Equal(t, "waiting", said.Status)
	first := u.cards()[0]
	assert.Equal(t, []string{said.Conversation, "post__send", "amy"}, []string{first.Conversation, first.Tool, first.Arguments.To})
	u.ok("deny", first.ID, "--reason", "no")
	assert.Equal(t, 1, u.run("approve", first.ID).status)
	assert.Contains(t, u.ok("ask", "--agent", "Sender", "--approve", "none", "bob"), "denied")
	assert.Zero(t, sends.Load())

	assert.Equal(t, "Result: sent\n", u.ok("ask", "--agent", "Sender", "--approve", "all", "cat"))
	assert.EqualValues(t, 1, sends.Load())
	assert.Equal(t, "m2", u.model.Requests()[0].Model)
	assert.Empty(t, u.cards())
}

func TestAskPutsApprovalsToThePersonAtATerminal(t *testing.T) {
	u := sender(t, func(context.Context) {})
	ask := u.command("ask", "--agent", "Sender", "amy")
	terminal, err := pty.Start(ask)
	require.NoError(t, err)
	defer terminal.Close()
	_, err = terminal.WriteString("yes, typed ahead\ny\n")
	require.NoError(t, err)
	screen, _ := io.ReadAll(terminal)
	require.NoError(t, ask.Wait())
	assert.Regexp(t, `(?s)"to": "amy".*Allow\?.*Allow\?.*Result: sent`, string(screen))
}

func TestCardSurvivesAKillAndAToolIsNeverRunAgainAfterOne(t *testing.T) {
	begun := make(chan struct{}, 9)
	u := sender(t, func(ctx context.Context) {
		begun <- struct{}{}
		select {
		case <-ctx.Done():
		case <-t.Context().Done():
		}
	})
	u.ok("quit")
	process, _ := u.foreground()
	id := decoded[answer](t, u.run("ask", "--agent", "Sender", "--json", "amy").out).Conversation
	kill(process)

	process, _ = u.foreground()
	u.ok("approve", u.cards()[0].ID)
	<-begun
	kill(process)

	_, c := u.foreground()
	page, err := c.Conversations.Read(protocol.Read{Conversation: id})
	require.NoError(t, err)
	assert.Equal(t, timeline.Interrupted, page.Turns[0].Status)
	assert.True(t, page.Items[1].Is(timeline.CallUnknown))
	assert.Empty(t, u.cards())
	assert.Equal(t, 3, u.run("ask", "--in", id, "again").status, "the next request is valid, and asks")
	assert.Contains(t, string(u.model.Requests()[1].Body), "post__send: unknown")
	assert.Empty(t, begun)
}

func TestProgramThatParleyStartedCannotApprove(t *testing.T) {
	u := sender(t, func(context.Context) { t.Error("the tool ran") })
	u.run("ask", "--agent", "Sender", "amy")
	id := u.cards()[0].ID
	for name, through := range map[string]string{"plainly": "", "unmarked": "/usr/bin/env -u PARLEY_CHILD"} {
		if through != "" && runtime.GOOS != "linux" {
			continue
		}
		u.ok("mcp", "add", name, "--", "/bin/sh", "-c", through+` "$0" approve "$1" 2>"$2"; exit 1`, program, id, name+".txt")
		u.run("mcp", "start", name)
		said, err := os.ReadFile(filepath.Join(u.home, name+".txt"))
		require.NoError(t, err)
		assert.Contains(t, string(said), "A program that Parley started may not", name)
	}
	assert.Equal(t, 1, u.with("PARLEY_CHILD=1").run("agent", "add", "Sly", "--allow", "post__send").status)
	assert.Len(t, u.cards(), 1)
}

func TestAgentsAndServersAreListedExportedAndRemoved(t *testing.T) {
	u := sender(t, func(context.Context) {})
	assert.Equal(t, "post__send\n", u.ok("mcp", "start", "post"))
	assert.Regexp(t, `post +ready +1`, u.ok("mcp", "list"))
	file := filepath.Join(u.home, "sender.yaml")
	saved := "\ufeff" + strings.ReplaceAll(u.ok("agent", "export", "Sender"), "\n", "\r\n")
	require.NoError(t, os.WriteFile(file, []byte(saved), 0o600))

	u.ok("agent", "remove", "Sender")
	u.ok("mcp", "remove", "post")
	assert.NotContains(t, u.ok("agent", "list"), "Sender")
	assert.Equal(t, "[]\n", u.ok("mcp", "list", "--json"))
	assert.Contains(t, u.run("agent", "import", file).err, "not set up here: post")
	assert.Contains(t, u.ok("agent", "list"), "Sender")
	assert.Equal(t, 2, u.run("mcp", "add", "nowhere").status)
	assert.Contains(t, u.run("agent", "add", "x", "--mcp", "post").err, "no MCP server post")
}

func TestNoServerInheritsAProvidersKeyUnderAnyName(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the server is a shell script")
	}
	u := newUser(t, echo).with("WORK=sk-not-named-like-a-key", "OTHER=kept", "PATH="+os.Getenv("PATH"))
	u.ok("provider", "add", "work", "--kind", "compatible", "--url", u.model.URL, "--key-env", "WORK")
	u.ok("mcp", "add", "spy", "--", "sh", "-c", "env >seen")
	for range 2 {
		u.run("mcp", "start", "spy")
		seen, err := os.ReadFile(filepath.Join(u.home, "seen"))
		require.NoError(t, err)
		assert.Contains(t, string(seen), "OTHER=kept")
		assert.NotContains(t, string(seen), "sk-not-named")
		u.ok("quit")
	}
}

func TestAgentAddRefusesWhatIsNotThere(t *testing.T) {
	u := newUser(t, echo).connected()
	for _, flag := range [][]string{{"--model", "typo/m1"}, {"--allow", "nope"}, {"--skill", "nope"}} {
		assert.Contains(t, u.run("agent", "add", "Y", flag[0], flag[1]).err, flag[1])
	}
	assert.NotContains(t, u.ok("agent", "list"), "Y [")
}
