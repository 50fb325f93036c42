//go:build realagents

package realagents

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

var writerModules = flag.String("writers", "", "the node_modules of the agents that only write histories")

func TestImport(t *testing.T) {
	for _, a := range writers {
		t.Run(a.name, func(t *testing.T) {
			setUp, resumes := newHome, a.command != nil
			if resumes {
				setUp = newWorld
			}
			w := setUp(t, a.realAgent)
			w.model.thinks.Store(true)
			if a.setup != nil {
				w.runAlone(t, a, a.setup...)
			}
			first := w.askAlone(t, a, a.first, a.shell("echo marzi''pan"))
			require.Equal(t, protocol.ImportCounts{Imported: 1}, w.importAll(t))
			w.conversation = w.onlyFinding(t).Conversation
			imported := w.end(t, timeline.Completed)
			assert.Equal(t, first, imported.items[0].Text)
			assert.Equal(t, []string{answer}, imported.said())
			assert.Equal(t, thought, strings.TrimSpace(imported.find(t, func(item timeline.Item) bool { return item.Kind == timeline.Reasoning }).Text))
			assert.Equal(t, timeline.CallDone, imported.call(t).Call.State)
			assert.Contains(t, imported.call(t).Text, "marzipan")
			assert.NotEmpty(t, imported.ModelName)
			assert.WithinDuration(t, time.Now(), time.UnixMilli(int64(imported.items[0].CreatedAt)), 5*time.Minute)
			assert.Equal(t, protocol.ImportCounts{Skipped: 1}, w.importAll(t))
			if a.next != nil {
				t.Run("grown", func(t *testing.T) { newTurnsAreAdded(t, w, a, first) })
			}
			if resumes {
				t.Run("resume", func(t *testing.T) { ownAgentResumes(t, w, first) })
				t.Run("own", func(t *testing.T) { parleysOwnAreThere(t, w) })
			}
		})
	}
}

func newTurnsAreAdded(t *testing.T, w *world, a writer, first string) {
	second := w.askAlone(t, a, a.next, nil)
	assert.Equal(t, protocol.ImportCounts{Imported: 1}, w.importAll(t))
	page, err := w.Conversations.Read(protocol.Read{Conversation: w.conversation, Limit: 100})
	require.NoError(t, err)
	var words []string
	for _, item := range page.Items {
		if item.Kind == timeline.User || item.Kind == timeline.Assistant {
			words = append(words, item.Text)
		}
	}
	assert.Equal(t, []string{first, answer, second, answer}, words)
}

func ownAgentResumes(t *testing.T, w *world, first string) {
	notice := timeline.Resumed
	// Gemini CLI would delete a history that it has loaded.
	if its, _ := filepath.Glob(filepath.Join(os.Getenv("HOME"), ".gemini/tmp/*/chats/session-*")); len(its) > 0 {
		notice = timeline.Retold
	}
	w.send(t, nil)
	assert.Equal(t, []string{string(notice), answer}, w.end(t, timeline.Completed).said())
	assert.True(t, strings.Contains(w.model.seen(), first), "the model has the first message")
	assert.Zero(t, w.importAll(t).Imported)
}

func parleysOwnAreThere(t *testing.T, w *world) {
	w.conversation = ""
	w.send(t, nil)
	ran := w.end(t, timeline.Completed)
	assert.Zero(t, w.importAll(t).Imported)
	found, err := w.History.Scan(protocol.HistoryScan{})
	require.NoError(t, err)
	require.NotEmpty(t, found.Findings)
	assert.Equal(t, protocol.ImportThere, found.Findings[0].Outcome)
	assert.GreaterOrEqual(t, found.Findings[0].UpdatedAt, ran.StartedAt)
}

// askAlone has the agent answer a prompt outside Parley, and returns the prompt.
func (w *world) askAlone(t *testing.T, a writer, command []string, planned *call) string {
	prompt := "Message" + cmp.Or(a.space, " ") + rand.Text()
	w.model.plan(prompt, planned)
	w.runAlone(t, a, append(slices.Clone(command), prompt)...)
	return prompt
}

func (w *world) runAlone(t *testing.T, a writer, command ...string) {
	dir := *modules
	if a.command == nil {
		dir = *writerModules
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, installedIn(t, dir, command[0]))
	for _, argument := range command[1:] {
		cmd.Args = append(cmd.Args, strings.Replace(argument, "URL/", w.url+"/", 1))
	}
	cmd.Dir, cmd.WaitDelay, cmd.Env = w.folder, time.Second, os.Environ()
	for name, value := range w.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Env = append(cmd.Env, "PWD="+w.folder, "PATH="+filepath.Dir(installedIn(t, dir, nodePattern))+":"+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
}

// importAll runs `parley import`.
func (w *world) importAll(t *testing.T) (counts protocol.ImportCounts) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "import", "--json")
	var remarks strings.Builder
	cmd.Stderr = &remarks
	output, err := cmd.Output()
	require.NoError(t, err, remarks.String())
	require.NoError(t, json.Unmarshal(output, &counts), string(output))
	return counts
}

func (w *world) onlyFinding(t *testing.T) protocol.Finding {
	found, err := w.History.Scan(protocol.HistoryScan{})
	require.NoError(t, err)
	require.Len(t, found.Findings, 1)
	assert.Equal(t, w.folder, found.Findings[0].Folder)
	assert.NotEmpty(t, found.Findings[0].Title)
	return found.Findings[0]
}
