package tui

import (
	"maps"
	"slices"
	"strings"

	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/tui/draw"
)

// cardsHere are those of the open conversation, and of all that it has delegated.
func (m *model) cardsHere() []protocol.Pending {
	return slices.DeleteFunc(slices.Clone(m.cards), func(card protocol.Pending) bool {
		return card.Conversation != m.thread.id && !slices.Contains(card.Above, m.thread.id)
	})
}

func cardHeading(card protocol.Pending) phrase {
	if card.Card.Form != nil {
		return formHeading
	}
	return approvalHeading
}

func (m *model) cardGist(card protocol.Pending) string {
	if card.Card.Form != nil {
		return terminal.Line(card.Card.Form.Message)
	}
	var parts []string
	for _, span := range m.callLine(card.Call)[1:] {
		if part := strings.TrimSpace(span.Text); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " · ")
}

// answerCard opens the first card here. No card takes the keys by itself, so typing can never answer one.
func (m *model) answerCard() {
	if cards := m.cardsHere(); len(cards) > 0 {
		m.showCard(cards[0], func() {})
	}
}

func (m *model) listInbox() {
	m.openMenu(&menu{
		title: inboxTitle, help: inboxMenuHint, empty: emptyInbox, follows: []protocol.EventType{protocol.ApprovalsChanged},
		source: func(_ string, _ bool, show func([]choice)) {
			var choices []choice
			for _, card := range m.cards {
				choices = append(choices, choice{
					id: card.ID, mark: m.theme.Warning.Of("! "), label: card.Title, detail: m.cardGist(card), note: when(card.AskedAt),
					run:  func() { m.showCard(card, m.listInbox) },
					keys: map[string]func(){"o": func() { m.open(card.Conversation) }},
				})
			}
			show(choices)
		},
	})
}

// showCard calls back once it has been answered here.
func (m *model) showCard(card protocol.Pending, back func()) {
	answer := func(decision protocol.Decision) {
		m.cards, m.dialog = slices.DeleteFunc(m.cards, func(other protocol.Pending) bool { return other.ID == card.ID }), nil
		back()
		decision.ID = card.ID
		m.watching.run(m, func() step {
			err := m.Client.Approvals.Decide(decision)
			return func() {
				if err != nil {
					m.fail(err)
					m.loadCards()
				}
			}
		})
	}
	if card.Card.Form != nil {
		m.showForm(card, back)
		return
	}
	keys := map[string]func(){
		"y": func() { answer(protocol.Decision{Allow: true}) },
		"n": func() { answer(protocol.Decision{}) },
		"r": func() { m.ask(reasonTitle, "", func(reason string) { answer(protocol.Decision{Reason: reason}) }) },
	}
	offers := [][2]string{{"y", m.say(allow)}, {"n", m.say(deny)}, {"r", m.say(denyWithReason)}}
	if len(card.Card.Scopes) > 0 {
		offers = slices.Insert(offers, 1, [2]string{"a", m.say(allowAlways)})
		keys["a"] = func() {
			var choices []choice
			for _, scope := range card.Card.Scopes {
				choices = append(choices, choice{label: m.language.Tool(scope), run: func() { answer(protocol.Decision{Allow: true, Always: true, Scope: scope}) }})
			}
			m.showMenu(scopeTitle, choices)
		}
	}
	m.dialog = &pager{
		card: card.ID, keys: keys,
		body: func(width int) []draw.Line {
			lines := append(m.cardTitle(card), nil)
			if m.height < 2*leastHeight {
				lines = nil // what is asked comes first
			}
			return slices.Concat(lines, draw.Wrap(width, draw.Bold.Of(m.cardGist(card))), m.callDetails(card.Call, min(width, widest)))
		},
		foot: func(width int) []draw.Line {
			var line draw.Line
			for _, offer := range offers {
				line = append(line, (draw.Reverse + draw.Bold).Of("\u00a0"+offer[0]+"\u00a0"), draw.Plain.Of("\u00a0"+offer[1]+"   "))
			}
			return draw.Wrap(width, line...)
		},
	}
}

func (m *model) cardTitle(card protocol.Pending) []draw.Line {
	who := m.nameOf(m.roster.ToContinue(card.Agent))
	return []draw.Line{{(draw.Reverse + m.theme.Warning).Of(" " + m.say(cardHeading(card)) + " "), m.theme.Muted.Of(" " + who + " · " + card.Title)}}
}

// closeAnsweredCard is for one that another client has answered, or that has expired.
func (m *model) closeAnsweredCard() {
	over := func(id string) bool {
		return id != "" && !slices.ContainsFunc(m.cards, func(card protocol.Pending) bool { return card.ID == id })
	}
	var shown string
	switch open := m.dialog.(type) {
	case *pager:
		shown = open.card
	case *form:
		if shown = open.card.ID; open.sent {
			shown = ""
		}
	}
	if over(shown) {
		m.dialog = nil
		m.tell(cardIsOver)
	}
	maps.DeleteFunc(m.forms, func(id string, _ *form) bool { return over(id) })
}
