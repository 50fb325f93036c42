//go:build !windows

package child

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stubborn and its child ignore the end of input and SIGTERM, and hold stderr open while they live.
const stubborn = `trap '' TERM; sleep 600 & echo started >&2; wait`

// TestMain plays the runtime when it is given a program to start.
func TestMain(m *testing.M) {
	if program := os.Getenv("CHILD_TEST_PROGRAM"); program != "" {
		process, err := Start(Command{Args: []string{program, "-c", os.Getenv("CHILD_TEST_SCRIPT")}, Env: []string{"OWN_API_KEY=given"}, Stderr: os.Stdout})
		if err != nil {
			_, _ = io.WriteString(os.Stdout, err.Error())
			return
		}
		_, _ = io.WriteString(os.Stderr, "tethered\n")
		_ = process.Wait()
		return
	}
	_ = os.Setenv("SHELL", "/bin/false")
	m.Run()
}

func runtimeWith(t *testing.T, env ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	command := exec.Command(self)
	command.Env = append([]string{"PATH=/usr/bin:/bin", "HOME=" + t.TempDir(), "SHELL=/bin/sh", "GORACE=atexit_sleep_ms=0"}, env...)
	return command
}

// watchFamily starts a family with a pipe, which it then holds until its last member ends.
func watchFamily(t *testing.T, start func(pipe *os.File)) (waitForAll func()) {
	ours, theirs, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() { _ = ours.Close() })
	start(theirs)
	require.NoError(t, theirs.Close())
	line, err := bufio.NewReader(ours).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "started\n", line)
	return func() { _, _ = io.Copy(io.Discard, ours) }
}

func TestFamilyEndsWhenTheRuntimeIsKilled(t *testing.T) {
	t.Parallel()
	killRuntimeOf(t, stubborn)
}

func killRuntimeOf(t *testing.T, script string) {
	parent := runtimeWith(t, "CHILD_TEST_PROGRAM=sh", "CHILD_TEST_SCRIPT="+script)
	progress, err := parent.StderrPipe()
	require.NoError(t, err)
	waitForAll := watchFamily(t, func(pipe *os.File) {
		parent.Stdout = pipe
		require.NoError(t, parent.Start())
	})
	_, err = bufio.NewReader(progress).ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, parent.Process.Kill())
	_ = parent.Wait()
	waitForAll()
}

func TestFamilyEndsWhenTheRuntimeIsKilledJustAsItStartsOne(t *testing.T) {
	t.Parallel()
	f, err := startWatcher()
	require.NoError(t, err)
	defer f.kill()
	command := exec.Command("/bin/sh", "-c", stubborn)
	waitForAll := watchFamily(t, func(pipe *os.File) {
		command.Stderr = pipe
		require.NoError(t, f.startMember(command))
	})
	require.NoError(t, f.tether.Close())
	waitForAll()
	assert.Error(t, command.Wait())
}

func TestFamilyEndsAtCloseOrWithItsHead(t *testing.T) {
	for name, script := range map[string]string{"close": stubborn, "exit": `sleep 600 & echo started >&2; exit 3`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var process *Process
			waitForAll := watchFamily(t, func(pipe *os.File) {
				var err error
				process, err = Start(Command{Args: []string{"sh", "-c", script}, Stderr: pipe})
				require.NoError(t, err)
			})
			if name == "exit" {
				assert.EqualError(t, process.Wait(), "exit status 3")
			} else {
				process.Close()
			}
			waitForAll()
		})
	}
}

func TestProgramIsFoundOnTheLoginPathAndGetsNoKeys(t *testing.T) {
	home, tools := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(home, ".profile"), []byte("echo Welcome; PATH='"+tools+"':$PATH; trap 'echo Bye' EXIT\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(tools, "fake-npx"), []byte("#!/bin/sh\nenv >&2\n"), 0o700))

	output, err := runtimeWith(t, "HOME="+home, "CHILD_TEST_PROGRAM=fake-npx", "OPENAI_API_KEY=inherited").Output()
	require.NoError(t, err)
	assert.Contains(t, string(output), "PATH="+tools+":")
	assert.Contains(t, string(output), Marker+"=1")
	assert.Contains(t, string(output), "OWN_API_KEY=given")
	assert.NotContains(t, string(output), "inherited")

	output, err = runtimeWith(t, "HOME="+home, "CHILD_TEST_PROGRAM=no-such-program").Output()
	require.NoError(t, err)
	assert.Contains(t, string(output), `"no-such-program" is in none of these folders: `+tools)
}
