//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"parley/internal/access"
	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const clockWatcher = `
name: Clock
tool: clock
inputs: {steps: integer}
steps:
  - for: n
    in: 1..steps
    do: [tool: current_time]
  - reply: "{{ n }}"
`

func measureWorkflow(l *lab) ([]row, error) {
	sandbox, err := l.sandbox()
	if err != nil {
		return nil, err
	}
	if _, err := sandbox.Output(l.parleyCommand(), "workflow", "list"); err != nil {
		return nil, err
	}
	c := client.New(client.Options{Paths: sandbox.Paths(), Program: l.parleyCommand()})
	defer c.Close()
	_, err = c.Workflows.Save(protocol.WorkflowDraft{Source: clockWatcher})
	if err = errors.Join(err, c.Events.Subscribe()); err != nil {
		return nil, err
	}
	beside, err := store.Open(context.Background(), filepath.Join(sandbox.Paths().State, "beside.db"))
	if err != nil {
		return nil, err
	}
	defer beside.Close()
	runOf := func(steps int) func() (reading, error) {
		return func() (reading, error) { return runWorkflow(c, steps) }
	}
	all, err := interleave(1, 15, runOf(100), runOf(1000), func() (reading, error) { return commitOften(beside) })
	if err != nil {
		return nil, err
	}
	return []row{
		{"a workflow's step", "ms", all[1].of("each"), "a durable commit of one item", all[2].of("item"), times(2)},
		{"a workflow's step", "ms", all[1].of("each"), "the smallest durable commit", all[2].of("smallest"), times(2)},
		{"a run of 1,000 steps", "ms", all[1].of("whole"), "one of 100", all[0].of("whole"), times(10)},
	}, nil
}

// runWorkflow watches a run as the window does.
func runWorkflow(c *client.Client, steps int) (reading, error) {
	start := time.Now()
	sent, err := c.Workflows.Try(protocol.WorkflowTrial{ID: "clock", Inputs: map[string]string{"steps": strconv.Itoa(steps)}})
	id := protocol.ID{ID: sent.Conversation.ID}
	if err == nil {
		_, err = c.Conversations.Watch(id)
	}
	for ended := false; err == nil && !ended; {
		var events []protocol.Event
		events, err = c.Events.Next()
		for _, e := range events {
			ended = ended || e.Summary != nil && e.Summary.ID == id.ID && e.Summary.Status.Ended()
		}
	}
	took := milliseconds(time.Since(start))
	page, readErr := c.Conversations.Read(protocol.Read{Conversation: id.ID, Limit: 1})
	if err = errors.Join(err, readErr, c.Conversations.Unwatch(id)); err != nil {
		return nil, err
	} else if page.Turns[0].Status != timeline.Completed || page.Items[0].Text != strconv.Itoa(steps) {
		return nil, fmt.Errorf("the run is not whole: %+v", page.Turns[0])
	}
	time.Sleep(aftermath)
	return reading{"whole": took, "each": took / float64(steps)}, nil
}

// commitOften times commits that each add an item, as any engine's do, and then the smallest that there are, which change one page.
func commitOften(data *store.Store) (reading, error) {
	const commits = 1000
	c, turn := timeline.Conversation{ID: timeline.NewID()}, timeline.Turn{ID: timeline.NewID(), Position: 1, Version: 1, Status: timeline.Completed}
	err := data.Write(context.Background(), func(tx *store.Tx) error {
		return errors.Join(tx.SaveConversation(access.House, c), tx.SaveTurn(access.House, c.ID, turn))
	})
	each := func(write func(tx *store.Tx, i int) error) float64 {
		start := time.Now()
		for i := 0; err == nil && i < commits; i++ {
			err = data.Write(context.Background(), func(tx *store.Tx) error { return write(tx, i) })
		}
		return milliseconds(time.Since(start)) / commits
	}
	item := each(func(tx *store.Tx, i int) error {
		return tx.SaveItem(access.House, timeline.Item{ID: timeline.NewID(), Turn: turn.ID, Seq: i, Kind: timeline.Tool, Text: "12:00"})
	})
	smallest := each(func(tx *store.Tx, i int) error { return tx.SaveDraft(access.House, "", strconv.Itoa(i)) })
	return reading{"item": item, "smallest": smallest}, err
}
