package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

func transcribe(write func(*history.Transcript)) (turns []history.Turn) {
	into := &history.Transcript{Now: 1, Emit: func(turn history.Turn) { turns = append(turns, turn) }}
	write(into)
	into.End()
	return turns
}

func TestAResultFindsItsCallInAnEarlierTurn(t *testing.T) {
	turns := transcribe(func(into *history.Transcript) {
		into.Call(0, "a", "run", "")
		into.User(5, "Stop")
		into.Result(6, "a", "bad \xff", true)
		into.Result(7, "unknown", "Dropped", false)
	})
	require.Len(t, turns, 2)
	assert.Equal(t, timeline.Item{Kind: timeline.User, CreatedAt: 1}, turns[0].Items[0])
	assert.Equal(t, "bad \uFFFD", turns[0].Items[1].Text)
	assert.Equal(t, timeline.CallFailed, turns[0].Items[1].Call.State)
	assert.Len(t, turns[1].Items, 1)
}

func TestAHugeTurnIsEmittedInParts(t *testing.T) {
	const calls = 40
	output, kept := strings.Repeat("x", 1<<20), 0
	turns := transcribe(func(into *history.Transcript) {
		into.User(0, "Go")
		for range calls {
			into.Call(0, "a", "run", "")
			into.Result(0, "a", output, false)
		}
	})
	for _, turn := range turns {
		assert.Less(t, len(turn.Items), 12)
		assert.Equal(t, timeline.User, turn.Items[0].Kind)
		for _, item := range turn.Items[1:] {
			kept += len(item.Text)
		}
	}
	assert.Equal(t, calls<<20, kept)
}

func TestTimeOf(t *testing.T) {
	const at = 1767225600500
	for text, want := range map[string]timeline.Time{
		`"2026-01-01T08:00:00.5+08:00"`: at, `1767225600.5`: at, `1767225600500`: at, `"1767225600500"`: at, `1767225600500000`: at,
		`null`: 0, `"soon"`: 0, `"NaN"`: 0, `-1`: 0, `12`: 0,
	} {
		assert.Equal(t, want, history.TimeOf(gjson.Parse(text)), text)
	}
}
