package main

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/server/servertest"
)

const password = "four words in a row"

type serving struct {
	*exec.Cmd                   `json:"-"`
	Reach, Origin, Listen, Link string
}

func (u user) serve() serving {
	s := serving{Cmd: u.command("serve", "--listen", "127.0.0.1:0", "--json")}
	output, err := s.StdoutPipe()
	require.NoError(u.t, err)
	require.NoError(u.t, s.Start())
	u.t.Cleanup(func() { _ = s.Process.Kill() })
	require.NoError(u.t, json.NewDecoder(output).Decode(&s))
	return s
}

func (s serving) end(t *testing.T) {
	require.NoError(t, s.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, s.Wait())
}

func (u user) runtimePID() int {
	c, err := client.Single(u.folders())
	require.NoError(u.t, err)
	defer c.Close()
	hello, err := c.System.Hello()
	require.NoError(u.t, err)
	return hello.PID
}

func TestServeTakesOverFromAnIdleRuntime(t *testing.T) {
	u := newUser(t, echo).connected()
	assert.Contains(t, u.run("account", "invite", "Ann").err, "parley serve")
	s := u.serve()
	assert.Equal(t, []any{"loopback", s.Process.Pid}, []any{s.Reach, u.runtimePID()})
	_, err := servertest.Invited(s.Link, password)
	require.NoError(t, err)
	assert.Equal(t, "Echo: hi\n", u.ok("ask", "hi"))
	second := u.run("serve", "--listen", "0")
	assert.Equal(t, 1, second.status)
	assert.Contains(t, second.err, "End it first")

	link := strings.TrimSpace(u.ok("account", "invite", "Ann", "--admin"))
	ann, err := servertest.Invited(link, password)
	require.NoError(t, err)
	assert.Regexp(t, `administrator +active +1 +Ann`, u.ok("account", "list"))
	u.ok("account", "sign-out", "ann", "--device", decoded[[]struct{ ID string }](t, u.ok("account", "devices", "ann", "--json"))[0].ID)
	answer, err := ann.Do(http.MethodGet, "/rpc", nil)
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnauthorized, answer.StatusCode)
	u.ok("account", "disable", "Ann")
	assert.Contains(t, u.run("account", "link", "Ann").err, "disabled")
	s.end(t)
	assert.False(t, client.Running(u.folders()))

	log, err := os.ReadFile(u.folders().Log())
	require.NoError(t, err)
	for _, secret := range []string{link, s.Link} {
		assert.NotContains(t, string(log), secret[strings.Index(secret, "#")+1:])
	}
	s = u.serve()
	assert.Empty(t, s.Link, "the owner has a password")
	u.ok("quit")
	assert.NoError(t, s.Wait())
}

func TestServeWorksBesideAWindow(t *testing.T) {
	u := newUser(t, echo).connected()
	window, err := client.Single(u.folders())
	require.NoError(t, err)
	defer window.Close()
	require.NoError(t, window.Events.Subscribe())
	theirs := u.runtimePID()
	u.serve().end(t)
	for address, _ := window.Serving.Address(); address.Reach != protocol.NotServed; address, _ = window.Serving.Address() {
		_, err := window.Events.Next()
		require.NoError(t, err)
	}

	s := u.serve()
	require.Equal(t, theirs, u.runtimePID())
	b, err := servertest.Invited(s.Link, password)
	require.NoError(t, err)
	runtime, err := os.FindProcess(theirs)
	require.NoError(t, err)
	require.NoError(t, runtime.Kill())
	for _, err = window.Events.Next(); err == nil; {
		_, err = window.Events.Next()
	}
	assert.Eventually(t, func() bool {
		socket, err := b.Dial()
		return err == nil && socket.Close() == nil
	}, time.Minute, 20*time.Millisecond, "it steps in, at the same address")
	s.end(t)
}

func TestServeSaysWhyItCannot(t *testing.T) {
	u := newUser(t, echo)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	refused := u.run("serve", "--listen", taken.Addr().String(), "--origin", "https://parley.test")
	assert.Equal(t, 2, refused.status)
	assert.Contains(t, refused.err, "--self-signed")

	u.ok("list")
	busy := u.run("serve", "--listen", taken.Addr().String())
	assert.Equal(t, 1, busy.status)
	assert.Contains(t, busy.err, "choose another port")
	assert.True(t, client.Running(u.folders()), "the runtime that made way is back")
}
