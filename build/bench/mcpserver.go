//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const (
	mcpFlag  = "serve-mcp"
	toolName = "look_up"
	// startMark is the file that a server leaves in its home folder.
	startMark = "mcp-server-started"
)

// toolTimes finds, in each of the tool's results, how long the tool took.
var toolTimes = regexp.MustCompile(`Found in (\d+ns)\.`)

// mcpCommand runs this program as an MCP server.
func mcpCommand() ([]string, error) {
	self, err := os.Executable()
	return []string{self, "-" + mcpFlag}, err
}

// serveMCP offers one tool over stdio, which answers at once with a kilobyte of text.
func serveMCP() error {
	if err := writeFile(filepath.Join(os.Getenv("HOME"), startMark), ""); err != nil {
		return err
	}
	requests := json.NewDecoder(os.Stdin)
	for {
		var request struct {
			ID     json.RawMessage
			Method string
		}
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if request.ID == nil {
			continue
		}
		if _, err := fmt.Printf(`{"jsonrpc":"2.0","id":%s,%s}`+"\n", request.ID, mcpOutcome(request.Method)); err != nil {
			return err
		}
	}
}

func mcpOutcome(method string) string {
	started := time.Now()
	switch method {
	case "initialize":
		return `"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"bench","version":"1"}}`
	case "ping":
		return `"result":{}`
	case "tools/list":
		const schema = `{"type":"object","properties":{"key":{"type":"integer"}},"required":["key"]}`
		return fmt.Sprintf(`"result":{"tools":[{"name":%q,"description":"Looks up a note.","inputSchema":%s}]}`, toolName, schema)
	case "tools/call":
		note := strings.Repeat("A cache trades memory for time. ", 32)
		return fmt.Sprintf(`"result":{"content":[{"type":"text","text":"%sFound in %dns."}]}`, note, time.Since(started).Nanoseconds())
	default:
		return `"error":{"code":-32601,"message":"Method not found"}`
	}
}
