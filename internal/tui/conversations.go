package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// listConversations shows titles with their state, and under them the messages that match.
func (m *model) listConversations() {
	list := &menu{
		title: conversationsTitle, help: conversationsHint, empty: noConversations, filter: newField(""),
		follows: []protocol.EventType{protocol.ConversationChanged, protocol.ConversationDeleted},
	}
	var archived bool
	var last found
	var loading lane
	list.keys = map[string]func(){"tab": func() {
		archived = !archived
		list.title = map[bool]phrase{false: conversationsTitle, true: archivedTitle}[archived]
		list.restart(m)
	}}
	list.source = func(filter string, more bool, show func([]choice)) {
		from := found{asked: protocol.List{Archived: archived, Filter: strings.TrimSpace(filter), Limit: pageSize}}
		if same := last.asked.Archived == archived && last.asked.Filter == from.asked.Filter; same && more {
			from = last
		} else if same {
			from.asked.Limit = max(pageSize, len(last.titles))
		}
		fetchIn(m, &loading, func() (found, error) { return m.find(from) }, func(now found) {
			last = now
			show(m.conversationChoices(now))
		})
	}
	m.openMenu(list)
}

// found is what a list has read so far.
type found struct {
	asked  protocol.List
	titles []timeline.Conversation
	hits   []protocol.Hit
	// Messages are read once there are no more titles.
	titlesDone, hitsDone bool
	nextHit              string
}

// find reads on, off the model's goroutine.
func (m *model) find(f found) (found, error) {
	if !f.titlesDone {
		listing, err := m.Client.Conversations.List(f.asked)
		if f.titles, f.asked.After, f.titlesDone = slices.Concat(f.titles, listing.Conversations), listing.Next, listing.Next == ""; err != nil {
			return f, err
		}
	}
	if !f.titlesDone || f.hitsDone || f.asked.Filter == "" {
		return f, nil
	}
	hits, err := m.Client.Search.Query(protocol.Query{Text: f.asked.Filter, SearchFilter: protocol.SearchFilter{Archived: f.asked.Archived}, After: f.nextHit})
	f.hits, f.nextHit, f.hitsDone = slices.Concat(f.hits, hits.Hits), hits.Next, hits.Next == ""
	return f, err
}

func (m *model) conversationChoices(f found) (choices []choice) {
	for _, c := range f.titles {
		choices = append(choices, m.conversationChoice(c))
	}
	for _, hit := range f.hits {
		listed := hit.Item == "" && slices.ContainsFunc(f.titles, func(c timeline.Conversation) bool { return c.ID == hit.Conversation })
		if !listed && hit.Archived == f.asked.Archived {
			choices = append(choices, choice{id: hit.Conversation + hit.Item, mark: m.theme.Muted.Of("» "), label: hit.Title, detail: hit.Snippet, note: when(hit.At), run: func() {
				if m.open(hit.Conversation); hit.Item != "" {
					m.thread.reach(m, hit.Place)
				}
			}})
		}
	}
	return choices
}

func (m *model) conversationChoice(c timeline.Conversation) choice {
	mark, notes := draw.Plain.Of("  "), []string{}
	switch {
	case c.Status == timeline.Waiting:
		mark = m.theme.Warning.Of("! ")
	case c.Status == timeline.Running:
		mark = m.theme.Accent.Of("◐ ")
	case c.Unread > 0:
		mark = m.theme.Accent.Of("● ")
	case c.Status == timeline.Failed:
		mark = m.theme.Danger.Of("✗ ")
	}
	if state, said := states[c.Status]; said {
		notes = append(notes, m.say(state))
	}
	if c.Unread > 0 {
		notes = append(notes, m.say(unreadCount, c.Unread))
	}
	label := c.Title
	if c.Parent != "" {
		label = "↳ " + label
	} else if c.Starred {
		label = "★ " + label
	}
	return choice{
		id: c.ID, mark: mark, label: label, note: strings.Join(append(notes, when(c.LastMessageAt)), " · "),
		run: func() { m.open(c.ID) },
		keys: map[string]func(){
			"ctrl+r": func() { m.rename(c, m.listConversations) },
			"ctrl+x": func() { m.change(protocol.Change{ID: c.ID, Archived: new(!c.Archived)}) },
		},
	}
}

func when(at timeline.Time) string {
	then, now := time.UnixMilli(int64(at)), time.Now()
	if then.Format(time.DateOnly) == now.Format(time.DateOnly) {
		return fmt.Sprintf("%02d:%02d", then.Hour(), then.Minute())
	}
	return then.Format(time.DateOnly)
}

func (m *model) change(change protocol.Change, then ...func()) {
	m.do(func() error { return m.Client.Conversations.Change(change) }, then...)
}

func (m *model) rename(c timeline.Conversation, then ...func()) {
	m.ask(renameTitle, c.Title, func(title string) { m.change(protocol.Change{ID: c.ID, Title: &title}, then...) })
}

// listChildren leads into what the conversation has delegated.
func (m *model) listChildren() {
	id := protocol.ID{ID: m.thread.id}
	m.openMenu(&menu{
		title: childrenTitle, help: childrenHint, empty: noChildren, follows: []protocol.EventType{protocol.ConversationChanged},
		source: func(_ string, _ bool, show func([]choice)) {
			fetch(m, func() ([]timeline.Conversation, error) { return m.Client.Delegations.Below(id) }, func(below []timeline.Conversation) {
				var choices []choice
				for _, c := range below {
					row, task := m.conversationChoice(c), protocol.ID{ID: c.ID}
					if state, ended := taskStates[c.Delegation.State]; ended {
						row.note = m.say(state)
					}
					row.detail, row.keys = m.nameOf(m.roster.ToContinue(c.Agent)), map[string]func(){
						"a": func() { fetch(m, func() (string, error) { return m.Client.Delegations.Accept(task) }, func(string) {}) },
						"x": func() {
							m.confirm(cancelTaskQuestion, func() { m.do(func() error { return m.Client.Delegations.Cancel(task) }) })
						},
					}
					choices = append(choices, row)
				}
				show(choices)
			})
		},
	})
}

// confirm starts on No.
func (m *model) confirm(question phrase, act func()) {
	choices := []choice{{label: m.say(no), run: func() {}}, {label: m.say(yes), run: act}}
	m.openMenu(&menu{title: question, source: func(_ string, _ bool, show func([]choice)) { show(choices) }})
}

// listChanges shows the files that differ since the conversation began, and the change to each.
func (m *model) listChanges() {
	scope := protocol.Scope{Conversation: m.thread.id}
	fetch(m, func() (protocol.ChangeSet, error) { return m.Client.Changes.List(scope) }, func(set protocol.ChangeSet) {
		var choices []choice
		for _, file := range set.Files {
			asked := protocol.FileChange{Scope: scope, Before: set.Before, After: set.After, Path: file.Path}
			choices = append(choices, choice{label: file.Path, note: fmt.Sprintf("+%d -%d", file.Added, file.Removed), run: func() {
				fetch(m, func() (timeline.Diff, error) { return m.Client.Changes.Patch(asked) }, func(diff timeline.Diff) {
					m.dialog = &pager{
						body: func(width int) []draw.Line { return m.diffLines([]timeline.Diff{diff}, width) },
						keys: map[string]func(){"esc": m.listChanges},
					}
				})
			}})
		}
		if len(choices) == 0 {
			m.tell(noChanges)
		} else {
			m.showMenu(changesTitle, choices)
		}
	})
}
