package conversation

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Fork returns a new conversation with a copy of another's turns up to one. It has none of its queue, tasks or permissions.
func (m *Manager) Fork(ctx context.Context, owner string, asked protocol.Fork) (timeline.Conversation, error) {
	return m.fork(ctx, owner, asked, false)
}

// fork with apart set gives the fork a copy of the present files, wherever that can be made.
func (m *Manager) fork(ctx context.Context, owner string, asked protocol.Fork, apart bool) (fork timeline.Conversation, err error) {
	var source timeline.Conversation
	var turn timeline.Turn
	err = m.with(ctx, owner, asked.Conversation, func(l *live, c timeline.Conversation) (err error) {
		if source = c; c.Workspace.Path != "" && !m.Places.Holds(owner, c.Workspace) {
			source.Workspace = timeline.Workspace{} // what was said is still theirs, but no longer the folder
		}
		if turn, err = l.forkPoint(ctx, c, asked); err != nil {
			return err
		}
		return l.retitleFork(ctx, &source, turn)
	})
	if err != nil {
		return fork, err
	}
	fork = m.Blank(source.Title, source.Task)
	fork.ForkOf, fork.Agent, fork.Folder, fork.Workspace, fork.LastMessageAt = source.ID, turn.Agent, source.Folder, source.Workspace, fork.CreatedAt
	fork.Budget, fork.AutoContinue, fork.AutoTitle = source.Budget, source.AutoContinue, source.AutoTitle
	if fork.Status = turn.Status; turn.Status == timeline.Waiting {
		fork.Status = timeline.Stopped
	}
	if turn.Agent == source.Agent {
		fork.Choices = source.Choices
	}

	undo, from := func() {}, source.Workspace
	// A scratch folder goes with its own conversation, so no fork shares one.
	if asked.Worktree || (apart || from.Place == timeline.Temporary) && place.Exists(from.Path) {
		where, checkpoint := m.Places.Apart(ctx, from), ""
		if asked.Worktree && where.Place != timeline.Worktree {
			return fork, fault.BadRequest("only a conversation in a git repository can be forked into a worktree")
		} else if !apart && turn.Path == from.Path {
			if checkpoint = turn.After; checkpoint == "" && asked.Worktree {
				return fork, fault.BadRequest("that turn has no checkpoint; fork from another, or without a worktree")
			}
		}
		if fork.Workspace, undo, err = m.Places.OpenCopy(ctx, owner, fork, where, from.Path, checkpoint); err != nil {
			return fork, err
		}
	}
	var copied string
	if fork.Workspace.Path != "" {
		err = m.Places.Checkpoints.Hold(ctx, fork.Workspace.Path, fork.ID)
	}
	if err == nil {
		err = m.Store.Fork(ctx, owner, source.ID, fork, turn, func(t *timeline.Turn) {
			// Restoring from the fork must not reach another folder.
			if copied = t.ID; t.Path != fork.Workspace.Path {
				t.Before, t.After, t.Changed, t.Restores = "", "", 0, nil
			}
		})
	}
	if err != nil {
		undo()
		return fork, err
	}
	if turn.Coding {
		m.forkSession(ctx, owner, source, fork, turn.ID, copied)
	}
	m.Events.Publish(owner, protocol.Event{Type: protocol.ConversationChanged, Conversation: fork.ID, Summary: &fork})
	return fork, nil
}

func (l *live) forkPoint(ctx context.Context, c timeline.Conversation, asked protocol.Fork) (turn timeline.Turn, err error) {
	if l.run != nil && !l.running() {
		if err := l.run.saveEnding(); err != nil {
			return turn, err
		}
		defer l.advance()
	}
	last, err := l.lastTurn(ctx, c)
	if last.Status == timeline.Running {
		last.Position--
	}
	position := cmp.Or(asked.Position, last.Position)
	switch {
	case err != nil:
		return turn, err
	case position == last.Position+1 && l.running(), position == 0 && l.running():
		return turn, errBusy
	case position < 1 || position > last.Position:
		return turn, fault.BadRequest(fmt.Sprintf("there is no such turn to fork from; the conversation has %d", last.Position))
	case asked.Version != 0:
		return l.Store.TurnVersion(ctx, l.id, position, asked.Version)
	}
	page, err := l.Store.Before(ctx, l.id, timeline.Cursor{Position: position + 1}, 1)
	if err != nil {
		return turn, err
	}
	return page.Turns[0], nil
}

// forkSession is an extra: without it, the fork's agent gets the transcript.
func (m *Manager) forkSession(ctx context.Context, owner string, source, fork timeline.Conversation, turn, copied string) {
	forker, able := m.Coding.(engine.Forker)
	roster, err := m.Agents.Roster(ctx, owner)
	if who := roster.ToContinue(fork.Agent); able && err == nil && who.Agent.Coding != nil && m.checkPowers(owner, fork, who) == nil {
		err = forker.Fork(ctx, engine.Point{Seat: m.seat(owner, source, who), Turn: turn}, engine.Point{Seat: m.seat(owner, fork, who), Turn: copied})
	}
	if err != nil {
		slog.Info("fork an agent's session", "conversation", fork.ID, "code", fault.From(err).Code)
	}
}
