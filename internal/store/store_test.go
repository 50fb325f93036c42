package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// scratch has the characters that mean something in SQLite's addresses.
func scratch(t *testing.T) string { return filepath.Join(t.TempDir(), "對話 #1 100%.db") }

func opened(t *testing.T, path string) *Store {
	s, err := Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func saveConversation(t *testing.T, s *Store, c timeline.Conversation) {
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { return tx.SaveConversation(access.House, c) }))
}

// saveTurn stores a turn whose items have their texts as ids too.
func saveTurn(tx *Tx, turn timeline.Turn, texts ...string) error {
	turn.ID = fmt.Sprint(turn.Position, "/", turn.Version)
	err := tx.SaveTurn(access.House, "c", turn)
	for seq, text := range texts {
		err = errors.Join(err, tx.SaveItem(access.House, timeline.Item{ID: text[:min(20, len(text))], Turn: turn.ID, Seq: seq, Text: text}))
	}
	return err
}

func texts(page timeline.Page) (all []string) {
	for _, item := range page.Items {
		all = append(all, item.Text)
	}
	return all
}

func TestCommitsAreDurable(t *testing.T) {
	var mode string
	var synchronous int
	row := opened(t, scratch(t)).writer.QueryRow("SELECT * FROM pragma_journal_mode, pragma_synchronous")
	require.NoError(t, row.Scan(&mode, &synchronous))
	assert.Equal(t, "wal", mode)
	assert.Equal(t, 2, synchronous, "FULL")
}

func TestPagingVisitsEachChosenItemOnce(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := opened(t, scratch(t))
		saveConversation(t, s, timeline.Conversation{ID: "c"})
		var chosen []string
		for position := 1; position <= 25; position++ {
			var items []string
			for version := range 1 + random.IntN(3) {
				items = nil
				for seq := range 1 + random.IntN(6) {
					items = append(items, fmt.Sprint(position, version, seq))
				}
				turn := timeline.Turn{Position: position, Version: version + 1}
				require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { return saveTurn(tx, turn, items...) }))
			}
			chosen = append(chosen, items...)
		}

		var backwards, forwards []string
		var err error
		for page := (timeline.Page{First: End, HasEarlier: true}); page.HasEarlier; {
			page, err = s.Before(t.Context(), "c", page.First, 1+random.IntN(9))
			require.NoError(t, err)
			backwards = append(texts(page), backwards...)
		}
		for page := (timeline.Page{HasLater: true}); page.HasLater; {
			page, err = s.After(t.Context(), "c", page.Last, 1+random.IntN(9))
			require.NoError(t, err)
			forwards = append(forwards, texts(page)...)
		}
		assert.Equal(t, chosen, backwards)
		assert.Equal(t, chosen, forwards)
	}
}

func TestPageIsBoundedBySize(t *testing.T) {
	s := opened(t, scratch(t))
	saveConversation(t, s, timeline.Conversation{ID: "c"})
	long := func(letter string) string { return strings.Repeat(letter, maxPageText+1) }
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { return saveTurn(tx, timeline.Turn{Position: 1}, long("a"), long("b")) }))
	page, err := s.Before(t.Context(), "c", End, 50)
	require.NoError(t, err)
	assert.Len(t, page.Items, 1)
	assert.True(t, page.HasEarlier)
}

func TestListIsStarredFirstThenNewestAndPagesByKey(t *testing.T) {
	s := opened(t, scratch(t))
	for _, c := range []timeline.Conversation{
		{ID: "old-star", Starred: true, LastMessageAt: 1},
		{ID: "a", LastMessageAt: 5, Title: "ＰＡＲＳＥＲ 重構"},
		{ID: "b", LastMessageAt: 5, Title: "100% done"},
		{ID: "new", LastMessageAt: 9},
		{ID: "away", Archived: true},
	} {
		saveConversation(t, s, c)
	}
	list := func(owner string, list protocol.List) (ids []string) {
		for list.Limit = 1; ; {
			page, err := s.Conversations(t.Context(), owner, list)
			require.NoError(t, err)
			for _, c := range page.Conversations {
				ids = append(ids, c.ID)
			}
			if list.After = page.Next; page.Next == "" {
				return ids
			}
		}
	}
	assert.Equal(t, []string{"old-star", "new", "b", "a"}, list(access.House, protocol.List{}))
	assert.Equal(t, []string{"away"}, list(access.House, protocol.List{Archived: true}))
	assert.Equal(t, []string{"a"}, list(access.House, protocol.List{Filter: "parser 重"}))
	assert.Equal(t, []string{"b"}, list(access.House, protocol.List{Filter: "%"}))
	assert.Empty(t, list("stranger", protocol.List{}))
}

func TestOpenEndsRunningTurnsWithTheirStreamedText(t *testing.T) {
	path := scratch(t)
	s, err := Open(t.Context(), path)
	require.NoError(t, err)
	saveConversation(t, s, timeline.Conversation{ID: "c", Status: timeline.Running})
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error {
		return errors.Join(
			saveTurn(tx, timeline.Turn{Position: 1, Status: timeline.Running}, "question", "one"),
			tx.AppendText(access.House, "one", " two\x00"), tx.AppendText(access.House, "one", " 三"))
	}))
	require.NoError(t, s.Close())

	s = opened(t, path)
	page, err := s.Before(t.Context(), "c", End, 9)
	require.NoError(t, err)
	assert.Equal(t, []string{"question", "one two\x00 三"}, texts(page))
	assert.Equal(t, timeline.Interrupted, page.Turns[0].Status)
	c, err := s.Conversation(t.Context(), access.House, "c")
	require.NoError(t, err)
	assert.Equal(t, timeline.Interrupted, c.Status)
}

func TestFailedWriteDoesNotFailThoseThatShareItsCommit(t *testing.T) {
	s := opened(t, scratch(t))
	results := make(chan error)
	for i := range 40 {
		go func() {
			results <- s.Write(t.Context(), func(tx *Tx) error {
				err := tx.SaveConversation(access.House, timeline.Conversation{ID: fmt.Sprint(i)})
				if i%2 == 1 {
					return errors.New("changed its mind")
				}
				return err
			})
		}()
	}
	var errs []error
	for range 40 {
		errs = append(errs, <-results)
	}
	assert.Len(t, slices.DeleteFunc(errs, func(err error) bool { return err == nil }), 20)
	for i := range 40 {
		_, err := s.Conversation(t.Context(), access.House, fmt.Sprint(i))
		assert.Equal(t, i%2 == 1, fault.Is(err, fault.NotFound))
	}
}

func TestFullDiskIsNamed(t *testing.T) {
	s := opened(t, scratch(t))
	_, err := s.writer.Exec("PRAGMA max_page_count = 1")
	require.NoError(t, err)
	err = s.Write(t.Context(), func(tx *Tx) error { return tx.SaveDraft(access.House, "", strings.Repeat("x", 1<<20)) })
	assert.True(t, fault.Is(err, fault.DiskFull), err)
}

func TestDeletedConversationIsErased(t *testing.T) {
	s := opened(t, scratch(t))
	saveConversation(t, s, timeline.Conversation{ID: "c"})
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error {
		err := errors.Join(tx.SaveDraft(access.House, "c", "draft"), tx.SaveSummary(access.House, "c", "m", timeline.Summary{Text: "summary"}))
		for position := range 200 {
			err = errors.Join(err, saveTurn(tx, timeline.Turn{Position: position}, fmt.Sprint(position)))
		}
		return err
	}))
	require.NoError(t, s.DeleteConversation(t.Context(), access.House, "c"))
	_, err := s.Conversation(t.Context(), access.House, "c")
	assert.True(t, fault.Is(err, fault.NotFound))
	assert.Eventually(t, func() bool {
		var rows int
		err := s.readers.QueryRow(`SELECT count(*) FROM (SELECT 1 FROM conversations UNION ALL SELECT 1 FROM turns
			UNION ALL SELECT 1 FROM items UNION ALL SELECT 1 FROM drafts UNION ALL SELECT 1 FROM summaries)`).Scan(&rows)
		return err == nil && rows == 0
	}, time.Minute, 10*time.Millisecond)
}
