package acp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
	"parley/internal/version"
)

type object = map[string]any

// hello is an agent's answer to initialize.
type hello struct {
	ProtocolVersion   int
	AgentInfo         struct{ Name string }
	AgentCapabilities struct {
		LoadSession         bool
		McpCapabilities     struct{ HTTP, SSE bool }
		PromptCapabilities  struct{ Image, EmbeddedContext bool }
		SessionCapabilities struct{ Resume, Fork *struct{} }
	}
	AuthMethods, Meta loose `json:"-"`
}

// loose is JSON whose shape differs between agents.
type loose = gjson.Result

// decode reads what fits into value: a field of another type, which some agent has, must not cost the rest.
func decode(data []byte, value any) { _ = json.Unmarshal(data, value) }

// ownFiles matches the agents that must not be offered file requests: Gemini CLI then
// cannot create a file, and both keep files of their own outside the workspace.
var ownFiles = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)gemini|qwen`) })

// product is the agent's own name for itself, and empty until it has said so.
func (s *session) product() string {
	select {
	case <-s.greeted:
		return s.hello.AgentInfo.Name
	default:
		return ""
	}
}

// isGemini is for Gemini CLI, which drops the pictures of a prompt that has a resource or a link, and reports its mode as a message.
func (s *session) isGemini() bool { return s.product() == "gemini-cli" }

func (s *session) greet() {
	files := !ownFiles().MatchString(strings.Join(s.command, " "))
	err := s.initialize(files)
	if err == nil && files && ownFiles().MatchString(s.hello.AgentInfo.Name) {
		err = s.initialize(false)
	}
	if _, refused := errors.AsType[*rpc.Error](err); refused {
		s.end(s.explain(err))
	}
	if err != nil {
		return
	}
	if s.hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		s.end(s.faultOf(fault.AgentFailed, fmt.Sprintf("It speaks version %d of ACP, and Parley version 1.", s.hello.ProtocolVersion)))
		return
	}
	s.engine.mu.Lock()
	s.engine.blind[s.identity.Agent] = !s.hello.AgentCapabilities.PromptCapabilities.Image
	s.engine.steers[s.identity.Agent] = s.hello.steers()
	s.engine.mu.Unlock()
	close(s.greeted)
}

func (s *session) initialize(files bool) error {
	var answer []byte
	err := s.request(sdk.AgentMethodInitialize, object{
		"protocolVersion": sdk.ProtocolVersionNumber,
		"clientInfo":      sdk.Implementation{Name: "parley", Version: version.Version},
		"clientCapabilities": object{
			"fs":          sdk.FileSystemCapabilities{ReadTextFile: files, WriteTextFile: files},
			"auth":        sdk.AuthCapabilities{Terminal: true},
			"elicitation": object{"form": object{}},
			// Claude and Codex tell only such a client of their goals.
			"_meta": object{"terminal_output": true, "terminal-auth": true, "jetbrains": object{"air": object{"version": 1, "capabilities": []string{}}}},
		},
	}, func(result []byte) { answer = result })
	if err != nil {
		return err
	}
	decode(answer, &s.hello)
	s.hello.AuthMethods, s.hello.Meta = gjson.GetBytes(answer, "authMethods"), gjson.GetBytes(answer, "_meta")
	return nil
}

// request ends an agent that takes too long to answer. Its error is not yet explained.
func (s *session) request(method string, params any, then func(result []byte)) error {
	defer time.AfterFunc(s.engine.limits.answer, func() { s.end(errSilent) }).Stop()
	return s.conn.Call(context.Background(), method, params, then)
}

// prepare runs steps once the agent has answered initialize, and no other steps run.
// They go on when ctx ends, so that the next caller finds the session whole.
func (s *session) prepare(ctx context.Context, steps func() error) error {
	done := make(chan error, 1)
	go func() {
		select {
		case <-s.greeted:
			s.preparing.Lock()
			defer s.preparing.Unlock()
			done <- s.explain(steps())
		case <-s.done:
			done <- s.fault
		}
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
