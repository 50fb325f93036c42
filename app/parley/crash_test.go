package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

// foreground starts a runtime that the test may kill, and returns a client that cannot start another.
func (u user) foreground(wrapper ...string) (*exec.Cmd, *client.Client) {
	cmd := u.command("runtime")
	if len(wrapper) > 0 {
		cmd.Path, cmd.Args = wrapper[0], append(wrapper, cmd.Args...)
	}
	out, err := cmd.StdoutPipe()
	require.NoError(u.t, err)
	require.NoError(u.t, cmd.Start())
	ready, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(u.t, err)
	require.Equal(u.t, "{}\n", ready)
	c := client.New(client.Options{Paths: u.folders(), Program: os.DevNull})
	u.t.Cleanup(func() {
		c.Close()
		kill(cmd)
	})
	return cmd, c
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func counting(pieces int) string {
	var text strings.Builder
	for i := range pieces {
		fmt.Fprint(&text, i, "字")
	}
	return text.String()
}

func TestKillAtAnyInstantLosesNoAcknowledgedMessage(t *testing.T) {
	const pieces = 120
	u := newUser(t, func(e *providertest.Exchange) {
		for i := range pieces {
			e.Text(fmt.Sprint(i, "字"))
			time.Sleep(3 * time.Millisecond)
		}
		e.Finish()
	}).connected()
	u.ok("quit")

	random := rand.New(rand.NewPCG(7, 7))
	var acknowledged sync.Map
	for round := range 10 {
		runtime, c := u.foreground()
		var senders sync.WaitGroup
		for sender := range 3 {
			senders.Go(func() {
				for n := 0; ; n++ {
					text := fmt.Sprint(round, sender, n)
					sent, err := c.Conversations.Send(protocol.Send{Text: text})
					if err != nil {
						return
					}
					acknowledged.Store(sent.Conversation.ID, text)
					time.Sleep(60 * time.Millisecond)
				}
			})
		}
		time.Sleep(time.Duration(random.IntN(700)) * time.Millisecond)
		kill(runtime)
		senders.Wait()
	}

	_, c := u.foreground()
	var interrupted protocol.Regenerate
	for id, text := range acknowledged.Range {
		page, err := c.Conversations.Read(protocol.Read{Conversation: id.(string)})
		require.NoError(t, err)
		assert.Equal(t, text, page.Items[0].Text)
		reply := ""
		if len(page.Items) > 1 {
			reply = page.Items[1].Text
		}
		if turn := page.Turns[0]; turn.Status == timeline.Interrupted {
			assert.True(t, strings.HasPrefix(counting(pieces), reply), reply)
			interrupted = protocol.Regenerate{Conversation: id.(string), Turn: turn.ID}
		} else {
			assert.Equal(t, []any{timeline.Completed, counting(pieces)}, []any{turn.Status, reply})
		}
	}
	_, err := c.Conversations.Regenerate(interrupted)
	assert.NoError(t, err, "an interrupted turn can be retried")
	assert.Regexp(t, `ok +database`, u.ok("doctor"))
}
