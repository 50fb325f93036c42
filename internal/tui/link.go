package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"parley/internal/agent"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
)

type linkState int

const (
	connecting linkState = iota
	connected
	lost
	// quit is lost on purpose. The runtime is then not started again unasked.
	quit
)

const (
	shortestRetry = 300 * time.Millisecond
	longestRetry  = 5 * time.Second
	// framePause lets events gather, so that a fast reply is drawn in frames and keys get their turn.
	framePause = 25 * time.Millisecond
)

// follow brings the runtime's events to the model, through every loss of the connection, until the user has left.
func (m *model) follow(left <-chan struct{}) {
	pause := func(wait time.Duration) bool {
		select {
		case <-left:
			return false
		case <-time.After(wait):
			return true
		}
	}
	for wait := shortestRetry; ; wait = min(wait*2, longestRetry) {
		err := m.Client.Events.Subscribe()
		if err == nil {
			m.post(m.reload)
			wait, err = shortestRetry, m.relay()
		}
		state := lost
		if err == nil {
			state = quit
		}
		m.post(func() {
			if m.link = state; err != nil {
				m.fail(err)
			}
		})
		for waiting := true; waiting; waiting = state == quit && !client.Running(m.Paths) {
			if !pause(wait) {
				return
			}
		}
	}
}

// relay returns nil once the runtime has been told to quit.
func (m *model) relay() error {
	for {
		events, err := m.Client.Events.Next()
		if err != nil {
			return err
		} else if slices.ContainsFunc(events, func(e protocol.Event) bool { return e.Type == protocol.Quit }) {
			m.post(func() { m.link = quit; m.thread.receive(m, events) })
			return nil
		}
		m.post(func() { m.receive(events) })
		time.Sleep(max(framePause, 3*time.Duration(m.drawing.Load())))
	}
}

// restart is for a runtime that was told to quit.
func (m *model) restart() {
	m.link = lost
	m.do(m.Client.Connect)
}

// reload is for a new connection, and for missed events.
func (m *model) reload() {
	if m.link != connected {
		m.remark = remark{}
	}
	m.link = connected
	m.loadRoster()
	m.loadCards()
	m.load()
	if files := m.Files; len(files) > 0 {
		m.Files = nil
		m.attach(files...)
	}
	m.refreshDialog(protocol.Missed)
}

// load reads all that belongs to the open conversation.
func (m *model) load() {
	if m.link == connected {
		m.thread.watch(m)
		m.loadDraft()
		m.loadChips()
		m.loadQueue()
		m.tellFocus()
	}
}

func (m *model) receive(events []protocol.Event) {
	m.thread.receive(m, events)
	seen := map[protocol.EventType]bool{}
	for _, e := range events {
		if e.Conversation == m.thread.id || e.Conversation == m.composer.target.fresh || !slices.Contains(ofOneConversation, e.Type) {
			seen[e.Type] = true
		}
	}
	for kind := range seen {
		switch kind {
		case protocol.Missed:
			m.reload()
		case protocol.AgentsChanged, protocol.ProvidersChanged:
			m.loadRoster()
		case protocol.ApprovalsChanged:
			m.loadCards()
		case protocol.AttachmentsChanged:
			m.loadChips()
		case protocol.QueueChanged:
			m.loadQueue()
		case protocol.ControlsChanged:
			m.loadControls()
		case protocol.Notified:
			m.commands = append(m.commands, tea.Raw("\a"))
		}
		m.refreshDialog(kind)
	}
}

var ofOneConversation = []protocol.EventType{protocol.AttachmentsChanged, protocol.QueueChanged, protocol.ControlsChanged}

func (m *model) loadRoster() {
	fetchIn(m, &m.watching, m.Client.Agents.List, func(roster agent.Roster) {
		m.roster = roster
		m.loadControls()
	})
}

func (m *model) loadCards() {
	fetchIn(m, &m.watching, m.Client.Approvals.List, func(cards []protocol.Pending) {
		m.cards = cards
		m.closeAnsweredCard()
		m.refreshDialog(protocol.ApprovalsChanged)
	})
}

func (m *model) setBlurred(blurred bool) {
	if m.blurred = blurred; m.link == connected {
		m.tellFocus()
		m.thread.markRead(m)
	}
}

// tellFocus spares the conversation in front a notification.
func (m *model) tellFocus() {
	var front protocol.ID
	if !m.blurred {
		front.ID = m.thread.id
	}
	m.doIn(&m.watching, func() error { return m.Client.Events.Focus(front) })
}

// open shows a conversation, or with no id a new one.
func (m *model) open(id string) {
	if old := m.thread; old != nil {
		if m.unsaved() != "" {
			m.tell(notYetSaved)
			return
		}
		if m.putAway(); old.id != "" {
			m.doIn(&m.watching, func() error { return m.Client.Conversations.Unwatch(protocol.ID{ID: old.id}) })
		}
	}
	m.thread, m.dialog = newThread(id), nil
	m.composer.begin(id, m.Folder)
	m.takeSeat()
	m.load()
}

// gone leaves a conversation that is no longer there, and keeps what was typed in it.
func (m *model) gone(why *fault.Error) {
	typed := m.composer.text()
	m.composer.setText("")
	m.composer.stored, m.composer.replaces = "", ""
	m.open("")
	m.composer.setText(typed)
	m.fail(why)
}
