package acptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

func (s *script) server(name string) (found gjson.Result) {
	s.with(func() { found = s.servers.Get(fmt.Sprintf("#(name==%q)", name)) })
	return found
}

// useServer starts a stdio server for one call.
func (s *script) useServer(step string) {
	name, rest, _ := strings.Cut(step, " ")
	tool, arguments, _ := strings.Cut(rest, " ")
	server := s.server(name)
	cmd := exec.CommandContext(s.ctx, server.Get("command").Str) //nolint:gosec // The client chose it.
	for _, arg := range server.Get("args").Array() {
		cmd.Args = append(cmd.Args, arg.Str)
	}
	cmd.Env = os.Environ()
	for _, variable := range server.Get("env").Array() {
		cmd.Env = append(cmd.Env, variable.Get("name").Str+"="+variable.Get("value").Str)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "acptest"}, nil).Connect(s.ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		s.say("Error: " + err.Error())
		return
	}
	defer session.Close()
	result, err := session.CallTool(s.ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(cmp.Or(arguments, "{}"))})
	if err != nil {
		s.say("Error: " + err.Error())
		return
	} else if result.IsError {
		s.say("Error: ")
	}
	for _, content := range result.Content {
		if text, isText := content.(*mcp.TextContent); isText {
			s.say(text.Text)
		}
	}
}
