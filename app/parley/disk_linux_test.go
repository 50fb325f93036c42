package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestFullDiskIsExplainedAndLosesNothing(t *testing.T) {
	unshare, err := exec.LookPath("unshare")
	if err != nil || exec.Command(unshare, "-m", "true").Run() != nil {
		t.Skip("a small disk needs a mount namespace, and so root")
	}
	full := make(chan struct{})
	late := strings.Repeat("late ", 20_000)
	u := newUser(t, func(e *providertest.Exchange) {
		e.Text("early ")
		<-full
		e.Text(late)
		<-e.Done()
	})
	// A long name puts the socket outside the data folder, where this process can reach it.
	u.home = filepath.Join(u.home, strings.Repeat("x", 90))
	u.env = append(u.env, u.folders().Environ()...)
	require.NoError(t, u.folders().Create())
	runtime, c := u.foreground(unshare, "-m", "/bin/sh", "-c", `/bin/mount -t tmpfs -o size=2m none "$0" && exec "$@"`, u.folders().Data)
	_, err = c.Providers.Add(protocol.AddProvider{Draft: provider.Draft{Name: "mock", Kind: provider.Compatible, URL: u.model.URL}})
	require.NoError(t, err)
	require.NoError(t, c.Conversations.SaveDraft(protocol.Draft{Text: "draft"}))
	sent, err := c.Conversations.Send(protocol.Send{Text: "hi"})
	require.NoError(t, err)
	id := protocol.ID{ID: sent.Conversation.ID}

	filler := filepath.Join(fmt.Sprintf("/proc/%d/root", runtime.Process.Pid), u.folders().Data, "filler")
	require.Error(t, os.WriteFile(filler, make([]byte, 3<<20), 0o600))
	close(full)
	_, err = c.Conversations.Send(protocol.Send{Text: late, ClearDraft: true})
	assert.True(t, fault.Is(err, fault.DiskFull), err)
	draft, _ := c.Conversations.Draft(protocol.ID{})
	assert.Equal(t, "draft", draft)

	var page timeline.Page
	require.Eventually(t, func() bool {
		page, err = c.Conversations.Read(protocol.Read{Conversation: id.ID})
		return err == nil && page.Turns[0].Status == timeline.Failed
	}, time.Minute, 10*time.Millisecond)
	assert.Equal(t, fault.DiskFull, page.Turns[0].Error.Code)
	written := page.Items[1].Text

	require.NoError(t, os.Remove(filler))
	_, err = c.Conversations.Send(protocol.Send{Conversation: id.ID, Text: "again"})
	require.NoError(t, err)
	page, err = c.Conversations.Read(protocol.Read{Conversation: id.ID})
	require.NoError(t, err)
	assert.Equal(t, written, page.Items[1].Text, "what was in memory is saved once there is room")
}
