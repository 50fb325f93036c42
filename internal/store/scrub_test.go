package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Rows that grow and go make SQLite move their neighbours, which can leave copies in a page's unused middle.
func TestDeletedTextLeavesNoCopyInAnyFile(t *testing.T) {
	const conversations = 40
	path, random := scratch(t), rand.New(rand.NewPCG(1, 2))
	s := opened(t, path)
	var items []timeline.Item
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) (err error) {
		for n := range conversations {
			err = errors.Join(err, tx.SaveConversation(access.House, timeline.Conversation{ID: fmt.Sprint(n), Title: fmt.Sprintf("secret%dx", n)}))
		}
		for n := range 1500 {
			id := fmt.Sprint(random.IntN(conversations))
			items = append(items, timeline.Item{ID: timeline.NewID(), Turn: timeline.NewID(), Text: "secret" + id + "x"})
			err = errors.Join(err, tx.SaveTurn(access.House, id, timeline.Turn{ID: items[n].Turn, Position: n}), tx.SaveItem(access.House, items[n]))
		}
		for _, n := range random.Perm(len(items)) {
			items[n].Text = strings.Repeat(items[n].Text, 1+random.IntN(40))
			err = errors.Join(err, tx.SaveItem(access.House, items[n]))
		}
		return errors.Join(err, tx.ChangeGroups(access.House, func([]protocol.Group) ([]protocol.Group, error) {
			return []protocol.Group{{Name: "secret1x", Members: []string{"1", "3"}}}, nil
		}))
	}))
	for n := 1; n < conversations; n += 2 {
		require.NoError(t, s.DeleteConversation(t.Context(), access.House, fmt.Sprint(n)))
	}
	deleted := regexp.MustCompile(`secret\d*[13579]x`)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		for _, suffix := range []string{"", "-wal"} {
			data, err := os.ReadFile(path + suffix)
			assert.NoError(t, err)
			assert.Zero(t, len(deleted.FindAll(data, -1)), filepath.Base(path+suffix))
		}
	}, 30*time.Second, 50*time.Millisecond)
	var verdict string
	require.NoError(t, s.readers.QueryRow("PRAGMA integrity_check").Scan(&verdict))
	assert.Equal(t, "ok", verdict)
}
