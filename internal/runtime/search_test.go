package runtime

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// snippets marks a title with #.
func (w *world) snippets(query protocol.Query) (all []string) {
	for query.Whole = true; ; {
		page := must(w.Search.Query(query))(w.t)
		for _, hit := range page.Hits {
			if hit.Item == "" {
				hit.Snippet = "#" + hit.Snippet
			}
			all = append(all, hit.Snippet)
		}
		if query.After = page.Next; page.Next == "" {
			return all
		}
	}
}

func (w *world) hits(text string) []string { return w.snippets(protocol.Query{Text: text}) }

func TestSearchCoversWhatWasSaidAndNotToolOutput(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "hello")
	s.then(id, `think 考慮快取 ;; plan Water plums|Pick them ;; run echo zebra ;; say 用Redis吧`)
	kinds := func(text string) (all []timeline.Kind) {
		for _, hit := range must(s.Search.Query(protocol.Query{Text: text, Whole: true}))(t).Hits {
			all = append(all, hit.Kind)
		}
		return all
	}
	assert.Equal(t, []timeline.Kind{timeline.Reasoning, timeline.User}, kinds("取"))
	assert.Equal(t, []timeline.Kind{timeline.Plan, timeline.User}, kinds("PLUM"))
	assert.Equal(t, []timeline.Kind{timeline.Assistant, timeline.User}, kinds("redis"))
	assert.Equal(t, []timeline.Kind{timeline.User}, kinds("zebra"))
	for _, text := range []string{`"`, `*`, `a AND (`, `NEAR(a b)`, `'; DROP`, `^x`, `tokens:x`, `"" "`, "\x00"} {
		_, err := s.Search.Query(protocol.Query{Text: text})
		assert.NoError(t, err, text)
	}
	_, err := s.Search.Query(protocol.Query{Text: strings.Repeat("a", 1001)})
	assert.True(t, fault.Is(err, fault.QueryTooLong))
}

func TestHitsAreTitlesThenNewestFirstAndFiltered(t *testing.T) {
	w := newWorld(t, echo)
	h := newHistory(t)
	h.say("old", 1, "plum jam", "plum one").say("old", 5, "more", "plum five")
	h.say("other", 3, "pears", "plum three")
	w.importAll(h)
	own := w.say(protocol.Send{Text: "ripe plums"})
	all := []string{"#ripe plums", "#plum jam", "m1: ripe plums", "ripe plums", "plum five", "plum three", "plum one", "plum jam"}
	assert.Equal(t, all, w.hits("plum"))
	assert.Equal(t, all, w.snippets(protocol.Query{Text: "plum", Limit: 1}))
	assert.Equal(t, []string{"#ripe plums", "#plum jam", "#pears"}, w.hits(""))

	filtered := func(filter protocol.SearchFilter) []string {
		return w.snippets(protocol.Query{Text: "plum", SearchFilter: filter})
	}
	mine := []string{"#ripe plums", "m1: ripe plums", "ripe plums"}
	assert.Equal(t, mine, filtered(protocol.SearchFilter{Source: protocol.OwnSource}))
	assert.Equal(t, mine, filtered(protocol.SearchFilter{Agent: "assistant"}))
	assert.Len(t, filtered(protocol.SearchFilter{Source: "claude-code"}), 5)
	assert.Len(t, filtered(protocol.SearchFilter{Project: must(w.Agents.List())(t).Projects[0].ID}), 5)
	assert.Equal(t, []string{"plum three"}, filtered(protocol.SearchFilter{Since: day(2), Until: day(5)}))
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: own, Archived: new(true), Title: new("Fruit")}))
	assert.Empty(t, w.hits("ripe"))
	assert.Equal(t, mine[1:], w.snippets(protocol.Query{Text: "ripe", SearchFilter: protocol.SearchFilter{Archived: true}}))
}

// Each of these takes another way through the index.
func TestSearchFindsAFewAmongMany(t *testing.T) {
	w := newWorld(t, echo)
	own := w.say(protocol.Send{Text: "hello"})
	h := newHistory(t).say("first", 1, "start", "common 稀有 needle")
	for i := range 400 {
		h.say("long", 2, fmt.Sprint("common ", i), "common words")
	}
	w.importAll(h)
	assert.Len(t, w.hits("comm"), 802)
	assert.Equal(t, []string{"common 稀有 needle"}, w.hits("稀 nee"))
	long := must(w.Search.Query(protocol.Query{Text: "words"}))(t).Hits[0].Conversation
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: long, Archived: new(true)}))
	assert.Equal(t, []string{"common 稀有 needle"}, w.hits("common"))

	found := must(w.Search.Find(protocol.Find{Conversation: long, Text: "MON"}))(t)
	assert.Len(t, found, 800)
	assert.Equal(t, timeline.Cursor{Position: 400, Seq: 1}, found[799].Place)
	stalled := must(w.Conversations.Send(protocol.Send{Conversation: own, Text: "stall"}))(t)
	w.untilText(stalled.Conversation.ID, "m1: stall")
	assert.Len(t, must(w.Search.Find(protocol.Find{Conversation: own, Text: "l"}))(t), 4)
	assert.Equal(t, 2, must(w.Search.Find(protocol.Find{Conversation: own, Text: "l"}))(t)[3].Count)
}

func TestSnippetMarksOnlyTheMatches(t *testing.T) {
	w := newWorld(t, echo)
	w.say(protocol.Send{Text: strings.Repeat("filler ", 40) + "🚀  Café\n\n快取 " + strings.Repeat("x", 400)})
	hit := must(w.Search.Query(protocol.Query{Text: "快 cafe", Whole: true}))(t).Hits[0]
	assert.Regexp(t, `^…filler( filler)+ 🚀 Café 快取 x+…$`, hit.Snippet)
	at := len([]rune(hit.Snippet[:strings.Index(hit.Snippet, "Café")])) + 1
	assert.Equal(t, []protocol.Span{{Start: at, End: at + 4}, {Start: at + 5, End: at + 6}}, hit.Marks)
	assert.Equal(t, [][]protocol.Span{{{Start: 3, End: 4}}, {}}, must(w.Search.Marks(protocol.Marking{Text: "b", Inside: true, Texts: []string{"🚀ab", "c"}}))(t))
}

func TestSearchAndFindReadAnswersAsTheyAreDrawn(t *testing.T) {
	w := newWorld(t, echo)
	id := w.importAll(newHistory(t).say("s", 1, "hi", "這是**非常重要**的設定, [pear](https://x.test/pear)")).Results[0].Conversation
	assert.Equal(t, []string{"這是非常重要的設定, pear"}, w.hits("重要的"))
	assert.Equal(t, 1, must(w.Search.Find(protocol.Find{Conversation: id, Text: "pear"}))(t)[0].Count)
}

func TestSearchFollowsTheChosenVersion(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "fruit"})
	w.then(id, "plums")
	require.Len(t, w.hits("plums"), 2)
	w.say(protocol.Send{Conversation: id, Text: "pears", Replaces: lastTurn(w.page(id)).ID})
	assert.Empty(t, w.hits("plums"))
	require.NoError(t, w.Conversations.Choose(protocol.Version{Conversation: id, Position: 2, Version: 1}))
	assert.Len(t, w.hits("plums"), 2)
	assert.Empty(t, w.hits("pears"))
}

func TestIndexPersistsAndIsMadeAnewWhenItMustBe(t *testing.T) {
	w := newWorld(t, echo)
	w.say(protocol.Send{Text: "plums"})
	require.Len(t, w.hits("plums"), 3)
	w.stop()
	before, older := must(os.Stat(w.folders.Index()))(t), must(os.ReadFile(w.folders.Index()))(t)
	w.start()
	require.Len(t, w.hits("plums"), 3)
	assert.Equal(t, before.ModTime(), must(os.Stat(w.folders.Index()))(t).ModTime())

	w.say(protocol.Send{Text: "pears"})
	require.Len(t, w.hits("pears"), 3)
	for name, spoil := range map[string]func(file []byte) []byte{
		"emptied": func([]byte) []byte { return nil },
		"older":   func([]byte) []byte { return older },
		"damaged": func(file []byte) []byte { return append(file[:8192], bytes.Repeat([]byte{7}, len(file)-8192)...) },
	} {
		w.stop()
		require.NoError(t, os.WriteFile(w.folders.Index(), spoil(must(os.ReadFile(w.folders.Index()))(t)), 0o600))
		w.start()
		assert.Len(t, w.hits("pears"), 3, name)
	}
}

func TestDeletedTextLeavesTheIndexFiles(t *testing.T) {
	w := newWorld(t, echo)
	w.say(protocol.Send{Text: "this stays"})
	id := w.say(protocol.Send{Text: "Quetzalcoatl 機密"})
	held := func() (found []string) {
		for _, name := range must(fs.Glob(os.DirFS(w.folders.Data), "search.db*"))(t) {
			file := must(os.ReadFile(filepath.Join(w.folders.Data, name)))(t)
			if bytes.Contains(file, []byte("zalcoatl")) || bytes.Contains(file, []byte("密")) {
				found = append(found, name)
			}
		}
		return found
	}
	require.Len(t, w.hits("quetzal"), 3)
	require.NotEmpty(t, held())
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	assert.Empty(t, w.hits("quetzal"))
	assert.Empty(t, held())

	// A long one leaves in another way.
	h := newHistory(t)
	for range 150 {
		h.say("long", 1, "Quetzalcoatl", "機密")
	}
	id = w.importAll(h).Results[0].Conversation
	require.NotEmpty(t, held())
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	assert.Empty(t, w.hits("quetzal"))
	assert.Empty(t, held())
	assert.Len(t, w.hits("stays"), 3)
}
