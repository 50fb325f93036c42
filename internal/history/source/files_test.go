package source

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/history"
	"parley/internal/protocol"
)

// lineFiles has a history for each source that keeps lines of JSON, and the variable that names the start of its path.
var lineFiles = map[string]struct{ variable, root, path, text string }{
	"claude-code":      {"CLAUDE_CONFIG_DIR", ".claude", "projects/p/s.jsonl", claudeFixture},
	"codex":            {"CODEX_HOME", ".codex", "archived_sessions/rollout-s.jsonl", codexFixture},
	"gemini-cli":       {"GEMINI_CLI_HOME", ".", ".gemini/tmp/p/chats/session-s.jsonl", geminiFixture},
	"codebuddy":        {"CODEBUDDY_CONFIG_DIR", ".codebuddy", "projects/p/s.jsonl", codeBuddyFixture},
	"kimi-code":        {"KIMI_CODE_HOME", ".kimi-code", "sessions/p/s/agents/main/wire.jsonl", kimiFixture},
	"pi":               {"PI_CODING_AGENT_DIR", ".pi/agent", "sessions/p/s.jsonl", piFixture},
	"grok":             {"GROK_HOME", ".grok", "sessions/p/s/updates.jsonl", grokFixture},
	"deepseek-harness": {"DSH_HOME", ".dsh", "sessions/p/s/session.jsonl", deepSeekFixture},
}

func TestMessyFilesReadLikeCleanOnes(t *testing.T) {
	for id, f := range lineFiles {
		t.Run(id, func(t *testing.T) {
			read := func(text string) string {
				return render(t, scanAll(t, id, homeWith(t, map[string]string{f.root + "/" + f.path: text}))...)
			}
			clean := read(f.text)
			require.Contains(t, clean, "user: ")
			assert.Equal(t, clean, read("\uFEFF"+strings.ReplaceAll(f.text, "\n", "\r\n\r\n")), "as Windows saves it")
			assert.Equal(t, clean, read(strings.ReplaceAll(f.text, "\n", "\nnot JSON\n[1]\n{\"type\":\"new\"}\n\xff{\n\x00\x00")), "with bad lines")
			var torn strings.Builder
			for line := range strings.Lines(f.text) {
				torn.WriteString(line[:len(line)-2] + "\n" + line + line[:len(line)/2] + "\n")
			}
			assert.Equal(t, clean, read(torn.String()), "with torn lines")
		})
	}
}

func TestVariablesMoveHistories(t *testing.T) {
	for id, f := range lineFiles {
		home := homeWith(t, map[string]string{"moved/" + f.path: f.text})
		assert.Empty(t, scanAll(t, id, home), id)
		home.Env[f.variable] = filepath.Join(home.Dir, "moved")
		assert.Len(t, scanAll(t, id, home), 1, id)
		assert.Contains(t, protocol.HistoryVariables, f.variable)
	}
}

func TestScanAndReadStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, source := range All {
		if f, has := lineFiles[source.ID]; has {
			home := homeWith(t, map[string]string{f.root + "/" + f.path: f.text})
			assert.ErrorIs(t, source.Scan(ctx, home, func(history.Found) {}), context.Canceled, source.ID)
			assert.ErrorIs(t, scanAll(t, source.ID, home)[0].Read(ctx, &history.Transcript{}), context.Canceled, source.ID)
		}
	}
}

func TestStripLeavesTagsThatAreOnlyNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a\n<x k=\"v\">b</x>\nc <x/>": "a\nc",
		"<x>\ncut short":              "",
		"<x> is what?":                "<x> is what?",
		"what is `<x>b</x>`?":         "what is `<x>b</x>`?",
		"<xy>b</xy>":                  "<xy>b</xy>",
	} {
		assert.Equal(t, want, strip(text, "x"), text)
	}
}

func FuzzLineFiles(f *testing.F) {
	ids := slices.Sorted(maps.Keys(lineFiles))
	for i, id := range ids {
		f.Add(uint8(i), lineFiles[id].text)
	}
	f.Fuzz(func(t *testing.T, pick uint8, text string) {
		id := ids[int(pick)%len(ids)]
		for _, found := range scanAll(t, id, homeWith(t, map[string]string{lineFiles[id].root + "/" + lineFiles[id].path: text})) {
			require.True(t, utf8.ValidString(found.Title))
			for _, turn := range turnsOf(t, found) {
				for _, item := range turn.Items {
					require.True(t, utf8.ValidString(item.Text))
				}
			}
		}
	})
}

func FuzzSkimmerAgreesWithJSON(f *testing.F) {
	f.Add(`{"a": [1, {"b": "}\"\\"}], "c": null}`)
	f.Add(`"\ud83d\ude00 \ud83d\u0041 \/\b\f\n\r\t"`)
	f.Fuzz(func(t *testing.T, text string) {
		s := skim([]byte(text))
		raw := s.value()
		var value any
		if json.Unmarshal([]byte(text), &value) != nil || !utf8.ValidString(text) {
			unescape(raw)
			return
		}
		require.Equal(t, strings.TrimSpace(text), raw)
		if want, is := value.(string); is {
			require.Equal(t, want, unescape(raw[1:len(raw)-1]))
		}
	})
}
