package tui

import (
	"cmp"
	"slices"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace"
)

func (m *model) pickAgent() {
	var choices []choice
	for _, offer := range m.roster.Offers {
		if id := offer.Agent.ID; offer.Agent.AllowChat {
			about := m.language.Starter(id, "description", offer.Agent.Description)
			if offer.Agent.Coding != nil {
				about = cmp.Or(about, m.say(codingAgent))
			}
			choices = append(choices, choice{label: m.nameOf(offer), detail: about, note: offer.Project.Name, current: id == m.answerer().Agent.ID, run: func() {
				m.seat = seat{agent: id, where: m.seat.where, task: m.seat.task}
				m.prefer(func(p *preferences) { p.Agent = id })
				m.loadControls()
			}})
		}
	}
	m.showMenu(agentTitle, choices)
}

// pickBy opens a coding agent's own setting of a category, or for a chat agent Parley's.
func (m *model) pickBy(category agent.Category, forChat func()) func() {
	return func() {
		if m.answerer().Agent.Coding == nil {
			forChat()
			return
		}
		m.withControls(func() {
			if at := slices.IndexFunc(m.settings(), func(s agent.Setting) bool { return s.Category == category }); at >= 0 {
				m.pickValue(m.settings()[at])
			} else if m.seat.controls.Fault == nil {
				m.pickSetting()
			}
		})
	}
}

func (m *model) withControls(use func()) {
	if len(m.seat.controls.Settings) > 0 {
		use()
		return
	}
	m.tell(starting)
	m.withSite(func(protocol.Site) {
		m.loadControls(func() {
			if !m.remark.failed {
				m.remark = remark{}
			}
			use()
		})
	})
}

// ownApprovals is the one setting that is Parley's own, and so has its words.
const ownApprovals = "parley-approvals"

func (m *model) settingText(setting agent.Setting, key, text string) string {
	if setting.ID == ownApprovals {
		return m.language.Say("coding.approvals."+key, nil)
	}
	return text
}

func (m *model) pickValue(setting agent.Setting) {
	var choices []choice
	for _, o := range setting.Options {
		choices = append(choices, choice{
			label: m.settingText(setting, o.Value, o.Name), detail: m.settingText(setting, o.Value+"Hint", o.Description), current: o.Value == setting.Value,
			run: func() { m.choose(func(c *timeline.Choices) { c.Settings[setting.ID] = o.Value }) },
		})
	}
	m.showMenu(verbatim(m.settingText(setting, "title", setting.Name)), choices)
}

// pickSetting lists all of a coding agent's settings, and its profiles.
func (m *model) pickSetting() {
	var choices []choice
	for _, setting := range m.settings() {
		choices = append(choices, choice{label: m.settingText(setting, "title", setting.Name), detail: setting.Value, run: func() { m.pickValue(setting) }})
	}
	if coding := m.answerer().Agent.Coding; coding != nil && slices.ContainsFunc(coding.Profiles, func(p agent.Profile) bool { return p.Name != "" }) {
		names := []string{""}
		for _, profile := range coding.Profiles {
			names = append(names, profile.Name)
		}
		for _, name := range slices.Compact(names) {
			choices = append(choices, choice{label: cmp.Or(name, m.say(ownSignIn)), detail: m.say(profileLabel), run: func() {
				m.choose(func(c *timeline.Choices) { c.Profile = name })
			}})
		}
	}
	m.showMenu(settingsTitle, choices)
}

func (m *model) pickModel() {
	who := m.answerer()
	var choices []choice
	for _, model := range m.roster.Models {
		if who.Deleted() || slices.Contains(who.Models, model.Ref) {
			choices = append(choices, choice{label: model.Name, detail: model.Ref, current: model.Ref == m.modelRef(), run: func() {
				m.seat.model = model.Ref
				m.prefer(func(p *preferences) { p.Models[who.Agent.ID] = model.Ref })
			}})
		}
	}
	m.showMenu(modelTitle, choices)
	m.do(func() error { return m.Client.Providers.Freshen(protocol.Freshen{}) })
}

func (m *model) setDepth(depth timeline.Depth) { m.prefer(func(p *preferences) { p.Depth = depth }) }

func (m *model) pickDepth() {
	var choices []choice
	for _, depth := range []timeline.Depth{timeline.Fast, timeline.Deep} {
		choices = append(choices, choice{label: m.say(depths[depth]), detail: m.say(depthHints[depth]), current: depth == m.preferences.Depth, run: func() { m.setDepth(depth) }})
	}
	m.showMenu(depthTitle, choices)
}

func (m *model) pickKind() {
	if m.thread.id != "" {
		m.tell(kindIsSettled)
		return
	}
	var choices []choice
	for _, task := range []bool{false, true} {
		choices = append(choices, choice{label: m.say(kinds[task]), detail: m.say(kindHints[task]), current: task == m.seat.task, run: func() { m.seat.task = task }})
	}
	m.showMenu(modeTitle, choices)
}

func (m *model) pickPlace() {
	var choices []choice
	add := func(label, detail string, where *protocol.Where) {
		now := m.seat.where
		choices = append(choices, choice{label: label, detail: detail, current: m.thread.id == "" && (where == now || where != nil && now != nil && *where == *now), run: func() { m.moveTo(where) }})
	}
	if m.Folder != "" {
		add(m.say(thisFolder), shortPath(m.Folder), &protocol.Where{Place: timeline.Local, Dir: m.Folder})
		choices = append(choices, choice{label: m.say(worktreeChoice), detail: m.say(worktreeHint), run: m.pickWorktree})
	}
	add(m.say(scratchPlace), m.say(scratchHint), &protocol.Where{Place: timeline.Temporary})
	if m.thread.id == "" && m.answerer().Agent.Coding == nil {
		add(m.say(noPlace), m.say(noPlaceHint), nil)
	}
	for _, project := range m.roster.Projects {
		if project.Folder != "" && project.Folder != m.Folder {
			add(project.Name, shortPath(project.Folder), &protocol.Where{Place: timeline.Local, Project: project.ID})
		}
	}
	m.showMenu(placeTitle, choices)
}

func (m *model) moveTo(where *protocol.Where) {
	if id := m.thread.id; id != "" {
		m.do(func() error {
			return m.Client.Workspaces.Relocate(protocol.Relocation{Conversation: id, Where: *where})
		})
		return
	}
	m.seat.where, m.seat.controls = where, agent.Controls{}
	m.loadControls()
}

// pickWorktree offers those of the project in the seat, or else of this folder.
func (m *model) pickWorktree() {
	folder := protocol.ID{ID: m.Folder}
	if where := m.seat.where; where != nil {
		folder.ID = cmp.Or(m.projectOf(*where).Folder, m.Folder)
	}
	fetch(m, func() (choices []choice, err error) {
		var repository workspace.Repository
		var trees []workspace.Worktree
		project, err := m.Client.Workspaces.ProjectAt(folder)
		if err == nil {
			repository, err = m.Client.Workspaces.Repository(protocol.ID{ID: project.ID})
		}
		if err == nil && repository.IsRepository {
			trees, err = m.Client.Workspaces.Worktrees(protocol.ID{ID: project.ID})
		}
		add := func(label, detail string, where protocol.Where) {
			where.Place, where.Project = timeline.Worktree, project.ID
			choices = append(choices, choice{label: label, detail: detail, run: func() { m.moveTo(&where) }})
		}
		if repository.IsRepository {
			add(m.say(newWorktree), m.say(fromBranch, cmp.Or(repository.Branch, "HEAD")), protocol.Where{})
		}
		for _, tree := range slices.DeleteFunc(trees, func(tree workspace.Worktree) bool { return tree.Missing }) {
			add(tree.Branch, shortPath(tree.Path), protocol.Where{Worktree: tree.Branch})
		}
		for _, branch := range slices.DeleteFunc(repository.Branches, func(branch string) bool { return branch == repository.Branch }) {
			add(m.say(newWorktree), m.say(fromBranch, branch), protocol.Where{Base: branch})
		}
		return choices, err
	}, func(choices []choice) {
		if len(choices) == 0 {
			m.tell(notInGit, shortPath(folder.ID))
		} else {
			m.showMenu(verbatim(m.say(worktreeChoice)), choices)
		}
	})
}
