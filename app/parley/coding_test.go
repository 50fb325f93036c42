package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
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
	assert.NotContains(t, u.ok("ask", "--agent", "coder", "mcp parley current_time"), "Error")
	assert.Contains(t, u.ok("ask", "--agent", "coder", "--approve", "none", `mcp parley read_page {"url":"`+u.model.URL+`"}`), "did not allow")
}

func newLead(t *testing.T) user {
	u := newUser(t, echo).with("PATH=/usr/bin:/bin", "SHELL=/bin/false").connected()
	u.ok("agent", "add", "Helper")
	u.ok("agent", "add", "Stranger")
	u.ok(append([]string{"agent", "add", "coder", "--acp", "--delegate", "Helper", "--"}, acptest.Command()...)...)
	return u
}

func TestCodingAgentDelegatesThroughTheLentServer(t *testing.T) {
	u := newLead(t)
	said := decoded[answer](t, u.ok("ask", "--agent", "coder", "--json", `mcp parley delegate {"agent":"Helper","task":"count"}`))
	assert.Equal(t, "Echo: count", said.Text)
	assert.Contains(t, u.ok("ask", "--in", said.Conversation, "mcp parley list_tasks"), `intent "count", open`)
	assert.Contains(t, u.ok("ask", "--in", said.Conversation, `mcp parley delegate {"agent":"Stranger","task":"count"}`), "may not delegate")

	u.ok("ask", "--in", said.Conversation, "--to", "Stranger", "spell")
	history := u.ok("ask", "--in", said.Conversation, "history")
	assert.Equal(t, 1, strings.Count(history, "Echo: spell"), history)
	assert.NotContains(t, history, "Echo: count", "the session is the same")
}

func TestLentServerWorksForOneConversation(t *testing.T) {
	u := newLead(t)
	own := decoded[answer](t, u.ok("ask", "--agent", "coder", "--json", "server parley"))
	other := u.detach("--agent", "coder", "wait")
	lent := u.with(protocol.LoanVariable + "=" + gjson.Get(own.Text, `env.#(name=="`+protocol.LoanVariable+`").value`).Str)
	lent.ok("lend", own.Conversation)
	assert.Contains(t, lent.run("lend", other).err, "not lent")
	assert.Contains(t, u.run("lend", own.Conversation).err, "not lent")

	u.ok("quit")
	assert.NotZero(t, lent.run("lend", own.Conversation).status)
	assert.Contains(t, u.run("quit").err, "not running")
}
