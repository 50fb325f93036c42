package main

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestWorkflowsFromTheCommandLine(t *testing.T) {
	u := newUser(t, echo)
	saved := func(text string) string { return u.write("flow.yaml", []byte(text)) }
	refused := u.run("workflow", "add", saved("name: Greet\ntool: greet\nsteps:\n  - reply: Hello {{ who }}\n  - tool: wave\n"))
	assert.Equal(t, 1, refused.status)
	assert.Regexp(t, `line 4: .*unknown name who.*\nline 5: .*"wave"`, refused.err)

	const source = "name: Greet\ntool: greet\ninputs: {who: list}\nsteps:\n  - approve: Greet them?\n  - reply: |-\n      你好\n      {{ join(who, '、') }}\n"
	fromNotepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(source, "\n", "\r\n"))
	require.NoError(t, err)
	u.ok("workflow", "code", "home")
	assert.Equal(t, "Saved Greet.\nIts tool is home-greet.\n", u.ok("workflow", "add", saved(fromNotepad)))
	assert.Equal(t, "你好\n甲、乙\n", u.ok("workflow", "run", "greet", "who=甲", "who=乙", "--approve", "all"))
	assert.Contains(t, u.run("workflow", "run", "greet").err, "who")

	u.ok("workflow", "set", "Greet", "--enabled=false", "--agent", "Assistant")
	u.ok("workflow", "add", saved(source))
	assert.Regexp(t, `\nGreet +off +home-greet +Assistant\n$`, u.ok("workflow"))
	assert.Equal(t, source, u.ok("workflow", "export", "Greet"))
	u.ok("workflow", "remove", "Greet")
	assert.JSONEq(t, "[]", u.ok("workflow", "list", "--json"))
}

func TestACodingAgentHasAWorkflowOnlyByName(t *testing.T) {
	u := newLead(t)
	u.ok("workflow", "code", "home")
	u.ok("workflow", "add", u.write("flow.yaml", []byte("{name: Twice, tool: twice, inputs: {n: integer}, steps: [reply: 'it is {{ n * 2 }}']}")))
	call := []string{"ask", "--agent", "coder", `mcp parley home-twice {"n":21}`}
	assert.NotContains(t, u.run(call...).out, "it is")
	u.ok("workflow", "set", "Twice", "--agent", "coder")
	assert.Equal(t, "it is 42\n", u.ok(call...))
}

func TestKillsRepeatNoFinishedStepOfAWorkflow(t *testing.T) {
	const steps, kills = 60, 6
	u := newUser(t, echo).connected()
	u.ok("workflow", "add", u.write("flow.yaml", []byte("{name: Long, tool: long, steps: [{for: n, in: 1..60, as: all, do: [ask: 'q{{ n }}']}, reply: '{{ join(all) }}']}")))
	u.ok("quit")
	runtime, c := u.foreground()
	sent, err := c.Workflows.Try(protocol.WorkflowTrial{ID: "long"})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(3, 3))
	for range kills {
		time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
		kill(runtime)
		runtime, _ = u.foreground()
	}
	var page shown
	require.Eventually(t, func() bool {
		page = u.show(sent.Conversation.ID)
		return page.Status == timeline.Completed
	}, time.Minute, 20*time.Millisecond)
	var want string
	for n := range steps {
		want += "Echo: q" + strconv.Itoa(n+1)
	}
	assert.Equal(t, want, page.Items[len(page.Items)-1].Text)
	assert.Len(t, page.Items, steps+3)
	assert.LessOrEqual(t, len(u.model.Requests()), steps+kills, "only a step that was cut short is asked again")
}
