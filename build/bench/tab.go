//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/creachadair/jrpc2/channel"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

// tab makes the view's calls over a WebSocket, one at a time. It shares the cores with the runtime, so it does little else.
type tab struct {
	socket channel.Channel
	calls  int
}

func (t *tab) close() error {
	_ = t.socket.Close() // which fails only if it is closed
	return nil
}

func (t *tab) call(method string, params, result any) error {
	t.calls++
	request := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q`, t.calls, method)
	if params != nil {
		encoded, _ := json.Marshal(params)
		request = fmt.Appendf(request, `,"params":%s`, encoded)
	}
	if err := t.socket.Send(append(request, '}')); err != nil {
		return err
	}
	answer, err := t.socket.Recv()
	response := struct {
		Result any
		Error  *struct{ Message string }
	}{Result: result}
	if err == nil {
		err = json.Unmarshal(answer, &response)
	}
	if response.Error != nil {
		return fmt.Errorf("%s: %s", method, response.Error.Message)
	}
	return err
}

// followReply opens the account's next conversation, and fails unless it gets each event and each chunk once, in order.
func (t *tab) followReply(watching func()) (delays []time.Duration, err error) {
	defer time.AfterFunc(windowtest.Patience, func() { _ = t.close() }).Stop()
	var id protocol.ID
	var seen protocol.Snapshot
	for ended := false; err == nil && !ended; {
		var events []protocol.Event
		err = t.call("Events.Next", nil, &events)
		now := time.Now()
		for i := 0; err == nil && i < len(events); i++ {
			switch e := events[i]; {
			case e.Type == protocol.Missed:
				err = errors.New("events were missed")
			case id.ID == "" && e.Summary != nil && e.Summary.Status == timeline.Running:
				id.ID = e.Conversation
				err = errors.Join(t.call("Conversations.Watch", id, &seen), t.call("Events.Focus", id, nil))
				watching()
			case e.Revision == 0:
			case e.Revision != seen.Revision+1:
				err = fmt.Errorf("revision %d came after %d", e.Revision, seen.Revision)
			default:
				seen.Revision, ended = e.Revision, e.Turn != nil && e.Turn.Status.Ended()
				if len(delays) == 0 && len(e.Items) > 0 {
					e.Text = e.Items[0].Text
				}
				delays, err = appendDelays(delays, e.Text, now)
			}
		}
	}
	if err == nil && len(delays) != streamChunks {
		err = fmt.Errorf("%d of %d chunks came", len(delays), streamChunks)
	}
	return delays, errors.Join(err, t.call("Conversations.Unwatch", id, nil))
}

func appendDelays(delays []time.Duration, text string, now time.Time) ([]time.Duration, error) {
	for chunk := range strings.FieldsSeq(text) {
		number, stamp, _ := strings.Cut(chunk, "@")
		due, err := strconv.ParseInt(stamp, 10, 64)
		if err != nil || number != strconv.Itoa(len(delays)) {
			return nil, fmt.Errorf("%q came in place of chunk %d", chunk, len(delays))
		}
		delays = append(delays, now.Sub(time.UnixMicro(due)))
	}
	return delays, nil
}
