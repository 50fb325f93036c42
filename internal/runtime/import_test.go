package runtime

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// pastWork is a home folder with Claude Code's history.
type pastWork struct {
	t            *testing.T
	home, folder string
	rows         map[string]int
}

type row = map[string]any

func newHistory(t *testing.T) *pastWork {
	return &pastWork{t, t.TempDir(), must(filepath.EvalSymlinks(t.TempDir()))(t), map[string]int{}}
}

func day(n int) timeline.Time {
	return timeline.Time(time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC).UnixMilli())
}

func (h *pastWork) path(session string) string {
	return filepath.Join(h.home, ".claude", "projects", "-work", session+".jsonl")
}

func (h *pastWork) add(session string, on int, role string, content any, more ...row) *pastWork {
	n := h.rows[session]
	h.rows[session]++
	record := row{
		"type": role, "uuid": fmt.Sprint(session, n), "cwd": h.folder, "timestamp": time.UnixMilli(int64(day(on)) + int64(n)).UTC().Format(time.RFC3339Nano),
		"message": row{"role": role, "content": content, "model": "claude-test", "id": fmt.Sprint("m", n)},
	}
	if n > 0 {
		record["parentUuid"] = fmt.Sprint(session, n-1)
	}
	for _, fields := range more {
		for name, value := range fields {
			record[name] = value
		}
	}
	require.NoError(h.t, os.MkdirAll(filepath.Dir(h.path(session)), 0o700))
	file := must(os.OpenFile(h.path(session), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))(h.t)
	defer file.Close()
	require.NoError(h.t, json.NewEncoder(file).Encode(record))
	return h
}

func (h *pastWork) say(session string, on int, message, answer string) *pastWork {
	return h.add(session, on, "user", message).add(session, on, "assistant", []row{{"type": "text", "text": answer}})
}

func (h *pastWork) call(session, id string) *pastWork {
	return h.add(session, 1, "assistant", []row{{"type": "tool_use", "id": id, "name": "Task", "input": row{"prompt": "look"}}})
}

func (h *pastWork) result(session, id, text string, more ...row) *pastWork {
	return h.add(session, 1, "user", []row{{"type": "tool_result", "tool_use_id": id, "content": text}}, more...)
}

func (w *world) scan(h *pastWork) protocol.HistoryImport {
	found := must(w.History.Scan(protocol.HistoryScan{Env: map[string]string{"HOME": h.home, "USERPROFILE": h.home}}))(w.t)
	picked := protocol.HistoryImport{Scan: found.Scan}
	for _, finding := range found.Findings {
		picked.Keys = append(picked.Keys, finding.Key)
	}
	return picked
}

func (w *world) importOf(picked protocol.HistoryImport) protocol.ImportProgress {
	require.NoError(w.t, w.History.Import(picked))
	return must(w.History.Await())(w.t)
}

func (w *world) importAll(h *pastWork) protocol.ImportProgress { return w.importOf(w.scan(h)) }

func (w *world) listed() []timeline.Conversation {
	return must(w.Conversations.List(protocol.List{}))(w.t).Conversations
}

func TestImportKeepsTimesToolsAndSubAgents(t *testing.T) {
	w := newWorld(t, echo)
	long := strings.Repeat("長", 30_000)
	h := newHistory(t).add("s", 1, "user", "Fix it").call("s", "c1").result("s", "c1", "found", row{"toolUseResult": row{"agentId": "a1"}})
	h.call("s", "c2").result("s", "c2", long).say("s", 2, "Thanks", "Welcome").say("s/subagents/agent-a1", 1, "look", "found")
	done := w.importAll(h)
	require.Equal(t, protocol.ImportCounts{Imported: 1}, done.Counts)

	c := w.summary(done.Results[0].Conversation)
	assert.Equal(t, []any{"Fix it", "claude-code", h.folder, day(1), day(2) + 6, 0}, []any{c.Title, c.Source, c.Workspace.Path, c.CreatedAt, c.LastMessageAt, c.Unread})
	page := w.page(c.ID)
	assert.Equal(t, []string{"Claude Code", "claude-test"}, []string{lastTurn(page).AgentName, lastTurn(page).ModelName})
	assert.Equal(t, timeline.DelegationItem, page.Items[1].Kind)
	child := w.summary(page.Items[1].Values[timeline.ChildValue])
	assert.Equal(t, c.ID, child.Parent)
	assert.Equal(t, []string{"look", "found"}, texts(w.page(child.ID)))
	assert.Equal(t, len(long), page.Items[2].Call.Whole.Size)

	require.Equal(t, []string{"found"}, w.hits("found"))
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: c.ID, Archived: new(true)}))
	assert.Empty(t, w.hits("found"))
}

func TestImportNeverRepeatsAndOnlyAdds(t *testing.T) {
	w := newWorld(t, echo)
	h := newHistory(t).add("grows", 3, "user", "one").call("grows", "c").say("continued", 2, "two", "b").say("deleted", 1, "three", "c")
	ids := map[string]string{}
	for _, result := range w.importAll(h).Results {
		ids[result.Title] = result.Conversation
	}
	assert.Equal(t, protocol.ImportCounts{Skipped: 3}, w.importAll(h).Counts)
	w.then(ids["two"], "here")
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: ids["three"]}))
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: ids["one"], Title: new("Mine")}))
	first := w.page(ids["one"]).Items[0].ID

	h.result("grows", "c", "late").say("grows", 4, "one", "again").say("continued", 4, "there", "x").say("deleted", 4, "more", "y")
	w.restart()
	causes := map[string]fault.Code{}
	for _, result := range w.importAll(h).Results {
		if result.Cause != nil {
			causes[result.Title] = result.Cause.Code
		}
	}
	assert.Equal(t, map[string]fault.Code{"two": fault.ImportWentOn, "three": fault.ImportDeleted}, causes)
	assert.Equal(t, []string{"one", "late", "one", "again"}, texts(w.page(ids["one"])))
	assert.Equal(t, []string{"two", "b", "here", "", "m1: here"}, texts(w.page(ids["two"])))
	assert.Equal(t, []string{first, "Mine"}, []string{w.page(ids["one"]).Items[0].ID, w.summary(ids["one"]).Title})
	assert.Len(t, w.listed(), 2)
	assert.Equal(t, []string{"again"}, w.hits("again"))

	// Its agent rewinds it, and goes another way.
	require.NoError(t, os.Remove(h.path("grows")))
	h.rows["grows"] = 0
	h.say("grows", 3, "one", "changed").say("grows", 5, "one", "a second try").say("grows", 6, "instead", "so")
	assert.Equal(t, 1, w.importAll(h).Counts.Imported)
	assert.Equal(t, []string{"one", "late", "one", "again", "one", "a second try", "instead", "so"}, texts(w.page(ids["one"])))
}

func TestATurnThatWasImportedHalfwayIsCompleted(t *testing.T) {
	w := newWorld(t, echo)
	h := newHistory(t).add("s", 1, "user", "Is <tick>5</tick> valid?")
	plan := func(id, state string) {
		h.add("s", 1, "assistant", []row{{"type": "tool_use", "id": id, "name": "TodoWrite", "input": row{"todos": []row{{"content": "Look", "status": state}}}}})
	}
	plan("p1", "in_progress")
	preview := w.scan(h.call("s", "c"))
	w.scan(h)
	id := w.importOf(preview).Results[0].Conversation

	h.result("s", "c", "found", row{"toolUseResult": row{"agentId": "a1"}}).say("s/subagents/agent-a1", 1, "look", "found")
	plan("p2", "completed")
	require.Equal(t, 1, w.importAll(h).Counts.Imported)
	page := w.page(id)
	require.Len(t, page.Turns, 1)
	assert.Equal(t, "Is <tick>5</tick> valid?", page.Items[0].Text)
	of := func(kind timeline.Kind) timeline.Item {
		return page.Items[slices.IndexFunc(page.Items, func(item timeline.Item) bool { return item.Kind == kind })]
	}
	assert.Equal(t, timeline.StepDone, of(timeline.Plan).Steps[0].State)
	assert.Equal(t, "found", of(timeline.DelegationItem).Text)
}

func TestAnImportNeverMakesTheHomeFolderAWorkspace(t *testing.T) {
	w := newWorld(t, echo)
	h := newHistory(t)
	for i, folder := range []string{must(os.UserHomeDir())(t), filepath.Dir(must(os.UserHomeDir())(t))} {
		h.folder = folder
		h.say(fmt.Sprint(i), 1, "hello", "hi")
	}
	require.NoError(t, os.WriteFile(h.path("wide"), []byte("\xff\xfe{\x00}\x00"), 0o600))
	assert.Equal(t, protocol.ImportCounts{Imported: 2, Failed: 1}, w.importAll(h).Counts)
	for _, c := range w.listed() {
		assert.Zero(t, c.Workspace)
	}
}

func TestAConversationAppearsWholeOrNotAtAll(t *testing.T) {
	w := newWorld(t, echo)
	h := newHistory(t).say("parent", 3, "plums", "a").say("parent/subagents/agent-a", 3, "look", "b").say("gone", 2, "pears", "c").say("good", 1, "figs", "d")
	picked := w.scan(h)
	child := h.path("parent/subagents/agent-a")
	require.NoError(t, os.Remove(h.path("gone")))
	require.NoError(t, os.Rename(child, child+".away"))
	require.NoError(t, os.Mkdir(child, 0o700))
	assert.Equal(t, protocol.ImportCounts{Imported: 1, Missing: 1, Failed: 1}, w.importOf(picked).Counts)
	assert.Len(t, w.listed(), 1)
	assert.Empty(t, w.hits("plums"))

	require.NoError(t, os.Remove(child))
	require.NoError(t, os.Rename(child+".away", child))
	for i := range 300 {
		h.say("parent", 3, fmt.Sprint(i), "e")
	}
	require.NoError(t, w.History.Import(w.scan(h)))
	require.NoError(t, w.History.Cancel())
	assert.Zero(t, must(w.History.Await())(t).Counts.Failed)
	w.importAll(h)
	require.Len(t, w.listed(), 3)
	assert.Equal(t, 301, lastTurn(w.page(w.listed()[0].ID)).Position+lastTurn(w.page(w.listed()[1].ID)).Position-1)
}

func TestAnImportIsResumedByItsOwnAgentOrHandedOver(t *testing.T) {
	s := newStudio(t)
	state := t.TempDir()
	claude := s.addCoder("claude", map[string]string{"ACPTEST_STATE": state})
	h := newHistory(t)
	h.folder = s.folder
	// The agent has one session that Parley ran, and a copy that it did not.
	s.say(protocol.Send{Agent: "claude", Where: s.in(timeline.Local), Text: "remember kumquats"})
	file := must(os.ReadDir(state))(t)[0].Name()
	ran := strings.TrimSuffix(file, filepath.Ext(file))
	require.NoError(t, os.WriteFile(filepath.Join(state, "outside"+filepath.Ext(file)), must(os.ReadFile(filepath.Join(state, file)))(t), 0o600))
	done := s.importAll(h.say("outside", 3, "plums", "a").say("handed", 2, "pears", "b").call("handed", "c").say(ran, 1, "remember kumquats", "c"))
	require.Equal(t, protocol.ImportCounts{Imported: 2, Skipped: 1}, done.Counts)
	assert.Equal(t, fault.ImportRanHere, done.Results[2].Cause.Code)

	claude.Coding.Known = "claude"
	must(s.Agents.Save(claude))(t)
	resumed := s.say(protocol.Send{Conversation: done.Results[0].Conversation, Text: "history ;; settings"})
	assert.Contains(t, notices(s.page(resumed)), timeline.Resumed)
	assert.Contains(t, s.reply(resumed), "kumquats")
	assert.NotContains(t, s.reply(resumed), "auto")

	s.say(protocol.Send{Conversation: done.Results[1].Conversation, Agent: "worker", Text: "hello"})
	assert.Contains(t, strings.Join(s.heard(), "\n"), "pears")
	assert.Contains(t, strings.Join(s.heard(), "\n"), "this turn's work: Task")
}
