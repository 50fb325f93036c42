package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
)

func TestQueuedAndScheduledMessagesFromTheCommandLine(t *testing.T) {
	u := newUser(t, echo).connected()
	id := u.detach("stall")
	assert.Equal(t, "queued", decoded[answer](t, u.ok("ask", "--in", id, "--detach", "--json", "next")).Status)
	u.ok("stop", id)
	message := decoded[[]struct{ ID string }](t, u.ok("queue", id, "--json"))[0].ID
	u.ok("queue", "now", id, message)
	assert.Equal(t, "Echo: last\n", u.ok("ask", "--in", id, "last"))
	assert.Contains(t, u.ok("show", id), "Echo: next")

	later := decoded[answer](t, u.ok("ask", "--json", "--at", time.Now().Add(time.Hour).Format(time.RFC3339), "later"))
	assert.Equal(t, "queued", later.Status)
	assert.Empty(t, u.show(later.Conversation).Items)
	assert.Equal(t, 2, u.run("ask", "--at", "tomorrow", "later").status)

	fork := strings.TrimSpace(u.ok("fork", id, "--turn", "2"))
	assert.NotContains(t, u.ok("show", fork), "last")
}

func TestChildsApprovalIsItsParentsToo(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		switch last := e.Request.Messages[len(e.Request.Messages)-1]; {
		case last.Role == "tool":
			e.Text("Heard: " + last.Content)
		case last.Content == "fail":
			e.Fail(400, "No.")
			return
		case last.Content == "lead":
			e.Call("call_1", "delegate", `{"agent":"writer","task":"write"}`)
		default:
			e.Call("call_1", "write_file", `{"path":"a.txt","content":"one"}`)
		}
		e.Finish()
	}).connected()
	u.ok("agent", "add", "writer")
	u.ok("agent", "add", "boss", "--delegate", "writer")
	assert.Equal(t, 1, u.run("agent", "add", "lonely", "--delegate", "nobody").status)
	assert.Contains(t, u.ok("ask", "--agent", "boss", "--task", "--temporary", "--approve", "all", "lead"), "Heard: Heard: ")

	waiting := u.run("ask", "--agent", "boss", "--temporary", "--json", "lead")
	require.Equal(t, 3, waiting.status)
	assert.Equal(t, decoded[answer](t, waiting.out).Conversation, *decoded[[]listed](t, u.ok("list", "--json"))[0].Parent)
	assert.Contains(t, u.ok("ask", "--to", "writer", "--temporary", "--approve", "none", "write"), "denied")
	assert.Equal(t, 1, u.run("ask", "--to", "writer", "fail").status)
}
