//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

// The usual size of each thing in a study.
const (
	usualConversations = 1000
	usualTurns         = 200
	usualAgents        = 10
	usualCards         = 5
	usualFiles         = 2000
	usualChanges       = 20
	usualReplyBytes    = 4000
	usualPasteBytes    = 50_000
	usualRows          = 5000
	usualSessions      = 10
)

const (
	studySeed = 11
	// What a study's model is told to do. Anything else gets lastWords.
	askForEssay = "Write an essay."
	askForPage  = "Read the page."
	// rareWord is in the first message of the long conversation alone.
	rareWord = "kumquat"
)

// A study is one person's Parley with something of everything, at some times the usual size.
type study struct {
	*app
	*prose
	size    int
	program string
	client  *client.Client
	// changed is the conversation in whose workspace files have changed.
	changed string
}

func (l *lab) study(size int) (*study, error) {
	sandbox, err := l.sandbox()
	if err != nil {
		return nil, err
	}
	s := &study{prose: newProse(studySeed), size: size, program: l.parleyCommand()}
	s.app = &app{Sandbox: sandbox, window: []string{filepath.Join(l.parley, "parley-desktop")}}
	s.client = client.New(client.Options{Paths: s.Paths(), Program: s.program})
	l.later(func() error {
		s.client.Close()
		return nil
	})
	essay := s.markdown(usualReplyBytes * size)
	if err := errors.Join(s.Paths().Create(), s.storeHistory()); err != nil {
		return nil, err
	}
	// It stays, as a runtime would under an open window.
	if _, err := s.Start(s.Command(s.program, "serve", "--listen", "127.0.0.1:0")); err != nil {
		return nil, err
	}
	if err := windowtest.Eventually("the runtime", func() bool { return client.Running(s.Paths()) }); err != nil {
		return nil, err
	}
	if err := s.run("provider", "add", "mock", "--kind", "compatible", "--url", l.serve(studyModel(essay))+"/v1"); err != nil {
		return nil, err
	}
	return s, errors.Join(s.addAgents(), s.leaveCards(), s.changeFiles(), s.awaitIndex())
}

func (s *study) run(args ...string) error {
	_, err := s.Output(s.program, args...)
	return err
}

// markdown is an answer of about that many bytes, with prose, lists, code and tables.
func (s *study) markdown(size int) string {
	var out strings.Builder
	for out.Len() < size {
		switch word := s.english[s.latin.Uint64()]; s.IntN(8) {
		case 0:
			fmt.Fprintf(&out, "## %s\n\n", s.text(20))
		case 1:
			fmt.Fprintf(&out, "- **%s** %s\n- `%s` %s\n\n", word, s.text(60), word, s.text(60))
		case 2:
			fmt.Fprintf(&out, "```go\nfunc %s(n int) error {\n\t// %s\n\treturn check(n, %d)\n}\n```\n\n", word, s.text(40), s.IntN(999))
		case 3:
			fmt.Fprintf(&out, "| name | use |\n|---|---|\n| %s | %s |\n| %d | %s |\n\n", word, s.text(30), s.IntN(999), s.text(30))
		default:
			out.WriteString(s.text(250) + "\n\n")
		}
	}
	return out.String()
}

func (s *study) storeHistory() error {
	ctx := context.Background()
	db, err := store.Open(ctx, s.Paths().Database())
	if err != nil {
		return err
	}
	const hour = 3_600_000
	count := usualConversations * s.size
	return errors.Join(db.Write(ctx, func(tx *store.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = s.storeConversation(tx, timeline.NewID(), s.text(24), 1+s.IntN(8), timeline.Now()-timeline.Time((count-i)*hour))
		}
		return errors.Join(err, s.storeConversation(tx, longConversation, "The long one", usualTurns*s.size, timeline.Now()))
	}), db.Close())
}

func (s *study) storeConversation(tx *store.Tx, id, title string, turns int, at timeline.Time) error {
	err := tx.SaveConversation(access.House, timeline.Conversation{
		ID: id, Title: title, Agent: "assistant", Status: timeline.Completed, Starred: id == longConversation, CreatedAt: at, LastMessageAt: at,
	})
	for position := 1; position <= turns && err == nil; position++ {
		turn := timeline.Turn{
			ID: timeline.NewID(), Position: position, Version: 1, Status: timeline.Completed, Agent: "assistant",
			Model: "mock/m1", ModelName: "m1", Depth: timeline.Fast, StartedAt: at, EndedAt: at,
		}
		items := []timeline.Item{{Kind: timeline.User, Text: s.text(20 + s.IntN(200))}}
		if id == longConversation && position == 1 {
			items[0].Text += " " + rareWord
		}
		if s.IntN(3) == 0 {
			call := &timeline.Call{ID: timeline.NewID(), Tool: "web_search", Arguments: fmt.Sprintf(`{"query":%q}`, s.text(20)), State: timeline.CallDone}
			items = append(items, timeline.Item{Kind: timeline.Reasoning, Text: s.text(400)}, timeline.Item{Kind: timeline.Tool, Call: call, Text: s.text(2000)})
		}
		err = tx.SaveTurn(access.House, id, turn)
		for seq, item := range append(items, timeline.Item{Kind: timeline.Assistant, Text: s.markdown(100 + int(s.ExpFloat64()*900))}) {
			item.ID, item.Turn, item.Seq, item.CreatedAt = timeline.NewID(), turn.ID, seq, at
			err = errors.Join(err, tx.SaveItem(access.House, item))
		}
	}
	return err
}

func (s *study) addAgents() error {
	err := s.run(append([]string{"agent", "add", "Coder", "--acp", "--"}, acptest.Command()...)...)
	for i := 0; i < usualAgents*s.size && err == nil; i++ {
		_, err = s.client.Agents.Save(agent.Agent{Name: fmt.Sprint("Agent ", i), Description: s.text(50), Instructions: s.text(2000), AllowChat: true})
	}
	return err
}

func (s *study) leaveCards() (err error) {
	for i := 0; i < usualCards*s.size && err == nil; i++ {
		_, err = s.client.Conversations.Send(protocol.Send{Text: askForPage})
	}
	return errors.Join(err, windowtest.Eventually("the cards", func() bool {
		waiting, _ := s.client.Approvals.List()
		return len(waiting) == usualCards*s.size
	}))
}

func (s *study) changeFiles() (err error) {
	write := func(count int) {
		for i := 0; i < count && err == nil; i++ {
			err = writeFile(filepath.Join(s.WorkDir(), fmt.Sprintf("part%d/note%d.md", i%97, i)), s.markdown(1500))
		}
	}
	if write(usualFiles * s.size); err != nil {
		return err
	}
	out, err := s.Output(s.program, "ask", "--json", "--agent", "Coder", "--dir", s.WorkDir(), "Hello")
	s.changed = gjson.Get(out, "conversation").Str
	write(usualChanges * s.size)
	return errors.Join(err, s.client.Conversations.Change(protocol.Change{ID: s.changed, Starred: new(true)}))
}

func (s *study) awaitIndex() error {
	return s.run("search", rareWord)
}

// studyModel has a context that holds the whole of the long conversation, and answers at once.
func studyModel(essay string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"data":[{"id":"m1","context_length":4000000}]}`)
	})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		const tail = 2000
		answer, last := lastWords, string(body[max(0, strings.LastIndex(string(body), `"content"`)):])
		if last = last[:min(len(last), tail)]; strings.Contains(last, askForPage) {
			const call = `"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"read_page","arguments":"{\"url\":\"https://example.com/\"}"}}]}}]`
			_, _ = io.WriteString(w, event(call)+lastEvents("tool_calls", 1))
			return
		} else if strings.Contains(last, askForEssay) {
			answer = essay + lastWords
		}
		for _, word := range strings.SplitAfter(answer, " ") {
			_, _ = io.WriteString(w, event(`"choices":[{"index":0,"delta":{"content":`+quoted(word)+`}}]`))
		}
		_, _ = io.WriteString(w, lastEvents("stop", 1))
	})
	return mux
}
