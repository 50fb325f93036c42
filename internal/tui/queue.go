package tui

import (
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/timeline"
)

func (m *model) loadQueue() {
	t := m.thread
	if t.id == "" {
		return
	}
	fetchIn(m, &m.watching, func() ([]protocol.Queued, error) { return m.Client.Queue.List(protocol.ID{ID: t.id}) }, func(queue []protocol.Queued) {
		t.queue = queue
		m.refreshDialog(protocol.QueueChanged)
	})
}

func (m *model) changeQueue(change protocol.QueueChange, then ...func()) {
	change.Conversation = m.thread.id
	m.doIn(&m.writing, func() error { return m.Client.Queue.Change(change) }, then...)
}

func queueHeading(c timeline.Conversation) phrase {
	if c.Paused || c.Manual {
		return heldQueue
	}
	return queued
}

func (m *model) listQueue() {
	list := &menu{title: queueTitle, help: queueHint, empty: emptyQueue, follows: []protocol.EventType{protocol.QueueChanged, protocol.ConversationChanged}}
	list.keys = map[string]func(){
		"r": func() { m.changeQueue(protocol.QueueChange{Action: protocol.ResumeQueue}) },
		"m": func() { m.change(protocol.Change{ID: m.thread.id, Manual: new(!m.thread.conversation.Manual)}) },
		"c": func() {
			m.confirm(clearQuestion, func() { m.changeQueue(protocol.QueueChange{Action: protocol.ClearQueue}) })
		},
	}
	list.source = func(_ string, _ bool, show func([]choice)) {
		switch c := m.thread.conversation; {
		case c.Paused:
			list.title = pausedQueueTitle
		case c.Manual:
			list.title = manualQueueTitle
		default:
			list.title = queueTitle
		}
		var choices []choice
		for _, q := range m.thread.queue {
			choices = append(choices, m.queuedChoice(q))
		}
		show(choices)
	}
	m.openMenu(list)
}

func (m *model) queuedChoice(q protocol.Queued) choice {
	act := func(action protocol.QueueAction, by int) func() {
		return func() { m.changeQueue(protocol.QueueChange{Action: action, ID: q.ID, By: by}) }
	}
	save := func(text string) {
		m.changeQueue(protocol.QueueChange{Action: protocol.EditQueued, ID: q.ID, Text: text, At: q.At}, m.listQueue)
	}
	row := choice{id: q.ID, label: q.Text, run: act(protocol.SendNow, 0), keys: map[string]func(){
		"s": act(protocol.Steer, 0), "d": act(protocol.DeleteQueued, 0), "K": act(protocol.MoveQueued, -1), "J": act(protocol.MoveQueued, 1),
		"e": func() {
			if q.Text == terminal.Line(q.Text) {
				m.ask(editQueuedTitle, q.Text, save)
			} else {
				m.editOutside(q.Text, save)
			}
		},
	}}
	var notes []string
	for _, a := range q.Attachments {
		row.label += " +" + a.Name
	}
	if q.At != 0 {
		notes = append(notes, time.UnixMilli(int64(q.At)).Format("2006-01-02 15:04"))
	}
	if q.Missed {
		notes = append(notes, m.say(missedTime))
	}
	if q.Via != "" {
		notes = append(notes, m.say(onItsWay))
	}
	if row.note = strings.Join(notes, " · "); q.Fault != nil {
		row.mark, row.detail = m.theme.Danger.Of("✗ "), m.language.Fault(q.Fault)
	}
	return row
}
