//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"parley/internal/access"
	"parley/internal/paths"
	"parley/internal/search"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	storedItems = 1_000_000
	longItems   = 100_000
	usualItems  = 100

	// The newest conversations, so that the sidebar shows them. All others are like the short one.
	longConversation   = "long"
	shortConversation  = "short"
	warmUpConversation = "warm-up"
)

const storedAnswer = "Answer %d: a **cache** keeps results that were costly to get. 快取能省下重複的工作。\n\n" +
	"- Keep it small\n- Expire entries with `ttl`\n\nMeasure before and after."

const searchSeed = 7

// A stock is a million stored messages.
type stock struct {
	name string
	// writer returns what gives the text of each in turn.
	writer func() func(kind timeline.Kind, position int) string
}

// alike has the same text everywhere, so that conversations differ only in length.
var alike = stock{"alike", func() func(timeline.Kind, int) string {
	return func(kind timeline.Kind, position int) string {
		if kind == timeline.User {
			return fmt.Sprintf("Question %d: how does a cache work?", position)
		}
		return fmt.Sprintf(storedAnswer, position)
	}
}}

var varied = stock{"varied", func() func(timeline.Kind, int) string {
	p := newProse(searchSeed)
	return func(kind timeline.Kind, _ int) string {
		if kind == timeline.User {
			return p.text(20 + p.IntN(160))
		}
		return p.text(40 + int(p.ExpFloat64()*480))
	}
}}

// writeLines writes the same texts to a file, a line each.
func (s stock) writeLines(folder string) (path string, err error) {
	var lines bytes.Buffer
	for write, n := s.writer(), 0; n < storedItems/2; n++ {
		lines.WriteString(write(timeline.User, n) + "\n" + write(timeline.Assistant, n) + "\n")
	}
	path = filepath.Join(folder, "messages.txt")
	return path, os.WriteFile(path, lines.Bytes(), 0o600)
}

// copyTo seeds the kept database and its index on first use.
func (s stock) copyTo(kept string, to paths.Paths) error {
	database, index := kept+"."+s.name, kept+"."+s.name+".index"
	if _, err := os.Stat(database); err == nil {
		return errors.Join(copyFile(database, to.Database()), copyFile(index, to.Index()))
	}
	log.Printf("    storing %d items, once", storedItems)
	if err := s.seed(to); err != nil {
		return fmt.Errorf("seed the database: %w", err)
	} else if err := errors.Join(copyFile(to.Database(), database+".new"), copyFile(to.Index(), index)); err != nil {
		return err
	}
	return os.Rename(database+".new", database)
}

func (s stock) seed(to paths.Paths) error {
	ctx := context.Background()
	db, err := store.Open(ctx, to.Database())
	if err != nil {
		return err
	}
	var ids []string
	for range (storedItems-longItems)/usualItems - 2 {
		ids = append(ids, timeline.NewID())
	}
	ids = append(ids, longConversation, shortConversation, warmUpConversation)
	const minute = 60_000
	write := s.writer()
	at := timeline.Now() - timeline.Time(len(ids)*minute)
	for batch := range slices.Chunk(ids, 500) {
		err := db.Write(ctx, func(tx *store.Tx) error {
			for i, id := range batch {
				if err := saveConversation(tx, id, at+timeline.Time(i*minute), write); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return errors.Join(err, db.Close())
		}
		at += timeline.Time(len(batch) * minute)
	}
	index, started := search.Open(to.Index(), db), time.Now()
	err = index.Await(ctx)
	log.Printf("    indexed them in %s", time.Since(started).Round(time.Second))
	index.Close()
	return errors.Join(err, db.Close())
}

func saveConversation(tx *store.Tx, id string, at timeline.Time, write func(timeline.Kind, int) string) error {
	const owner, agent = access.House, "assistant"
	turns := usualItems / 2
	if id == longConversation {
		turns = longItems / 2
	}
	err := tx.SaveConversation(owner, timeline.Conversation{
		ID: id, Title: "About caches, " + id, Agent: agent, Status: timeline.Completed, CreatedAt: at, LastMessageAt: at,
	})
	for position := 1; position <= turns && err == nil; position++ {
		turn := timeline.Turn{
			ID: timeline.NewID(), Position: position, Version: 1, Status: timeline.Completed, Agent: agent,
			Model: "mock/m1", ModelName: "m1", Depth: timeline.Fast, StartedAt: at, EndedAt: at,
		}
		item := func(seq int, kind timeline.Kind) timeline.Item {
			return timeline.Item{ID: timeline.NewID(), Turn: turn.ID, Seq: seq, Kind: kind, Text: write(kind, position), CreatedAt: at + timeline.Time(position)}
		}
		err = errors.Join(
			tx.SaveTurn(owner, id, turn),
			tx.SaveItem(owner, item(0, timeline.User)),
			tx.SaveItem(owner, item(1, timeline.Assistant)),
		)
	}
	return err
}

// copyFile syncs the copy, so that writing it out does not fall into a measurement.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
