//go:build linux && soak

package soaktest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

const postFlag = "-post"

// jobName is unique to one call of a tool.
var jobName = regexp.MustCompile(`job-\d+`)

// servePost is an MCP server whose one tool appends its job to a file.
func servePost(file string) {
	send := mcptest.Tool{Name: "send", Run: func(_ context.Context, arguments json.RawMessage) tool.Result {
		record, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return tool.Result{Text: err.Error(), Failed: true}
		}
		defer record.Close()
		_, err = fmt.Fprintf(record, "%s\n", jobName.Find(arguments))
		time.Sleep(60 * time.Millisecond) // in which a kill hides the outcome
		return tool.Result{Text: "sent", Failed: err != nil}
	}}
	_ = mcptest.Server(context.Background(), send).Run(context.Background(), &sdk.StdioTransport{})
}

// jobs is what the tools were allowed to do and have done, kept outside Parley.
type jobs struct {
	file string

	mu      sync.Mutex
	last    int
	allowed map[string]bool
}

func (j *jobs) next() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.last++
	return fmt.Sprint("job-", j.last)
}

func (j *jobs) allow(job string) string {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.allowed[job] = true
	return job
}

func (j *jobs) isAllowed(job string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.allowed[job]
}

func (j *jobs) runs() map[string]int {
	record, _ := os.ReadFile(j.file)
	runs := map[string]int{}
	for job := range strings.FieldsSeq(string(record)) {
		runs[job]++
	}
	return runs
}
