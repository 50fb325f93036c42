package acp

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// goalPaths are where a goal is in _meta, newest form first. The oldest declares nothing, and has a method of its own.
var goalPaths = []string{"jetbrains.air.goal", "goal", "codex.goal"}

const oldestGoalMethod = "_codex/session/goal_control"

func findGoal(meta loose) (found loose) {
	for _, path := range goalPaths {
		if found = meta.Get(path); found.Exists() {
			break
		}
	}
	return found
}

func phaseOf(status string) timeline.Phase {
	switch status {
	case "active", "paused", "blocked", "complete":
		return timeline.Phase(status)
	case "limited", "budgetLimited", "usageLimited":
		return timeline.GoalLimited
	default:
		return timeline.GoalBlocked
	}
}

// goalControl returns how goals are steered, given the method that one of them names.
func (s *session) goalControl(named string) (method string, actions []timeline.GoalAction) {
	declared := findGoal(s.hello.Meta)
	for _, action := range []timeline.GoalAction{timeline.SetGoal, timeline.PauseGoal, timeline.ResumeGoal, timeline.ClearGoal} {
		if slices.Contains(texts(declared.Get("actions")), string(action)) {
			actions = append(actions, action)
		}
	}
	if !declared.Exists() && named == oldestGoalMethod {
		actions = []timeline.GoalAction{timeline.PauseGoal, timeline.ClearGoal}
	}
	return cmp.Or(declared.Get("controlMethod").Str, named, "_session/goal"), actions
}

func (s *session) goalReported(meta loose) {
	report, state := findGoal(meta), s.state()
	old := state.Goal
	if !report.Exists() || state.Turn == "" || !report.IsObject() && old == nil {
		return
	}
	var goal timeline.Goal
	if report.IsObject() {
		goal = timeline.Goal{
			Phase: phaseOf(report.Get("status").Str), Objective: clip.Head(report.Get("objective").Str, maxShown), Budget: int(report.Get("tokenBudget").Int()),
			Seconds: int(report.Get("timeUsedSeconds").Int()), Tokens: int(report.Get("tokensUsed").Int()), Turns: int(report.Get("iterations").Int()),
		}
		state.GoalMethod, goal.Actions = s.goalControl(report.Get("controlMethod").Str)
		if state.Goal = &goal; old != nil && old.Objective == goal.Objective {
			goal.Turns = max(goal.Turns, old.Turns)
		}
	} else {
		goal, state.Goal = cleared(old), nil
	}
	s.change(func() {
		s.kept.Goal, s.kept.GoalMethod = state.Goal, state.GoalMethod
		s.announce()
	})
	host := s.engine.options.Host
	if old != nil && old.Phase == goal.Phase && old.Objective == goal.Objective {
		owner, conversation := s.place()
		host.ShowGoal(owner, conversation, goal)
		return
	}
	item := goalItem(goal)
	err := s.save()
	s.inTurnOr(func(t *turn) {
		item.Seq = t.next()
		err = cmp.Or(t.sink.Commit(item), err)
	}, func(owner, conversation string) (bool, error) {
		err := host.Note(owner, conversation, item)
		return err == nil, err
	})
	if err != nil {
		slog.Warn("save an agent's goal", "error", err)
	}
}

func goalItem(goal timeline.Goal) timeline.Item {
	return timeline.Item{Kind: timeline.GoalItem, Goal: &goal}
}

func cleared(old *timeline.Goal) timeline.Goal {
	goal := *old
	goal.Phase, goal.Actions = timeline.GoalCleared, nil
	return goal
}

func declares(goal *timeline.Goal, action timeline.GoalAction) bool {
	return slices.Contains(goal.Actions, action)
}

// countGoalTurn counts a turn that leaves a goal active, since Codex reports no count.
func (s *session) countGoalTurn() {
	var goal *timeline.Goal
	s.change(func() {
		if s.kept.pursuesGoal() {
			goal = new(*s.kept.Goal)
			goal.Turns++
			s.kept.Goal = goal
		}
	})
	if goal != nil {
		owner, conversation := s.place()
		s.engine.options.Host.ShowGoal(owner, conversation, *goal)
	}
}

// SteerGoal implements engine.Connected. It returns once the goal has changed, since some agents answer only when the work is done.
func (e *Engine) SteerGoal(ctx context.Context, seat engine.Seat, action timeline.GoalAction, objective string) error {
	s, err := e.revive(ctx, seat)
	if err != nil {
		return err
	}
	state := s.state()
	method, actions := s.goalControl(state.GoalMethod)
	if !slices.Contains(actions, action) {
		return fault.BadRequest(s.name + " cannot " + string(action) + " a goal")
	}
	params := object{"sessionId": state.ID, "action": action}
	if action == timeline.SetGoal {
		params["objective"] = objective
	}
	var changed <-chan struct{}
	s.change(func() {
		if changed = s.changed; s.turn == nil {
			s.hearing = listening
		}
	})
	answered, done := make(chan error, 1), s.errand()
	s.conn.Request(method, params, func(response rpc.Message) {
		done()
		answered <- response.Err()
	})
	ctx, cancel := context.WithTimeout(ctx, e.limits.answer)
	defer cancel()
	select {
	case err := <-answered:
		return s.explain(err)
	case <-changed:
		return nil
	case <-s.done:
		return s.fault
	case <-ctx.Done():
		return s.faultOf(fault.AgentFailed, "It has not answered yet.")
	}
}

// revive returns a conversation's session outside a turn, resumed if its process has ended.
func (e *Engine) revive(ctx context.Context, seat engine.Seat) (*session, error) {
	if s := e.heldBy(seat.Conversation); s != nil && s.keepAlive() {
		return s, s.prepare(ctx, func() error { return nil })
	}
	l, err := e.launchFor(ctx, seat)
	if err != nil {
		return nil, err
	}
	earlier, err := e.keptFor(ctx, seat.Conversation)
	if err != nil {
		return nil, err
	}
	s := e.hold(seat, l, func(*session) bool { return true })
	return s, s.prepare(ctx, func() (err error) {
		if s.state().Turn == "" && (earlier.identity != s.identity || !s.resume(earlier)) {
			return s.faultOf(fault.AgentFailed, "It no longer has this conversation's session. Send a message to start a new one.")
		}
		if _, err = s.configure(seat.Choices.Settings); err != nil {
			s.end(err)
		}
		return err
	})
}
