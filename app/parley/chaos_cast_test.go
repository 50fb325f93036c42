package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"parley/internal/engine/acp/acptest"
	"parley/internal/provider/providertest"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

// jobName is unique to one call of a tool.
var jobName = regexp.MustCompile(`job-\d+`)

// cast is two chat agents, a coding agent and a tool that needs a yes. The model reads the coding agent's scripts, so a message suits any of them.
type cast struct {
	user user
	// folder has a file for each edit of the coding agent.
	folder string
	jobs   atomic.Int64

	mu      sync.Mutex
	allowed map[string]bool
	runs    map[string]int
}

func newCast(t *testing.T) *cast {
	c := &cast{folder: t.TempDir(), allowed: map[string]bool{}, runs: map[string]int{}}
	u := newUser(t, c.answer).with("PATH=/usr/bin:/bin", "SHELL=/bin/false").connected()
	u.ok("mcp", "add", "post", "--url", mcptest.New(t, mcptest.Tool{Name: "send", Run: func(_ context.Context, arguments json.RawMessage) tool.Result {
		job := string(jobName.Find(arguments))
		c.mu.Lock()
		assert.True(t, c.allowed[job], "%s ran before its yes", job)
		c.runs[job]++
		c.mu.Unlock()
		time.Sleep(10 * time.Millisecond)
		return tool.Result{Text: "sent"}
	}}))
	u.ok("agent", "add", "Leaf", "--mcp", "post")
	u.ok("agent", "add", "Helper", "--mcp", "post", "--delegate", "Leaf")
	u.ok("agent", "add", "Lead", "--mcp", "post", "--delegate", "Helper", "--delegate", "Leaf")
	u.ok(append([]string{"agent", "add", "Coder", "--acp", "--delegate", "Helper", "--env", "ACPTEST_QUIRKS=steers", "--env", "ACPTEST_STATE=" + t.TempDir(), "--"}, acptest.Command()...)...)
	u.ok("quit")
	c.user = u
	return c
}

func (c *cast) job() string { return fmt.Sprint("job-", c.jobs.Add(1)) }

func (c *cast) edit() string { return "edit " + filepath.Join(c.folder, c.job()) + " x" }

func delegation(to, task string) string {
	return fmt.Sprintf(`mcp parley delegate {"agent":%q,"task":%q}`, to, task)
}

// scripts all end by themselves, so a turn that does not is stuck.
func (c *cast) scripts() []string {
	return []string{
		"wait 1", "wait 30", "wait 120", "wait 20 ;; fail no", c.edit(), "wait 20 ;; " + c.edit(), c.edit() + " ;; " + c.edit(),
		delegation("Helper", c.edit()), delegation("Helper", delegation("Leaf", c.edit())),
	}
}

func (c *cast) answer(e *providertest.Exchange) {
	last := e.Request.Messages[len(e.Request.Messages)-1]
	if last.Role != "user" || len(e.Request.Tools) == 0 {
		last.Content = "say Done."
	}
	for step := range strings.SplitSeq(last.Content, " ;; ") {
		switch word, rest, _ := strings.Cut(step, " "); word {
		case "wait":
			milliseconds, _ := strconv.Atoi(rest)
			time.Sleep(time.Duration(milliseconds) * time.Millisecond)
		case "fail":
			return
		case "edit":
			e.Call(c.job(), "post__send", `{"to":"`+c.job()+`"}`)
		case "mcp":
			// A new name for each answer of the model, so that only Parley can double one.
			e.Call(c.job(), tool.Delegate, jobName.ReplaceAllString(strings.TrimPrefix(rest, "parley delegate "), c.job()))
		default:
			e.Text(step)
		}
	}
	e.Finish()
}

// allow notes the user's answer, and returns the one before it.
func (c *cast) allow(job string, yes bool) (earlier bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	earlier, c.allowed[job] = c.allowed[job], yes
	return earlier
}

func (c *cast) ran() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	runs := maps.Clone(c.runs)
	edits, _ := os.ReadDir(c.folder)
	for _, edit := range edits {
		runs[edit.Name()]++
	}
	return runs
}
