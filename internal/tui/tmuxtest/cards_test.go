//go:build unix

package tmuxtest

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

func TestApprovalsInPlaceFromTheInboxAndFromElsewhere(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		if last := lastOf(e.Request); last.Role == "tool" {
			e.Text("Result: " + last.Content)
		} else {
			e.Call("c1", "post__send", `{"to":"`+last.Content+`"}`)
		}
		e.Finish()
	})
	var sends atomic.Int32
	u.run("mcp", "add", "post", "--url", mcptest.New(t, mcptest.Tool{Name: "send", Run: func(context.Context, json.RawMessage) tool.Result {
		sends.Add(1)
		return tool.Result{Text: "delivered"}
	}}))
	u.run("agent", "add", "Sender", "--mcp", "post")
	s := u.tui("--in", u.send(protocol.Send{Agent: "Sender", Text: "amy"}))
	s.see("Needs your approval", "Tab answers")
	s.write("y")
	s.see("› y", "Tab answers") // typing answers nothing
	s.press("BSpace", "Tab")
	s.see("Allow", "Deny", "amy")
	s.press("r")
	s.enter("not today")
	s.see("✗ denied", "Result:", "NOT Working…")
	assert.Contains(t, lastOf(u.lastRequest()).Content, "not today")
	assert.Zero(t, sends.Load())

	bob := u.send(protocol.Send{Agent: "Sender", Text: "bob"})
	s.see("1 waiting · Ctrl+O")
	s.press("C-o")
	s.see("Waiting for you", "! bob")
	s.press("Enter", "y")
	s.see("Nothing waits for you.")
	u.eventually("the call", func() bool { return sends.Load() == 1 })

	u.send(protocol.Send{Conversation: bob, Text: "cat"})
	s.see("! bob", "cat")
	s.press("Enter")
	s.see("Deny")
	cards, err := u.other.Approvals.List()
	require.NoError(t, err)
	require.NoError(t, u.other.Approvals.Decide(protocol.Decision{ID: cards[0].ID}))
	s.see("That no longer waits for an answer.", "NOT Deny")
}

func TestFormsInPlaceAndFromTheInbox(t *testing.T) {
	u := newUser(t, echo)
	u.addCoder()
	s := u.tui("--in", u.send(protocol.Send{Agent: "Coder", Text: "form"}))
	s.see("Needs your answer", "Tell me about yourself.")
	s.press("Tab")
	s.see("Name *", "( ) blue", "[ Submit ]")
	// The fields are age, colour and name. The first is wrong, so the cursor goes back there.
	s.press("old", "Enter", "Down", "Enter", "Amy", "Enter")
	s.see("▌ [ Submit ]")
	s.press("Enter")
	s.see("▌ › old", "(•) blue")
	s.press("C-u", "7", "Tab", "Tab", "Tab", "Enter")
	s.see("Submitted", `accept {"age":7,"colour":"blue","name":"Amy"}`)

	id := u.send(protocol.Send{Agent: "Coder", Text: "form"})
	s.see("1 waiting")
	s.press("C-o", "Enter")
	s.see("[ Decline to answer ]")
	s.press("Enter", "Enter")
	s.see("( ) red", "NOT (•)")
	s.resize(60, 9)
	s.see("NOT Tell me about")
	s.press("PPage", "PPage", "PPage")
	s.see("Tell me about")
	s.resize(100, 30)
	s.see("[ Submit ]")
	s.press("Tab", "Tab", "Enter")
	s.see("Nothing waits for you.")
	s.start(program, "tui", "--in", id)
	s.see("Declined", "cancel")
}
