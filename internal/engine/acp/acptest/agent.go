package acptest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
)

const flag = "-acptest"

type object = map[string]any

// Command returns what starts this program as the agent, if its TestMain calls Main.
func Command() []string {
	program, _ := os.Executable()
	return []string{program, flag}
}

// Main becomes the agent, and never returns, in a program that was started by Command.
func Main() {
	if slices.Contains(os.Args[1:], flag) {
		Serve()
		os.Exit(0)
	}
}

// Serve is the agent, on standard input and output, until its input ends.
func Serve() {
	a := &agent{conn: rpc.New(), cancel: func() {}, settings: map[string]string{"model": "small", "depth": "low", "mode": "auto"}}
	go a.conn.Write(a)
	_ = a.conn.Read(os.Stdin, io.Discard, func(m rpc.Message) error {
		if !has("mute") {
			a.handle(m, gjson.ParseBytes(m.Params))
		}
		return nil
	})
}

func has(quirk string) bool {
	return slices.Contains(strings.Split(os.Getenv("ACPTEST_QUIRKS"), ","), quirk)
}

type agent struct {
	conn *rpc.Conn
	// cancel ends the running script. Only the reading goroutine uses it.
	cancel context.CancelFunc

	mu              sync.Mutex
	session, folder string
	servers         gjson.Result
	// running is the script that can be steered.
	running   *script
	settings  map[string]string
	told      []string
	objective string
	cents     int
}

func (a *agent) with(do func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	do()
}

func (a *agent) handle(m rpc.Message, params gjson.Result) {
	switch m.Method {
	case "initialize":
		a.conn.Reply(m, hello())
	case "authenticate":
		_ = os.WriteFile(os.Getenv("ACPTEST_SIGN_IN"), nil, 0o600)
		a.conn.Reply(m, object{})
	case "session/new", "session/load", "session/resume", "session/fork":
		a.open(m, params)
	case "session/set_config_option":
		a.set(m, params.Get("configId").Str, params.Get("value").Str)
	case "session/set_mode":
		a.set(m, "mode", params.Get("modeId").Str)
	case "session/set_model":
		a.set(m, "model", params.Get("modelId").Str)
	case "session/prompt":
		var ctx context.Context
		ctx, a.cancel = context.WithCancel(context.Background())
		go a.newScript(ctx, params.Get("prompt").Array()).play(m)
	case "_session/steering":
		a.inject(m, params)
	case "session/cancel":
		a.cancel()
	case "_session/goal":
		a.steer(params.Get("action").Str, params.Get("objective").Str)
		a.conn.Reply(m, object{})
	default:
		a.conn.Refuse(m, rpc.UnknownMethod, "Method not found")
	}
}

func hello() object {
	sessions := object{}
	if has("forks") {
		sessions["fork"] = object{}
	}
	if has("resumes") {
		sessions["resume"] = object{}
	}
	return object{
		"protocolVersion": 1, "agentInfo": object{"name": "acptest", "version": "1"},
		"agentCapabilities": object{
			"loadSession": os.Getenv("ACPTEST_STATE") != "" && !has("resumes"), "mcpCapabilities": object{"http": true}, "sessionCapabilities": sessions,
			"promptCapabilities": object{"image": !has("blind"), "embeddedContext": !has("blind")},
		},
		"authMethods": []object{{"id": "browser", "name": "Sign in with a browser"}, {"id": "shell", "name": "Sign in from a terminal", "type": "terminal", "args": []string{"login"}}},
		"_meta": object{
			"goal":     object{"version": 1, "controlMethod": "_session/goal", "actions": []string{"set", "pause", "resume", "clear"}},
			"steering": object{"supported": has("steers")},
		},
	}
}

func stateOf(session string) string {
	return filepath.Join(os.Getenv("ACPTEST_STATE"), filepath.Base(session)+".json")
}

func store(session string, told []string) {
	if data, err := json.Marshal(told); err == nil && os.Getenv("ACPTEST_STATE") != "" {
		_ = os.MkdirAll(os.Getenv("ACPTEST_STATE"), 0o700)
		_ = os.WriteFile(stateOf(session), data, 0o600)
	}
}

func (a *agent) open(m rpc.Message, params gjson.Result) {
	if proof := os.Getenv("ACPTEST_SIGN_IN"); proof != "" {
		if _, err := os.Stat(proof); err != nil {
			a.conn.Refuse(m, rpc.SignInNeeded, "Authentication required")
			return
		}
	}
	session := params.Get("sessionId").Str
	var told []string
	if session == "" {
		session = rand.Text()
	} else if data, err := os.ReadFile(stateOf(session)); err != nil || json.Unmarshal(data, &told) != nil {
		a.conn.Refuse(m, rpc.NotFound, "Resource not found")
		return
	}
	if m.Method == "session/fork" {
		session = rand.Text()
		store(session, told)
	}
	a.with(func() {
		a.session, a.folder, a.told, a.servers = session, params.Get("cwd").Str, told, params.Get("mcpServers")
	})
	answer := a.listSettings()
	answer["sessionId"] = session
	if has("terse") && m.Method != "session/new" {
		answer = nil
	}
	if has("late-replay") {
		a.conn.Reply(m, answer)
	}
	for _, text := range told {
		a.chunk("user_message_chunk", text)
		a.say("Replayed.")
	}
	if !has("late-replay") {
		a.conn.Reply(m, answer)
	}
	a.update("available_commands_update", object{"availableCommands": []object{
		{"name": "goal", "description": "Work towards a goal"}, {"name": "review", "description": "Review the changes"},
	}})
}

func (a *agent) remember(text string) (earlier []string) {
	a.with(func() {
		earlier, a.told = slices.Clone(a.told), append(a.told, text)
		store(a.session, a.told)
	})
	return earlier
}

func (a *agent) inSession(params object) object {
	a.with(func() { params["sessionId"] = a.session })
	return params
}

func (a *agent) update(kind string, update object) {
	update["sessionUpdate"] = kind
	a.conn.Notify("session/update", a.inSession(object{"update": update}))
}

func (a *agent) chunk(kind, text string) {
	a.update(kind, object{"content": object{"type": "text", "text": text}})
}
func (a *agent) say(text string) { a.chunk("agent_message_chunk", text) }

func (a *agent) request(ctx context.Context, method string, params object) (gjson.Result, error) {
	results := make(chan gjson.Result, 1)
	if err := a.conn.Call(ctx, method, a.inSession(params), func(result []byte) { results <- gjson.ParseBytes(result) }); err != nil {
		return gjson.Result{}, err
	}
	return <-results, nil
}
