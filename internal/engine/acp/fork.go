package acp

import (
	"context"
	"errors"
	"time"

	"github.com/tidwall/gjson"

	"parley/internal/engine"
)

// Fork implements engine.Forker. The copy is made by the fork's own process, so the original's is not disturbed.
func (e *Engine) Fork(ctx context.Context, from, to engine.Point) error {
	original, err := e.keptFor(ctx, from.Seat.Conversation)
	// A copy would go on with a goal by itself.
	if err != nil || !original.Forks || original.Turn != from.Turn || original.Goal != nil {
		return err
	}
	l, err := e.launchFor(ctx, to.Seat)
	// A session is full of its folder's paths, which would lead a copy elsewhere back to the original's files.
	if err != nil || l.identity != original.identity {
		return err
	}
	s := e.hold(to.Seat, l, func(*session) bool { return true })
	return s.prepare(ctx, func() error {
		if s.state().ID != "" {
			return nil
		}
		err := s.copyOf(original)
		// The original records a turn before it sees it, so this finds one that got into the copy.
		now, readErr := e.keptFor(context.WithoutCancel(ctx), from.Seat.Conversation)
		if err != nil || readErr != nil || s.state().ID == "" || now.Turn != from.Turn {
			s.end(nil)
			return errors.Join(err, readErr)
		}
		s.change(func() { s.kept.Turn = to.Turn })
		return s.save()
	})
}

// copyOf opens a copy of a session, if the agent makes one. What it replays of that is dropped.
func (s *session) copyOf(original kept) error {
	servers, _ := s.mcpServers()
	err := s.request("session/fork", object{"sessionId": original.ID, "cwd": s.folder, "mcpServers": servers}, func(result []byte) {
		s.hear()
		if id := gjson.GetBytes(result, "sessionId").Str; id != original.ID {
			s.change(func() {
				s.kept, s.opened = original, time.Now()
				s.kept.ID, s.kept.Turn = id, ""
				s.settings.resume(result, original.Settings)
			})
		}
	})
	if err == nil {
		s.awaitReplay()
	}
	return err
}
