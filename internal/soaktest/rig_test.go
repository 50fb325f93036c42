//go:build linux && soak

package soaktest

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/version"
	"parley/internal/windowtest"
	"parley/internal/workspace/workspacetest"
)

const errand = `
name: Errand
tool: errand
inputs: {first: text, second: text}
steps:
  - {tool: post__send, with: {job: "{{ first }}"}}
  - ask: How did it go?
  - {tool: post__send, with: {job: "{{ second }}"}}
  - reply: Both were sent.
`

// rig is Parley in a sandbox, with its model, its tools and the people who use it.
type rig struct {
	*windowtest.Sandbox
	*client.Client
	*tally
	t          *testing.T
	dice       *rand.Rand
	model      *model
	repository string
	users      []*user
	// pace is the longest that a user thinks between two acts.
	pace time.Duration
	// answers has each card's acknowledged answer, by its id.
	answers sync.Map
	// outcomes has each call of a tool that was seen to be over, by its item.
	outcomes             sync.Map
	importing, searching sync.Mutex

	runtime *exec.Cmd
	orphans map[windowtest.Process]time.Time
	// dying is set just before a kill. From then on, a call that fails may have been done all the same.
	dying atomic.Bool
	// trouble matches an error that names the cause which the test brings about, and the next step. While troubled is set, calls may meet it.
	trouble  *regexp.Regexp
	troubled atomic.Bool
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, tally: newTally(), dice: rand.New(rand.NewPCG(*seed, 0)), pace: 100 * time.Millisecond, orphans: map[windowtest.Process]time.Time{}}
	r.model = &model{jobs: &jobs{file: filepath.Join(t.TempDir(), "jobs"), allowed: map[string]bool{}}, tally: r.tally, pause: 5 * time.Millisecond}
	workspacetest.Home(t)
	r.repository = workspacetest.Repository(t, map[string]string{"README.md": "A shop.\n"})
	var err error
	r.Sandbox, err = windowtest.NewSandbox()
	require.NoError(t, err)
	r.Setenv("PARLEY_KEYRING=off", "SHELL=/bin/sh")
	t.Cleanup(func() {
		t.Logf("seed %d: %s", *seed, r.tally)
		require.NoError(t, r.Sandbox.Close())
	})
	for n := range uint64(4) {
		r.users = append(r.users, &user{rig: r, dice: rand.New(rand.NewPCG(*seed, n+1))})
	}
	return r
}

func program(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join(*programs, name))
	require.NoError(t, err)
	return path
}

// withGrandchild starts a program beside one that ends neither by itself nor when asked.
func withGrandchild(command ...string) []string {
	return append([]string{"--", "/bin/sh", "-c", `ulimit -S -f unlimited; (trap '' TERM; exec sleep 7200 <&- >&- 2>&-) & exec "$@"`, "sh"}, command...)
}

// setUp leaves a runtime running.
func (r *rig) setUp() {
	// A client of another version would replace the runtime.
	said, err := r.Output(program(r.t, "parley"), "--version")
	require.NoError(r.t, err)
	version.Version = strings.TrimSpace(said[strings.LastIndexByte(said, ' ')+1:])
	require.NoError(r.t, r.start())
	r.t.Cleanup(r.kill)
	flow := filepath.Join(r.WorkDir(), "errand.yaml")
	require.NoError(r.t, os.WriteFile(flow, []byte(errand), 0o600))
	for _, args := range [][]string{
		{"provider", "add", "mock", "--kind", "compatible", "--url", providertest.New(r.t, r.model.answer).URL},
		append([]string{"mcp", "add", "post"}, withGrandchild(acptest.Command()[0], postFlag, r.model.file)...),
		{"agent", "add", "Helper", "--mcp", "post"},
		{"agent", "add", "Lead", "--mcp", "post", "--delegate", "Helper"},
		append([]string{"agent", "add", "Coder", "--acp", "--mcp", "post"}, withGrandchild(acptest.Command()...)...),
		{"workflow", "code", "own"},
		{"workflow", "add", flow},
	} {
		_, err := r.Output(program(r.t, "parley"), args...)
		require.NoError(r.t, err)
	}
}

// launch starts a runtime, and returns the way to wait until it listens.
func (r *rig) launch() (ready func() error) {
	r.runtime = r.Command(program(r.t, "parley"), "runtime")
	// As a user who is not root, to whom the modes of files apply.
	r.runtime.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
	r.runtime.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: 1000, HostID: os.Getuid(), Size: 1}}
	r.runtime.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: 1000, HostID: os.Getgid(), Size: 1}}
	output, err := r.runtime.StdoutPipe()
	require.NoError(r.t, err)
	require.NoError(r.t, r.runtime.Start())
	// It cannot start a runtime of its own.
	r.Client = client.New(client.Options{Paths: r.Paths(), Program: os.DevNull})
	r.dying.Store(false)
	return func() error {
		var said protocol.Ready
		if err := json.NewDecoder(output).Decode(&said); err != nil || said.Error == nil {
			return err
		}
		return said.Error
	}
}

func (r *rig) start() error { return r.launch()() }

func (r *rig) kill() {
	r.dying.Store(true)
	if r.runtime.ProcessState != nil {
		return
	}
	_ = r.runtime.Process.Kill()
	_ = r.runtime.Wait()
	r.Client.Close()
}

// upTo returns a random time below the limit.
func upTo(dice *rand.Rand, limit time.Duration) time.Duration {
	return time.Duration(dice.Int64N(int64(limit)))
}

// succeeded counts a call's outcome, and fails the test for an error that neither a kill, the trouble nor one of the reasons explains.
func (r *rig) succeeded(what string, err error, reasons ...fault.Code) bool {
	r.t.Helper()
	if err == nil {
		r.add("done: " + what)
		return true
	}
	switch told := fault.From(err); {
	case r.troubled.Load() && r.trouble.MatchString(told.Message):
		r.add("refused: " + what)
	case fault.Is(err, fault.Disconnected) && r.dying.Load():
		r.add("answer lost: " + what)
	case !r.dying.Load() && !isOneOf(told.Code, reasons...):
		r.t.Errorf("%s: %s: %v", what, told.Code, err)
	}
	return false
}

// read is succeeded for a call that changes nothing, which no trouble excuses.
func (r *rig) read(err error, reasons ...fault.Code) bool {
	r.t.Helper()
	if err != nil && !r.dying.Load() && !isOneOf(fault.From(err).Code, reasons...) {
		r.t.Errorf("read: %s: %v", fault.From(err).Code, err)
	}
	return err == nil
}
