package child

import (
	"bufio"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// straying has a stubborn family in the process group that timeout makes for itself.
const straying = `timeout 600 sh -c "` + stubborn + `"; exit`

func TestStraysEndAtClose(t *testing.T) {
	t.Parallel()
	var process *Process
	waitForAll := watchFamily(t, func(pipe *os.File) {
		var err error
		process, err = Start(Command{Args: []string{"sh", "-c", straying}, Stderr: pipe})
		require.NoError(t, err)
	})
	process.Close()
	waitForAll()
}

func TestStraysEndWhenTheRuntimeIsKilled(t *testing.T) {
	t.Parallel()
	killRuntimeOf(t, straying)
}

func TestADaemonAndAnotherFamilyAreSpared(t *testing.T) {
	t.Parallel()
	const echoing = `sh -c 'echo started; exec cat'`
	answers := func(p *Process, lines *bufio.Reader) {
		_, err := io.WriteString(p.Stdin, "alive\n")
		require.NoError(t, err)
		line, _ := lines.ReadString('\n')
		assert.Equal(t, "alive\n", line)
	}
	start := func(script string) (*Process, *bufio.Reader) {
		p, err := Start(Command{Args: []string{"sh", "-c", script}, Piped: true})
		require.NoError(t, err)
		t.Cleanup(p.Close)
		lines := bufio.NewReader(p.Stdout)
		_, err = lines.ReadString('\n')
		require.NoError(t, err)
		return p, lines
	}
	other, otherLines := start("timeout 600 " + echoing + "; exit")
	// The head outlives SIGTERM, so that its input stays open.
	daemon, daemonLines := start("trap '' TERM; env --default-signal setsid " + echoing + "; exit")
	daemon.family.askToEnd()
	answers(daemon, daemonLines)
	answers(other, otherLines)
}
