package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/engine/acp/acptest"
	"parley/internal/workspace/workspacetest"
)

func newCoder(t *testing.T, flags ...string) user {
	u := newUser(t, echo).with("PATH=/usr/bin:/bin", "SHELL=/bin/false")
	u.ok(append(append([]string{"agent", "add", "coder", "--acp"}, flags...), append([]string{"--"}, acptest.Command()...)...)...)
	return u
}

func TestCodingAgentWorksWhereItIsTold(t *testing.T) {
	u := newCoder(t, "--env", "GREETING=hello")
	folder := workspacetest.Folder(t, nil)
	assert.Equal(t, "hello\n", u.ok("ask", "--agent", "coder", "env GREETING"))
	assert.Contains(t, u.ok("ask", "--agent", "coder", "--dir", folder, "--approve", "none", "edit a.txt one"), "Denied.")
	assert.Empty(t, workspacetest.Read(t, folder))
	assert.Contains(t, u.ok("ask", "--agent", "coder", "--dir", folder, "--approve", "all", "edit a.txt one"), "Edited.")
	assert.Equal(t, map[string]string{"a.txt": "one"}, workspacetest.Read(t, folder))

	refused := u.run("ask", "--agent", "coder", "--dir", folder, "--worktree", "hi")
	assert.Equal(t, 1, refused.status)
	assert.Contains(t, refused.err, "git")
}

func TestFormIsAnsweredByAnotherCommand(t *testing.T) {
	u := newCoder(t)
	assert.Equal(t, 3, u.run("ask", "--agent", "coder", "form").status)
	card := decoded[[]struct{ ID, Conversation string }](t, u.ok("approvals", "--json"))[0]
	assert.Equal(t, 1, u.run("approve", card.ID).status)
	u.ok("approve", card.ID, "--value", "name=Parley")
	u.ok("ask", "--in", card.Conversation, "hi")
	assert.Contains(t, u.ok("show", card.Conversation), `accept {"name":"Parley"}`)
}

func TestNoAgentOutlivesAKilledRuntime(t *testing.T) {
	u := newCoder(t)
	u.ok("quit")
	runtime, _ := u.foreground()
	said := decoded[answer](t, u.ok("ask", "--agent", "coder", "--json", "pid"))
	pid, err := strconv.Atoi(said.Text)
	require.NoError(t, err)
	agent, err := os.FindProcess(pid)
	require.NoError(t, err)
	assert.Equal(t, 3, u.run("ask", "--in", said.Conversation, "edit a.txt one").status)

	kill(runtime)
	assert.Eventually(t, func() bool {
		status, _ := os.ReadFile(filepath.Join("/proc", said.Text, "status"))
		return agent.Signal(syscall.Signal(0)) != nil || strings.Contains(string(status), "zombie")
	}, 20*time.Second, 10*time.Millisecond)
	assert.JSONEq(t, "[]", u.ok("approvals", "--json"))
	assert.Equal(t, "back\n", u.ok("ask", "--in", said.Conversation, "say back"))
}

func TestLentToolAsksLikeAnyOther(t *testing.T) {
	u := newCoder(t, "--tool", "current_time", "--tool", "read_page")
	id := u.detach("--agent", "coder", "wait")
	lender, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: u.command("lend", id)}, nil)
	require.NoError(t, err)
	defer lender.Close()
	result, err := lender.CallTool(t.Context(), &sdk.CallToolParams{Name: "current_time"})
	require.NoError(t, err)
	assert.False(t, result.IsError)

	read := make(chan *sdk.CallToolResult)
	go func() {
		result, _ := lender.CallTool(t.Context(), &sdk.CallToolParams{Name: "read_page", Arguments: map[string]any{"url": u.model.URL}})
		read <- result
	}()
	var cards []struct{ ID string }
	for len(cards) == 0 {
		cards = decoded[[]struct{ ID string }](t, u.ok("approvals", "--json"))
	}
	u.ok("deny", cards[0].ID)
	assert.Contains(t, (<-read).Content[0].(*sdk.TextContent).Text, "did not allow")
}
