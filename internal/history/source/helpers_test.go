package source

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/history"
	"parley/internal/timeline"
)

// written is the time of every file, which would otherwise decide between two copies of a conversation.
var written = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

// homeWith makes a Linux home of files by their paths. Its own path has characters that a pattern would misread.
func homeWith(t testing.TB, files map[string]string) history.Home {
	home := history.Home{Dir: filepath.Join(t.TempDir(), "a [b] 家"), OS: "linux", Env: map[string]string{}}
	for name, text := range files {
		path := filepath.Join(home.Dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		require.NoError(t, os.Chtimes(path, written, written))
	}
	return home
}

// scanAll returns what the source with that id finds, in order of ID.
func scanAll(t testing.TB, id string, home history.Home) (all []history.Found) {
	at := slices.IndexFunc(All, func(s history.Source) bool { return s.ID == id })
	require.GreaterOrEqual(t, at, 0, "no source is called %s", id)
	require.NoError(t, All[at].Scan(t.Context(), home, func(found history.Found) { all = append(all, found) }))
	slices.SortFunc(all, func(a, b history.Found) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// turnsOf reads a conversation.
func turnsOf(t testing.TB, found history.Found) (turns []history.Turn) {
	into := &history.Transcript{Now: found.StartedAt, Emit: func(turn history.Turn) { turns = append(turns, turn) }}
	require.NoError(t, found.Read(t.Context(), into))
	into.End()
	return turns
}

// render reads conversations into a compact text: a heading for each, then a line for each item and each change of model.
func render(t testing.TB, all ...history.Found) string {
	var out strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, " %s=%s", name, value)
		}
	}
	for _, found := range all {
		fmt.Fprintf(&out, "# %s %q", found.ID, found.Title)
		field("folder", found.Folder)
		field("parent", found.Parent)
		field("call", found.Call)
		if found.Problem != nil {
			out.WriteString(" problem\n")
			continue
		}
		fmt.Fprintf(&out, " messages=%d\n", found.Messages)
		model := ""
		for _, turn := range turnsOf(t, found) {
			if turn.Model != "" && turn.Model != model {
				model = turn.Model
				fmt.Fprintf(&out, "model: %s\n", model)
			}
			for _, item := range turn.Items {
				line := item.Text
				if item.Call != nil {
					line = fmt.Sprintf("%s %s %s %s", item.Call.Tool, item.Call.Arguments, item.Call.State, item.Text)
				}
				for _, step := range item.Steps {
					line += fmt.Sprintf("[%s] %s ", step.State, step.Text)
				}
				out.WriteString(strings.TrimSpace(fmt.Sprintf("%s: %s", item.Kind, strings.ReplaceAll(line, "\n", `\n`))))
				field("child", item.Values[timeline.ChildValue])
				out.WriteString("\n")
			}
		}
	}
	return out.String()
}

// expect compares all that a source finds with a rendering, whose lines may be indented.
func expect(t *testing.T, id string, home history.Home, want string) {
	t.Helper()
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimSpace(want)) {
		lines.WriteString(strings.TrimSpace(line) + "\n")
	}
	require.Equal(t, lines.String(), render(t, scanAll(t, id, home)...))
}
