package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/engine/acp/acptest"
	"parley/internal/paths"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/version"
)

// program is this test binary under the name parley, so that the commands and their runtime run with the race detector.
var program string

func TestMain(m *testing.M) {
	if len(os.Args) == 2 { // and not the command that adds it
		acptest.Main()
	}
	if filepath.Base(os.Args[0]) == "parley" {
		if pretended := os.Getenv("TEST_VERSION"); pretended != "" {
			version.Version = pretended
		}
		main()
	}
	dir, err := os.MkdirTemp("", "parley")
	var self []byte
	if err == nil {
		self, err = os.ReadFile(os.Args[0])
	}
	if program = filepath.Join(dir, "parley"); err == nil {
		err = os.WriteFile(program, self, 0o700)
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	m.Run()
	_ = os.RemoveAll(dir)
}

// user is a person with a home folder of their own, and a scripted model.
type user struct {
	t     *testing.T
	home  string
	env   []string
	model *providertest.Server
}

func newUser(t *testing.T, script func(*providertest.Exchange)) user {
	t.Parallel()
	u := user{t: t, home: t.TempDir(), model: providertest.New(t, script)}
	u.env = append(u.folders().Environ(), "HOME="+u.home, "PARLEY_LOCAL_SERVERS=none", "PARLEY_KEYRING=off",
		"PARLEY_FIND_AGENTS=none", "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	t.Cleanup(func() { u.run("quit") })
	return u
}

func (u user) folders() paths.Paths {
	return paths.Paths{
		Data: filepath.Join(u.home, "data", "parley"), Config: filepath.Join(u.home, "config", "parley"), State: filepath.Join(u.home, "state", "parley"),
	}
}

func (u user) connected() user {
	u.ok("provider", "add", "mock", "--kind", "compatible", "--url", u.model.URL)
	return u
}

func (u user) with(env ...string) user {
	u.env = append(env, u.env...)
	return u
}

func (u user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Dir = u.env, u.home
	return cmd
}

type result struct {
	out, err string
	status   int
}

func (u user) pipe(input string, args ...string) result {
	cmd := u.command(args...)
	var out, errOut bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errOut
	_ = cmd.Run()
	return result{out.String(), errOut.String(), cmd.ProcessState.ExitCode()}
}

func (u user) run(args ...string) result { return u.pipe("", args...) }

func (u user) ok(args ...string) string {
	u.t.Helper()
	r := u.run(args...)
	require.Zero(u.t, r.status, r.err)
	return r.out
}

// These are written out, rather than taken from the product, because scripts rely on the names.
type (
	answer struct{ Conversation, Status, Text string }
	listed struct {
		ID, Title, Status string
		Parent            *string
	}
	shown struct {
		ID, Title string
		Status    timeline.Status
		Items     []struct{ ID, Kind, Text string }
	}
)

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

func (u user) show(id string) shown { return decoded[shown](u.t, u.ok("show", id, "--json")) }

func (u user) detach(args ...string) string {
	return strings.TrimSpace(u.ok(append([]string{"ask", "--detach"}, args...)...))
}

// echo repeats the message, and stalls after that if it is "stall".
func echo(e *providertest.Exchange) {
	message := e.Request.Messages[len(e.Request.Messages)-1].Content
	e.Reasoning("thinking")
	e.Text("Echo: ")
	e.Text(message)
	if message == "stall" {
		<-e.Done()
		return
	}
	e.Finish()
}
