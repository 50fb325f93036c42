package runtime

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace/workspacetest"
)

// studio is a workshop with a scripted coding agent, "coder", and a project in a git repository.
type studio struct {
	*workshop
	coder   agent.Agent
	project agent.Project
	folder  string
}

func newStudio(t *testing.T) *studio {
	s := &studio{workshop: newWorkshop(t, obedient)}
	s.folder = workspacetest.Repository(t, map[string]string{"a.txt": "one\n", "src/main.go": "package main\n", ".gitignore": ".env\n"})
	s.project = must(s.Workspaces.ProjectAt(protocol.ID{ID: s.folder}))(t)
	s.coder = s.addCoder("coder", map[string]string{"ACPTEST_STATE": t.TempDir()})
	return s
}

func (s *studio) addCoder(name string, env map[string]string) agent.Agent {
	added := must(s.Agents.Save(agent.Agent{Name: name, AllowChat: true, Coding: &agent.Coding{Command: acptest.Command()}}))(s.t)
	require.NoError(s.t, s.Coding.SetProfile(protocol.ProfileChange{Agent: name, Env: env}))
	return added
}

func (s *studio) in(place timeline.Place) *protocol.Where {
	return &protocol.Where{Place: place, Project: s.project.ID}
}

// unasked is the scripted agent's mode in which it needs no permission.
var unasked = &timeline.Choices{Settings: map[string]string{"mode": "auto"}}

// code starts a conversation with the coder in the project's folder.
func (s *studio) code(script string) string {
	return s.say(protocol.Send{Agent: "coder", Where: s.in(timeline.Local), Text: script})
}

func (s *studio) codeUnasked(place timeline.Place, script string) string {
	return s.say(protocol.Send{Agent: "coder", Where: s.in(place), Choices: unasked, Text: script})
}

// then goes on in a conversation, and returns the reply.
func (w *world) then(id, text string) string {
	return w.reply(w.say(protocol.Send{Conversation: id, Text: text}))
}

func (w *world) reply(id string) string {
	page := w.page(id)
	var said []string
	for _, item := range page.Items {
		if item.Kind == timeline.Assistant && item.Turn == lastTurn(page).ID {
			said = append(said, item.Text)
		}
	}
	return strings.Join(said, "")
}

func (w *world) summary(id string) timeline.Conversation {
	return must(w.Conversations.Get(protocol.ID{ID: id}))(w.t)
}

func (s *studio) files() map[string]string { return workspacetest.Read(s.t, s.folder) }

func notices(page timeline.Page) (all []timeline.NoticeCode) {
	for _, item := range page.Items {
		if item.Kind == timeline.Notice {
			all = append(all, item.Notice)
		}
	}
	return all
}

// eventually waits for something that a conversation's events lead to.
func (w *world) eventually(id string, holds func() bool) {
	must(w.Conversations.Watch(protocol.ID{ID: id}))(w.t)
	for !holds() {
		w.until(func(e protocol.Event) bool { return e.Conversation == id })
	}
}
