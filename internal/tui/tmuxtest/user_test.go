//go:build unix

package tmuxtest

import (
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/attachment/decode"
	"parley/internal/cli"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/runtime"
	"parley/internal/timeline"
)

// program is this test binary under the name parley, so that the interface and its runtime run with the race detector.
var program string

func TestMain(m *testing.M) {
	if len(os.Args) == 2 { // and not the command that adds it
		acptest.Main()
	}
	if filepath.Base(os.Args[0]) == "parley" {
		os.Exit(cli.Main(runtime.Command(), decode.Command()))
	}
	flag.DurationVar(&Patience, "patience", Patience, "how long to wait for a screen")
	dir, err := os.MkdirTemp("", "parley")
	self, readErr := os.ReadFile(os.Args[0])
	program = filepath.Join(dir, "parley")
	if err := errors.Join(err, readErr); err != nil {
		log.Fatal(err)
	} else if err := os.WriteFile(program, self, 0o700); err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(dir)
}

// user is a person with a home folder of their own, a folder to work in, and a scripted model.
type user struct {
	t          *testing.T
	home, work string
	env        []string
	folders    paths.Paths
	model      *providertest.Server
	// other is a second client, as the window is. It cannot start a runtime.
	other *client.Client
}

func newUser(t *testing.T, script func(*providertest.Exchange)) *user {
	t.Parallel()
	// t.TempDir can be too long for a socket.
	home, err := os.MkdirTemp("", "parley")
	require.NoError(t, err)
	home, err = filepath.EvalSymlinks(home)
	require.NoError(t, err)
	in := func(folder string) string { return filepath.Join(home, folder, "parley") }
	u := &user{t: t, home: home, work: filepath.Join(home, "work"), model: providertest.New(t, script)}
	u.folders = paths.Paths{Data: in("data"), Config: in("config"), State: in("state")}
	u.env = append(u.folders.Environ(), "HOME="+home, "PATH=/usr/bin:/bin", "SHELL=/bin/sh", "LANG=C.UTF-8", "PARLEY_KEYRING=off",
		"PARLEY_LOCAL_SERVERS=none", "PARLEY_FIND_AGENTS=none", "GORACE=halt_on_error=1 atexit_sleep_ms=0 log_path="+filepath.Join(home, "race"))
	u.other = client.New(client.Options{Paths: u.folders, Program: filepath.Join(home, "absent")})
	require.NoError(t, os.Mkdir(u.work, 0o700))
	t.Cleanup(func() {
		u.other.Close()
		u.run("quit")
		races, _ := filepath.Glob(filepath.Join(home, "race.*"))
		for _, race := range races {
			report, _ := os.ReadFile(race)
			t.Errorf("%s", report)
		}
		_ = os.RemoveAll(home)
	})
	u.run("provider", "add", "mock", "--kind", "compatible", "--url", u.model.URL)
	return u
}

func (u *user) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Dir = u.env, u.work
	return cmd
}

func (u *user) run(args ...string) {
	u.t.Helper()
	output, err := u.command(program, args...).CombinedOutput()
	require.NoError(u.t, err, string(output))
}

// addCoder adds the scripted coding agent, whose prompt is its script.
func (u *user) addCoder(flags ...string) {
	u.run(append(append([]string{"agent", "add", "Coder", "--acp"}, flags...), append([]string{"--"}, acptest.Command()...)...)...)
}

func (u *user) write(path, content string) string {
	require.NoError(u.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(u.t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

// send is from the other client, and returns the conversation's id.
func (u *user) send(message protocol.Send) string {
	u.t.Helper()
	sent, err := u.other.Conversations.Send(message)
	require.NoError(u.t, err)
	return sent.Conversation.ID
}

// await returns the first conversation that the other client lists and that is as wanted.
func (u *user) await(what string, wanted func(timeline.Conversation) bool) (found timeline.Conversation) {
	u.t.Helper()
	u.eventually(what, func() bool {
		for _, archived := range []bool{false, true} {
			listing, _ := u.other.Conversations.List(protocol.List{Archived: archived})
			for _, found = range listing.Conversations {
				if wanted(found) {
					return true
				}
			}
		}
		return false
	})
	return found
}

func (u *user) awaitStatus(title string, status timeline.Status) timeline.Conversation {
	u.t.Helper()
	return u.await(title+" to be "+string(status), func(c timeline.Conversation) bool { return c.Title == title && c.Status == status })
}

// awaitReply waits until the conversation has ended on those words.
func (u *user) awaitReply(id, ending string) {
	u.t.Helper()
	u.eventually(ending, func() bool {
		page, _ := u.other.Conversations.Read(protocol.Read{Conversation: id})
		last := len(page.Items) - 1
		return last >= 0 && strings.HasSuffix(page.Items[last].Text, ending) && page.Turns[len(page.Turns)-1].Status == timeline.Completed
	})
}

func (u *user) eventually(what string, holds func() bool) {
	u.t.Helper()
	require.Eventually(u.t, holds, Patience, 20*time.Millisecond, "waiting for %s", what)
}

// lastRequest is what the model was last asked.
func (u *user) lastRequest() providertest.Request {
	all := u.model.Requests()
	require.NotEmpty(u.t, all)
	return all[len(all)-1]
}

func lastOf(request providertest.Request) providertest.Message {
	return request.Messages[len(request.Messages)-1]
}

// echo repeats the message, and stalls after that if it ends with "stall".
func echo(e *providertest.Exchange) {
	message := lastOf(e.Request).Content
	if e.Text("Echo: " + message); strings.HasSuffix(message, "stall") {
		<-e.Done()
		return
	}
	e.Finish()
}

// pausing says the first part of each reply, and the second once it is told to.
func pausing(first, second string) (script func(*providertest.Exchange), goOn func()) {
	told := make(chan struct{})
	return func(e *providertest.Exchange) {
		e.Text(first)
		select {
		case <-told:
			e.Text(second)
			e.Finish()
		case <-e.Done():
		}
	}, func() { close(told) }
}
