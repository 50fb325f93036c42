package acp

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"parley/internal/engine/acp/rpc"
	"parley/internal/timeline"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/diff"
)

func (s *session) readFile(m rpc.Message, params loose) {
	data, err := confine.Read(s.folder, params.Get("path").Str)
	if errors.Is(err, fs.ErrNotExist) {
		s.conn.Refuse(m, rpc.NotFound, "Resource not found: "+params.Get("path").Str)
		return
	} else if err != nil {
		s.conn.Refuse(m, rpc.BadParams, err.Error())
		return
	}
	first, limit := max(params.Get("line").Int(), 1), params.Get("limit").Int()
	var content strings.Builder
	var number int64
	for line := range strings.Lines(string(data)) {
		if number++; number >= first && (limit <= 0 || number-first < limit) {
			content.WriteString(line)
		}
	}
	s.conn.Reply(m, object{"content": content.String()})
}

// writeFile asks, unless the write is that of a call which was just allowed.
func (s *session) writeFile(m rpc.Message, params loose) {
	relative, err := confine.Resolve(s.folder, params.Get("path").Str)
	if err != nil {
		s.conn.Refuse(m, rpc.BadParams, err.Error())
		return
	}
	content := params.Get("content").Str
	var before *string
	if data, err := confine.Read(s.folder, relative); err == nil {
		before = new(string(data))
	} else if !errors.Is(err, fs.ErrNotExist) {
		s.conn.Refuse(m, rpc.Failed, err.Error())
		return
	}
	covered := false
	s.inTurn(func(t *turn) {
		c := t.writable[relative]
		covered = c != nil && (!c.state.Over() || s.writesItself()) && t.ctx.Err() == nil
		delete(t.writable, relative)
	})
	// OpenCode writes the file itself as well, and does not wait for the answer.
	if same := before != nil && *before == content; same || covered && s.writesItself() {
		s.conn.Reply(m, object{})
	} else if !covered {
		s.serve(m, &rpc.Error{Code: rpc.Failed, Message: "The user did not allow the write."}, func(t *turn, _ loose) question {
			return t.askToWrite(string(m.ID), relative, before, content)
		})
	} else if err := confine.Write(s.folder, relative, []byte(content)); err != nil {
		s.conn.Refuse(m, rpc.Failed, err.Error())
	} else {
		s.conn.Reply(m, object{})
	}
}

func (s *session) writesItself() bool { return s.product() == openCode }

func (t *turn) askToWrite(request, relative string, before *string, content string) question {
	c := &call{seq: t.next(), id: "write-" + request, state: timeline.CallRunning, title: relative, effect: timeline.Effect{
		Kind: timeline.Edits, Diffs: []timeline.Diff{diff.Of(relative, before, &content)}, Guarded: confine.Guarded(relative),
	}}
	decide := t.approval(c)
	return func(ctx context.Context) any {
		if decide(ctx) != timeline.Allowed {
			return nil
		}
		err := confine.Write(t.session.folder, relative, []byte(content))
		t.mu.Lock()
		defer t.mu.Unlock()
		defer t.show(c)
		if c.status = "completed"; err != nil {
			c.status = "failed"
			c.output.WriteString(err.Error())
			return &rpc.Error{Code: rpc.Failed, Message: err.Error()}
		}
		return object{}
	}
}
