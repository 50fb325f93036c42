//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const (
	streams       = 50
	streamPace    = 10 * time.Millisecond
	streamChunks  = 1000
	watchedPanes  = 4
	askForStreams = "Reply for ten seconds."
)

func measureStreams(l *lab) ([]row, error) {
	sandbox, err := l.sandbox()
	if err != nil {
		return nil, err
	}
	if _, err := sandbox.Output(l.parleyCommand(), "provider", "add", "mock", "--kind", "compatible", "--url", l.serve(clockedModel())+"/v1"); err != nil {
		return nil, err
	}
	c := client.New(client.Options{Paths: sandbox.Paths(), Program: l.parleyCommand()})
	defer c.Close()
	if err := c.Events.Subscribe(); err != nil {
		return nil, err
	}
	trial := func(watched int) func() (reading, error) {
		return func() (reading, error) {
			before := cpuOf(sandbox)
			ids, err := streamAll(c, watched)
			time.Sleep(aftermath)
			// By the time that the model needs, so that a runtime which falls behind gains nothing.
			cores := float64(cpuOf(sandbox)-before) / float64(streamChunks*streamPace)
			return reading{"cores": cores}, errors.Join(err, checkStreams(c, ids))
		}
	}
	both, err := interleave(0, 3, trial(watchedPanes), trial(streams))
	if err != nil {
		return nil, err
	}
	return []row{
		{"runtime CPU for 50 conversations that each stream 100 chunks a second, 4 of them watched", "cores", both[0].of("cores"), "", nil, atMost(1, "core")},
		{"the same, all of them watched", "cores", both[1].of("cores"), "", nil, atMost(1, "core")},
	}, nil
}

// streamAll fetches events as the window does, until every turn has ended.
func streamAll(c *client.Client, watched int) (ids []string, err error) {
	running := map[string]bool{}
	for i := 0; err == nil && i < streams; i++ {
		var sent protocol.Sent
		sent, err = c.Conversations.Send(protocol.Send{Text: askForStreams})
		if ids, running[sent.Conversation.ID] = append(ids, sent.Conversation.ID), true; err == nil && i < watched {
			_, err = c.Conversations.Watch(protocol.ID{ID: sent.Conversation.ID})
		}
	}
	for err == nil && len(running) > 0 {
		var events []protocol.Event
		events, err = c.Events.Next()
		for _, e := range events {
			if e.Summary != nil && e.Summary.Status.Ended() {
				delete(running, e.Summary.ID)
			}
		}
	}
	return ids, err
}

func checkStreams(c *client.Client, ids []string) error {
	for _, id := range ids {
		page, err := c.Conversations.Read(protocol.Read{Conversation: id, Limit: 1})
		if err := errors.Join(err, c.Conversations.Unwatch(protocol.ID{ID: id})); err != nil {
			return err
		} else if page.Turns[0].Status != timeline.Completed || strings.Count(page.Items[0].Text, "word") != streamChunks {
			return fmt.Errorf("the answer is not whole: %.300q", page.Items[0].Text)
		}
	}
	return nil
}

// clockedModel keeps to the clock, so that a late chunk does not slow the rest.
func clockedModel() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", scriptedModel())
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		chunks := streamChunks
		if strings.Contains(strings.ToLower(string(body)), "title") {
			chunks = 1
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for i, start := 0, time.Now(); i < chunks; i++ {
			time.Sleep(time.Until(start.Add(time.Duration(i) * streamPace)))
			_, _ = io.WriteString(w, event(fmt.Sprintf(`"choices":[{"index":0,"delta":{"content":"word%d "}}]`, i)))
			_ = http.NewResponseController(w).Flush()
		}
		_, _ = io.WriteString(w, lastEvents("stop", chunks))
	})
	return mux
}
