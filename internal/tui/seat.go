package tui

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// seat is what the user has picked for the next message. What is empty is the runtime's to say.
type seat struct {
	agent, model string
	// where and task are for a new conversation.
	where  *protocol.Where
	task   bool
	search *bool
	// choices and controls are a coding agent's, and asked says for which seating.
	choices  *timeline.Choices
	controls agent.Controls
	asked    string
}

func (m *model) takeSeat() {
	// A login lands in the home folder, and an agent reads its folder unasked, so that one must be chosen.
	if m.seat = (seat{}); m.thread.id == "" && m.Folder != "" && !paths.HoldsHome(m.Folder) {
		m.seat.where = &protocol.Where{Place: timeline.Local, Dir: m.Folder}
	}
}

// answerer is the picked agent, else the conversation's own, else the last one used here, else the first card.
func (m *model) answerer() agent.Offer {
	roster, own := m.roster, m.thread.conversation.Agent
	if id := cmp.Or(m.seat.agent, own); id != "" && !strings.HasPrefix(id, timeline.ImportedAgent) {
		return roster.ToContinue(id)
	} else if last := roster.ToContinue(m.preferences.Agent); last.Agent.AllowChat {
		return last
	} else if at := slices.IndexFunc(roster.Offers, func(o agent.Offer) bool { return o.Agent.Coding != nil && o.Agent.AllowChat }); at >= 0 && len(roster.Models) == 0 {
		return roster.Offers[at]
	}
	first, _ := roster.ToStart("")
	return first
}

func (m *model) nameOf(who agent.Offer) string {
	if m.roster.Offers == nil {
		return ""
	}
	return cmp.Or(m.language.Starter(who.Agent.ID, "name", who.Agent.Name), m.roster.Names[who.Agent.ID], m.thread.lastTurn().AgentName, m.say(deletedAgent))
}

// modelRef is the model that the next message will name. It is empty for a coding agent.
func (m *model) modelRef() string {
	who := m.answerer()
	last := m.thread.lastTurn()
	if last.Agent != who.Agent.ID {
		last.Model = ""
	}
	for _, ref := range []string{m.seat.model, last.Model, m.preferences.Models[who.Agent.ID]} {
		if ref != "" && who.Agent.Coding == nil && (ref == last.Model || slices.Contains(who.Models, ref)) {
			return ref
		}
	}
	return who.DefaultModel
}

// seated adds the picks to a message.
func (m *model) seated(message protocol.Send) protocol.Send {
	s := m.seat
	message.Agent, message.Model, message.Depth, message.Choices, message.Search = s.agent, s.model, m.preferences.Depth, s.choices, s.search
	if m.thread.id == "" {
		message.Where, message.Task = s.where, s.task
	}
	if m.thread.id == "" || s.agent != "" {
		message.Agent, message.Model = m.answerer().Agent.ID, m.modelRef()
	}
	return message
}

func (m *model) seatFacts() (facts []string) {
	c, who := m.thread.conversation, m.answerer()
	if m.roster.Offers == nil {
		return nil
	} else if who.Agent.Coding == nil {
		_, name, _ := strings.Cut(m.modelRef(), "/")
		facts = []string{name, m.say(depths[m.preferences.Depth]), m.say(kinds[c.Task || m.seat.task])}
	}
	for _, setting := range m.settings() {
		if at := slices.IndexFunc(setting.Options, func(o timeline.Option) bool { return o.Value == setting.Value }); at >= 0 && setting.Category != agent.OtherSetting {
			facts = append(facts, setting.Options[at].Name)
		}
	}
	if m.seat.controls.Asking == agent.Unasked {
		facts = append(facts, m.say(actsUnasked))
	}
	if s := m.seat.search; s != nil && *s {
		facts = append(facts, m.language.Tool("web_search"))
	}
	return slices.DeleteFunc(append(facts, m.placeName()), func(fact string) bool { return fact == "" })
}

func (m *model) placeName() string {
	w := m.thread.conversation.Workspace
	if where := m.seat.where; m.thread.id == "" && where != nil {
		w = timeline.Workspace{Place: where.Place, Path: cmp.Or(where.Dir, m.projectOf(*where).Folder), Branch: where.Worktree}
	}
	switch w.Place {
	case timeline.Temporary:
		return m.say(scratchPlace)
	case timeline.Worktree:
		return cmp.Or(w.Branch, m.say(newWorktree))
	}
	return shortPath(w.Path)
}

func shortPath(path string) string {
	home, _ := os.UserHomeDir()
	if below, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(below) {
		return filepath.Join("~", below)
	}
	return path
}

func (m *model) projectOf(where protocol.Where) agent.Project {
	at := slices.IndexFunc(m.roster.Projects, func(p agent.Project) bool { return p.ID == where.Project || p.Folder == where.Dir && p.Folder != "" })
	if at < 0 {
		return agent.Project{}
	}
	return m.roster.Projects[at]
}

// site is where the next message will be. It is not known for a folder that is no project yet.
func (m *model) site() (_ protocol.Site, known bool) {
	where := m.seat.where
	if m.thread.id != "" || where == nil || where.Place == timeline.Temporary {
		return protocol.Site{Conversation: m.thread.id, Where: where}, true
	}
	found := *where
	found.Project, found.Dir = m.projectOf(*where).ID, ""
	return protocol.Site{Where: &found}, found.Project != ""
}

// withSite makes the folder a project if need be, which merely opening the interface there does not.
func (m *model) withSite(use func(protocol.Site)) {
	site, known := m.site()
	if known {
		use(site)
		return
	}
	folder := protocol.ID{ID: m.seat.where.Dir}
	fetchIn(m, &m.watching, func() (agent.Project, error) { return m.Client.Workspaces.ProjectAt(folder) }, func(project agent.Project) {
		if site.Where.Project = project.ID; !slices.ContainsFunc(m.roster.Projects, func(p agent.Project) bool { return p.ID == project.ID }) {
			m.roster.Projects = append(m.roster.Projects, project)
		}
		use(site)
	})
}

// loadControls starts a coding agent, to learn its settings and commands.
func (m *model) loadControls(then ...func()) {
	who := m.answerer()
	site, known := m.site()
	if who.Agent.Coding == nil || !known || m.link != connected || m.thread.id != "" && m.thread.conversation.ID == "" {
		return
	}
	seating := protocol.Seating{Site: site, Agent: who.Agent.ID, Choices: m.seat.choices}
	asked, _ := json.Marshal(seating)
	m.seat.asked = string(asked)
	fetch(m, func() (agent.Controls, error) { return m.Client.Coding.Controls(seating) }, func(controls agent.Controls) {
		if m.seat.asked != string(asked) {
			return
		}
		if m.seat.controls = controls; controls.Fault != nil {
			m.fail(controls.Fault)
		}
		for _, next := range then {
			next()
		}
	})
}

// settings are the coding agent's, with the values that the next message gets.
func (m *model) settings() []agent.Setting {
	settings := slices.Clone(m.seat.controls.Settings)
	for i, setting := range settings {
		if picked := m.seat.choices; picked != nil {
			settings[i].Value = cmp.Or(picked.Settings[setting.ID], setting.Value)
		}
	}
	return settings
}

// choose changes one of the choices that the next message would run with.
func (m *model) choose(change func(*timeline.Choices)) {
	site, _ := m.site()
	seating, to := protocol.Seating{Site: site, Agent: m.answerer().Agent.ID, Choices: m.seat.choices}, m.composer.target
	fetchIn(m, &m.writing, func() (protocol.Seat, error) { return m.Client.Workspaces.Seat(seating) }, func(now protocol.Seat) {
		if m.composer.target == to {
			choices := *cmp.Or(m.seat.choices, &now.Choices)
			settings := map[string]string{}
			maps.Copy(settings, choices.Settings)
			choices.Settings = settings
			change(&choices)
			m.seat.choices = &choices
			m.loadControls()
		}
	})
}
