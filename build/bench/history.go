//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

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

// copyHistory seeds the kept database on first use.
func copyHistory(kept, to string) error {
	if _, err := os.Stat(kept); err != nil {
		log.Printf("    storing %d items, once", storedItems)
		if err := seed(to); err != nil {
			return fmt.Errorf("seed the database: %w", err)
		}
		if err := copyFile(to, kept+".new"); err != nil {
			return err
		}
		return os.Rename(kept+".new", kept)
	}
	return copyFile(kept, to)
}

func seed(path string) error {
	ctx := context.Background()
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	var ids []string
	for range (storedItems-longItems)/usualItems - 2 {
		ids = append(ids, timeline.NewID())
	}
	ids = append(ids, longConversation, shortConversation, warmUpConversation)
	const minute = 60_000
	at := timeline.Now() - timeline.Time(len(ids)*minute)
	for batch := range slices.Chunk(ids, 500) {
		err := db.Write(ctx, func(tx *store.Tx) error {
			for i, id := range batch {
				if err := saveConversation(tx, id, at+timeline.Time(i*minute)); err != nil {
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
	return db.Close()
}

func saveConversation(tx *store.Tx, id string, at timeline.Time) error {
	const owner, agent = store.LocalOwner, "assistant"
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
		item := func(seq int, kind timeline.Kind, format string) timeline.Item {
			return timeline.Item{ID: timeline.NewID(), Turn: turn.ID, Seq: seq, Kind: kind, Text: fmt.Sprintf(format, position), CreatedAt: at}
		}
		err = errors.Join(
			tx.SaveTurn(owner, id, turn),
			tx.SaveItem(owner, item(0, timeline.User, "Question %d: how does a cache work?")),
			tx.SaveItem(owner, item(1, timeline.Assistant, storedAnswer)),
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
