package acp

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"parley/internal/engine"
	"parley/internal/engine/acp/rpc"
	"parley/internal/timeline"
)

// listen returns a world whose session has no process, and gets its messages from feed.
func listen(t *testing.T, folder string) (r *record, feed func(lines string), finish func()) {
	w := &world{t: t, sessions: map[string][]byte{}, answer: answering(timeline.Allowed)}
	w.restart()
	s := newSession(w.Engine, launch{identity: identity{Folder: folder}})
	s.conn.Close()
	w.held[""] = s
	s.hearing, s.kept.Turn = listening, "turn"
	r = &record{w: w, items: map[int]timeline.Item{}, texts: map[int]*strings.Builder{}, saw: func(timeline.Item) {}}
	running := s.begin(context.Background(), engine.Job{History: w}, r)
	return r, func(lines string) {
		_ = s.conn.Read(strings.NewReader(lines), io.Discard, s.route)
		running.asking.Wait()
	}, running.finish
}

// The traces are lines of {"dir": "agent" or "client", "msg": …}, in a folder beside the repository.
func TestTracesOfRealAgents(t *testing.T) {
	traces, _ := filepath.Glob("../../../../shared/samples/acp/*.jsonl")
	if len(traces) == 0 {
		t.Skip("there are no traces")
	}
	for _, trace := range traces {
		t.Run(filepath.Base(trace), func(t *testing.T) {
			data, err := os.ReadFile(trace)
			require.NoError(t, err)
			folder, err := filepath.EvalSymlinks(t.TempDir())
			require.NoError(t, err)
			r, feed, finish := listen(t, folder)
			for line := range strings.Lines(strings.ReplaceAll(string(data), "/home/demo/project", filepath.ToSlash(folder))) {
				if message := gjson.Get(line, "msg"); message.Get("method").Str == "session/load" {
					break
				} else if gjson.Get(line, "dir").Str == "agent" {
					feed(message.Raw)
				}
			}
			finish()
			assert.Contains(t, r.text(), "Hello from the scripted model. 你好。")
			assert.NotEmpty(t, r.all(timeline.Approval))
			var calls, phases []string
			for _, item := range r.all(timeline.Tool) {
				e := item.Call.Effect
				calls = append(calls, fmt.Sprint(e.Kind, " ", item.Call.State, " ", strings.Contains(e.Summary+e.Command, "touch scn_shell")))
				for _, change := range e.Diffs {
					assert.Equal(t, "hello.txt +1", fmt.Sprint(change.Path, " +", change.Added))
					assert.False(t, e.Guarded)
				}
			}
			assert.Contains(t, calls, "execute done true")
			for _, item := range r.all(timeline.GoalItem) {
				phases = append(phases, string(item.Goal.Phase))
			}
			if strings.Contains(string(data), `"goal":{"objective"`) {
				assert.Equal(t, []string{"active", "cleared"}, []string{phases[0], phases[len(phases)-1]})
			}
		})
	}
}

func TestWaitingCardOutlastsUpdatesAndOtherSessionsAreIgnored(t *testing.T) {
	r, feed, finish := listen(t, t.TempDir())
	update := func(session, update string) string {
		return `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"` + session + `","update":` + update + "}}\n"
	}
	r.w.answer = func(card timeline.Item) timeline.Item {
		s := r.w.heldBy("")
		_ = s.conn.Read(strings.NewReader(update("s1", `{"sessionUpdate":"tool_call_update","toolCallId":"1","status":"in_progress","title":"Other"}`)), io.Discard, s.route)
		call := r.only(timeline.Tool).Call
		assert.Equal(t, timeline.CallWaiting, call.State)
		assert.Equal(t, "Deploy it", call.Effect.Summary)
		assert.True(t, call.Effect.Guarded)
		assert.True(t, call.Effect.Lasting)
		return card.Answered(timeline.Allowed)
	}
	r.w.heldBy("").kept.ID = "s1"
	feed(update("s2", `{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"BBB"}}`) +
		`{"jsonrpc":"2.0","id":1,"method":"session/request_permission","params":{"toolCall":{"toolCallId":"1","title":"Deploy it"},"options":[{"optionId":"a","kind":"allow_always"}]}}`)
	finish()
	r.only(timeline.Approval)
	assert.Empty(t, r.text())
}

func TestLongLineIsReadAndALongerOneRefused(t *testing.T) {
	read := func(size int) (got int, err error) {
		line := `{"jsonrpc":"2.0","method":"m","params":"` + strings.Repeat("a", size) + "\"}\r\n"
		err = rpc.New().Read(strings.NewReader(line), io.Discard, func(m rpc.Message) error {
			got = len(m.Params) - len(`""`)
			return nil
		})
		return got, err
	}
	got, err := read(11 << 20)
	require.NoError(t, err)
	assert.Equal(t, 11<<20, got)
	_, err = read(rpc.MaxLine)
	assert.ErrorIs(t, err, rpc.ErrGarbled)
}

func FuzzAgentOutput(f *testing.F) {
	for _, seed := range [][2]string{
		{"session/update", `{"update":{"sessionUpdate":"agent_message_chunk","content":{"type":"image","data":"AA=="}}}`},
		{"session/update", `{"update":{"sessionUpdate":"tool_call","kind":"execute","rawInput":{"command":["sh","-c","x"],"env":[{"name":"A"}]},"_meta":{"terminal_output":{"data":"x"}}}}`},
		{"session/update", `{"update":{"sessionUpdate":"config_option_update","configOptions":[{"id":"mode","options":[{"options":[{}]}]}]}}`},
		{"session/update", `{"update":{"sessionUpdate":"session_info_update","_meta":{"goal":{"status":"active"}}}}`},
		{"session/update", `{"update":{"sessionUpdate":"plan","entries":[{}]}}`},
		{"session/request_permission", `{"toolCall":{"content":[{"type":"diff","path":"a","newText":"b"}]},"options":[]}`},
		{"session/request_permission", `{"toolCall":{"_meta":{"qwenQuestions":[{"options":[{"label":"a"}]}]}}}`},
		{"elicitation/create", `{"requestedSchema":{"type":"object","properties":{"a":{"type":"string"}}}}`},
		{"fs/read_text_file", `{"path":"a","line":2,"limit":1}`},
	} {
		f.Add(seed[0], seed[1])
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, method, params string) {
		r, feed, finish := listen(t, folder)
		r.w.answer = answering(timeline.Denied)
		line := `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + "}\n"
		feed(line)
		feed(line)
		finish()
		for _, item := range r.all(timeline.Tool) {
			assert.True(t, item.Call.State.Over())
		}
	})
}
