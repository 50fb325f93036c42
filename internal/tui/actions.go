package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// action is something to do by its keys, by /NAME, or from the list of all.
type action struct {
	name  string
	keys  []string
	label phrase
	able  bool
	// run gets what was typed after /NAME, if takes is set.
	run   func(argument string)
	takes bool
}

func (m *model) actions() []action {
	c, last, begun := m.thread.conversation, m.thread.lastTurn(), m.thread.id != ""
	coding := m.answerer().Agent.Coding != nil
	plain := func(name, keys string, label phrase, able bool, run func()) action {
		return action{name: name, keys: strings.Fields(keys), label: label, able: able, run: func(string) { run() }}
	}
	taking := func(a action, run func(string)) action {
		without := a.run
		a.takes, a.run = true, func(argument string) {
			if argument == "" {
				without("")
			} else {
				run(argument)
			}
		}
		return a
	}
	narrowed := func(a action) action {
		return taking(a, func(filter string) {
			if a.run(""); m.dialog != nil {
				m.dialog.paste(m, filter)
			}
		})
	}
	return []action{
		plain("new", "ctrl+n", newAction, true, func() { m.open("") }),
		plain("list", "ctrl+l", listAction, true, m.listConversations),
		plain("inbox", "ctrl+o", inboxAction, true, m.listInbox),
		narrowed(plain("agent", "alt+a", agentAction, true, m.pickAgent)),
		narrowed(plain("model", "alt+m", modelAction, true, m.pickBy(agent.ModelSetting, m.pickModel))),
		plain("depth", "ctrl+t", depthAction, true, m.pickBy(agent.DepthSetting, m.pickDepth)),
		plain("mode", "alt+o", modeAction, true, m.pickBy(agent.ModeSetting, m.pickKind)),
		plain("place", "alt+p", placeAction, true, m.pickPlace),
		plain("settings", "", settingsAction, coding, func() { m.withControls(m.pickSetting) }),
		plain("fast", "", depthHints[timeline.Fast], !coding, func() { m.setDepth(timeline.Fast) }),
		plain("deep", "", depthHints[timeline.Deep], !coding, func() { m.setDepth(timeline.Deep) }),
		plain("search", "", searchAction, !coding, func() { m.seat.search = new(m.seat.search == nil || !*m.seat.search) }),
		taking(plain("attach", "alt+i", attachAction, true, func() { m.pickFile("") }), func(path string) { m.attach(m.pathOf(path)) }),
		plain("detach", "", detachTitle, len(m.composer.chips) > 0, m.listChips),
		plain("editor", "ctrl+g", editorAction, true, m.editDraft),
		plain("queue", "ctrl+q", queueAction, begun, m.listQueue),
		taking(plain("steer", "ctrl+s", steerAction, begun, m.steer), func(text string) { m.composer.setText(text); m.steer() }),
		plain("stop", "", stopAction, begun && (!c.Status.Ended() || c.ContinueAt != 0), m.stop),
		plain("retry", "ctrl+r", retryAction, last.ID != "" && last.Status != timeline.Running, m.retry),
		plain("edit", "alt+e", editAction, last.ID != "" && last.Status != timeline.Running && last.Budget == nil, m.editLast),
		plain("previous", "alt+,", previousAction, last.Version > 1, func() { m.chooseVersion(-1) }),
		plain("next", "alt+.", nextAction, last.Version < last.Versions, func() { m.chooseVersion(1) }),
		plain("fork", "", forkAction, begun, m.fork),
		taking(plain("rename", "f2", renameTitle, begun, func() { m.rename(c) }), func(title string) { m.change(protocol.Change{ID: c.ID, Title: &title}) }),
		plain("archive", "", archiveAction, begun && !c.Archived, func() { m.change(protocol.Change{ID: c.ID, Archived: new(true)}) }),
		plain("unarchive", "", unarchiveAction, c.Archived, func() { m.change(protocol.Change{ID: c.ID, Archived: new(false)}) }),
		plain("star", "", starAction, begun, func() { m.change(protocol.Change{ID: c.ID, Starred: new(!c.Starred)}) }),
		plain("copy", "ctrl+y", copyAction, begun, m.copy),
		plain("changes", "", changesTitle, c.Workspace.Path != "", m.listChanges),
		plain("children", "alt+down", childrenTitle, c.Leads, m.listChildren),
		plain("parent", "alt+up", parentAction, c.Parent != "", func() { m.open(c.Parent) }),
		plain("objective", "", goalAction, c.Goal != nil && len(c.Goal.Actions) > 0, m.steerGoal),
		plain("", "ctrl+p", paletteAction, true, m.listActions),
		plain("keys", "f1", keysAction, true, m.showKeys),
		plain("", "ctrl+z", suspendAction, true, func() { m.commands = append(m.commands, tea.Suspend) }),
		plain("quit", "ctrl+c", leaveAction, true, m.leave),
	}
}

func (m *model) leave() { m.commands = append(m.commands, tea.Quit) }

// aliases are what other programs call some actions.
var aliases = map[string]string{"help": "keys", "exit": "quit", "clear": "new", "models": "model", "sessions": "list"}

// runTyped runs a line such as "/rename Plans", and reports whether it was one.
func (m *model) runTyped() bool {
	line, slashed := strings.CutPrefix(m.composer.text(), "/")
	name, argument, _ := strings.Cut(line, " ")
	argument = strings.TrimSpace(argument)
	all := m.actions()
	at := slices.IndexFunc(all, func(a action) bool { return a.name == cmp.Or(aliases[name], name) && (a.takes || argument == "") })
	if !slashed || name == "" || at < 0 || m.agentHas(name) {
		return false
	} else if !all[at].able {
		m.tell(notNow, "/"+name)
		return true
	}
	m.composer.setText("")
	m.edited()
	all[at].run(argument)
	return true
}

func (m *model) listActions() {
	var choices []choice
	for _, a := range m.actions() {
		if a.able && a.name != "" {
			choices = append(choices, choice{label: "/" + a.name, detail: m.say(a.label), note: keyNames(a.keys), run: func() { a.run("") }})
		}
	}
	m.showMenu(paletteAction, choices)
}

func keyNames(keys []string) string {
	names := strings.Split(strings.Join(keys, " "), "+")
	for i, name := range names {
		if arrow := map[string]string{"up": "↑", "down": "↓"}[name]; arrow != "" {
			names[i] = arrow
		} else if name != "" {
			names[i] = strings.ToUpper(name[:1]) + name[1:]
		}
	}
	return strings.Join(names, "+")
}

func (m *model) showKeys() {
	rows := [][2]string{}
	for _, fixed := range fixedKeys {
		rows = append(rows, [2]string{fixed.keys, m.say(fixed.label)})
	}
	for _, a := range m.actions() {
		keys := keyNames(a.keys)
		if a.name != "" {
			keys = fmt.Sprintf("%-7s /%s", keys, a.name)
		}
		rows = append(rows, [2]string{keys, m.say(a.label)})
	}
	m.dialog = &pager{
		// A message may begin with a question mark too.
		keys: map[string]func(){"?": func() {
			m.dialog = nil
			m.paste("?")
		}},
		body: func(width int) []draw.Line {
			const column = 20
			lines := []draw.Line{{draw.Bold.Of(m.say(keysTitle))}, nil}
			for _, row := range rows {
				key := m.theme.Accent.Of(row[0] + strings.Repeat(" ", max(1, min(column, width/2)-draw.Line{{Text: row[0]}}.Width())))
				used := draw.Line{key}.Width()
				lines = append(lines, draw.Indent(draw.Wrap(width-used, draw.Plain.Of(row[1])), key, draw.Plain.Of(strings.Repeat(" ", used)))...)
			}
			return lines
		},
	}
}

// copy puts the marked row, or else the last reply, on the terminal's own clipboard, as it is stored.
func (m *model) copy() {
	t := m.thread
	var texts []string
	for _, r := range t.rows {
		if t.picked != nil && r.at == *t.picked || t.picked == nil && r.item.Kind == timeline.Assistant && r.item.Turn == t.lastTurn().ID {
			texts = append(texts, r.item.Text)
		}
	}
	if text := strings.Join(texts, "\n\n"); text != "" {
		m.commands = append(m.commands, tea.SetClipboard(text))
		m.tell(copied)
	}
}

func (m *model) steerGoal() {
	c := m.thread.conversation
	var choices []choice
	for _, act := range c.Goal.Actions {
		steer := func(objective string) {
			m.do(func() error {
				return m.Client.Coding.SteerGoal(protocol.GoalChange{Conversation: c.ID, Action: act, Objective: objective})
			})
		}
		choices = append(choices, choice{label: m.say(goalActions[act]), run: func() {
			if act == timeline.SetGoal {
				m.ask(goalActions[act], c.Goal.Objective, steer)
			} else {
				steer("")
			}
		}})
	}
	m.showMenu(goalAction, choices)
}
