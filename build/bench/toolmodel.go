//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

const roundsPerTurn = 10

// toolModel is a scripted model that calls the tool roundsPerTurn times, then
// answers. It times its client, which takes one turn at a time.
type toolModel struct {
	mu sync.Mutex
	// calls makes each call's id and arguments new, so that no client suspects a loop.
	calls int
	// called is when the call that still lacks a result was sent.
	called time.Time
	// rounds are the client's own times in this turn, in milliseconds.
	rounds []float64
	// results is how many of the tool's results the latest request had.
	results int
}

func (m *toolModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
	_, _ = body.ReadFrom(r.Body)
	received := time.Now()
	name := offeredTool(body.Bytes())
	if name == "" {
		r.Body = io.NopCloser(body)
		scriptedModel().ServeHTTP(w, r)
		return
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	results := toolTimes.FindAllSubmatch(body.Bytes(), -1)
	if !m.called.IsZero() {
		if len(results) != m.results+1 {
			http.Error(w, "the request lacks a result of the tool", http.StatusBadRequest)
			return
		}
		toolTime, _ := time.ParseDuration(string(results[m.results][1]))
		m.rounds = append(m.rounds, milliseconds(received.Sub(m.called)-toolTime))
	}
	m.results = len(results)
	delta, finish := fmt.Sprintf(`{"content":%q}`, lastWords), "stop"
	m.called = time.Time{}
	if len(m.rounds) < roundsPerTurn {
		m.calls++
		const call = `{"tool_calls":[{"index":0,"id":"call_%d","type":"function","function":{"name":%q,"arguments":"{\"key\":%[1]d}"}}]}`
		delta, finish = fmt.Sprintf(call, m.calls, name), "tool_calls"
		m.called = time.Now()
	}
	// One write, so that the response ends at one moment for every client.
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, event(`"choices":[{"index":0,"delta":`+delta+`}]`)+lastEvents(finish, 1))
}

// offeredTool is the client's name for the tool, if the request offers it.
func offeredTool(body []byte) string {
	var request struct {
		Tools []struct{ Function struct{ Name string } }
	}
	_ = json.Unmarshal(body, &request)
	for _, tool := range request.Tools {
		if strings.HasSuffix(tool.Function.Name, toolName) {
			return tool.Function.Name
		}
	}
	return ""
}

// timeTurn returns the time of each of the turn's rounds.
func (m *toolModel) timeTurn(takeTurn func() error) ([]float64, error) {
	err := takeTurn()
	m.mu.Lock()
	defer m.mu.Unlock()
	rounds := m.rounds
	m.rounds = nil
	if err == nil && len(rounds) != roundsPerTurn {
		err = fmt.Errorf("a turn had %d rounds, not %d", len(rounds), roundsPerTurn)
	}
	return rounds, err
}
