package tui

import (
	"cmp"
	"crypto/rand"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// send empties the composer at once. Until the runtime has the message it is the stored draft, and after a refusal it is back.
func (m *model) send(steer bool) {
	c := &m.composer
	if c.sendsNext = c.attaching > 0; c.sendsNext {
		return
	}
	text, to := c.text(), c.target
	message := m.seated(protocol.Send{Text: text, Replaces: c.replaces, Receipt: rand.Text(), Held: c.replaces == ""})
	chips := c.chips
	for _, chip := range chips {
		if chip.State != protocol.ChipRefused {
			message.Attachments = append(message.Attachments, chip.Attachment.ID)
		}
	}
	message.Composer, message.Delegates = to.fresh, m.mentioned()
	if strings.TrimSpace(text) == "" && len(message.Attachments) == 0 || m.link == lost || m.link == quit {
		return
	}
	m.saveDraft()
	c.setText(c.setAside)
	c.stored, c.chips, c.replaces, c.setAside, c.recalled = c.text(), nil, "", "", nil
	m.thread.toEnd(m)
	m.writing.run(m, func() step {
		if message.Conversation = to.id; to.id != "" {
			message.Where = nil
		}
		sent, err := m.deliver(message)
		if err != nil {
			return func() { m.refused(to, message, err) }
		}
		to.id = sent.Conversation.ID
		for _, chip := range chips {
			if chip.State == protocol.ChipRefused {
				_ = m.Client.Attachments.Remove(protocol.ID{ID: chip.Attachment.ID}) // or it shows once more
			}
		}
		if steer && sent.Turn.Status == timeline.Queued {
			err = m.Client.Queue.Change(protocol.QueueChange{Conversation: to.id, ID: sent.Turn.ID, Action: protocol.Steer})
		}
		return func() {
			if err != nil && !fault.Is(err, fault.NotQueued) {
				m.fail(err)
			}
			if c.target == to && m.thread.id == "" {
				m.thread = newThread(sent.Conversation.ID)
				m.thread.conversation = sent.Conversation
				m.load()
			}
			if c.target == to && m.seat.agent == message.Agent {
				m.seat.agent = "" // the conversation's own, from now on
			}
		}
	})
}

// deliver asks what became of a message whose answer was lost with the connection.
func (m *model) deliver(message protocol.Send) (protocol.Sent, error) {
	sent, err := m.Client.Conversations.Send(message)
	for unsure := err; fault.Is(unsure, fault.Disconnected); {
		time.Sleep(shortestRetry)
		if sent.Conversation.ID, unsure = m.Client.Conversations.Settle(protocol.ID{ID: message.Receipt}); sent.Conversation.ID != "" {
			return sent, nil
		}
		err = fault.New(fault.Rejected, "%s", m.say(notSent))
	}
	return sent, err
}

func (m *model) refused(to *target, message protocol.Send, err error) {
	if m.remark = (remark{m.language.Fault(fault.From(err)), true}); fault.Is(err, fault.Rejected) {
		m.remark.text = err.Error()
	}
	if c := &m.composer; c.target == to {
		c.setText(joined(message.Text, c.text()))
		m.saveDraft()
		m.loadChips()
		return
	}
	m.doIn(&m.writing, func() error {
		draft, err := m.Client.Conversations.Draft(protocol.ID{ID: to.composer()})
		if err != nil || strings.HasPrefix(draft, message.Text) {
			return err
		}
		return m.Client.Conversations.SaveDraft(protocol.Draft{Conversation: to.composer(), Text: joined(message.Text, draft)})
	})
}

// steer takes what is typed into the running turn, or else the first queued message.
func (m *model) steer() {
	if !m.composer.empty() {
		m.send(true)
	} else if len(m.thread.queue) > 0 {
		m.changeQueue(protocol.QueueChange{Action: protocol.Steer, ID: m.thread.queue[0].ID})
	} else {
		m.tell(nothingToSteer)
	}
}

func (m *model) stop() {
	id := protocol.ID{ID: m.thread.id}
	m.do(func() error { return m.Client.Conversations.Stop(id) })
}

// retry answers the last message again. A task's turns stay as they are, so it is asked to go on.
func (m *model) retry() {
	last := m.thread.lastTurn()
	again := protocol.Regenerate{Conversation: m.thread.id, Turn: last.ID, Model: m.seat.model, Depth: m.preferences.Depth}
	onward := m.seated(protocol.Send{Conversation: m.thread.id, Text: m.say(goOn)})
	m.thread.toEnd(m)
	fetch(m, func() (protocol.Sent, error) {
		if last.Budget != nil {
			return m.Client.Conversations.Send(onward)
		}
		return m.Client.Conversations.Regenerate(again)
	}, func(protocol.Sent) {})
}

// editLast puts the last message in the composer. Sending it makes another version of its turn.
func (m *model) editLast() {
	last, c := m.thread.lastTurn(), &m.composer
	which := protocol.Version{Conversation: m.thread.id, Position: last.Position, Version: last.Version}
	to := c.target
	fetch(m, func() (timeline.Page, error) { return m.Client.Conversations.Version(which) }, func(page timeline.Page) {
		if c.target == to && c.replaces == "" && len(page.Items) > 0 {
			m.saveDraft()
			c.setAside, c.replaces, m.thread.picked = c.text(), last.ID, nil
			c.setText(page.Items[0].Text)
			c.unedited = c.text()
		}
	})
}

// chooseVersion steps through the versions of the last turn.
func (m *model) chooseVersion(by int) {
	last := m.thread.lastTurn()
	if which := (protocol.Version{Conversation: m.thread.id, Position: last.Position, Version: last.Version + by}); which.Version >= 1 && which.Version <= last.Versions {
		m.do(func() error { return m.Client.Conversations.Choose(which) })
	}
}

// fork copies the conversation up to the marked row's turn, or all of it.
func (m *model) fork() {
	asked := protocol.Fork{Conversation: m.thread.id, Position: cmp.Or(m.thread.picked, &timeline.Cursor{}).Position}
	fetch(m, func() (timeline.Conversation, error) { return m.Client.Conversations.Fork(asked) }, func(fork timeline.Conversation) {
		m.open(fork.ID)
		m.tell(forked)
	})
}
