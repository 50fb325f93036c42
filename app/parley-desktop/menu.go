package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/build/icon"
	"parley/internal/client"
	"parley/internal/notify/desktop"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const (
	// listRows is the most that one of the menu's lists takes up, with its heading.
	listRows                = 10
	titleLength, toolLength = 40, 30
)

// work is what the runtime is busy with.
type work struct {
	conversations []timeline.Conversation
	approvals     []protocol.Pending
}

// currentWork starts no runtime. One that cannot be reached is doing nothing.
func (w *Window) currentWork() (current work) {
	if !client.Running(w.folders) {
		return current
	}
	var err error
	if current.conversations, err = w.services.Conversations.Active(); err == nil {
		current.approvals, _ = w.services.Approvals.List()
	}
	return current
}

// action is what a row of the menu does.
type action int

const (
	// A heading does nothing.
	heading action = iota
	openWindow
	openQuickAsk
	quitParley
)

// row is an entry of the menu. One with no label is hidden.
type row struct {
	label       string
	action      action
	destination protocol.Destination
}

// trayLook is all that the tray shows. Its sections always have the same number of
// rows, so that the menu is built only once.
type trayLook struct {
	icon     []byte
	tooltip  string
	sections [][]row
}

func lookOf(current work, say words) trayLook {
	var waiting, running []row
	about := func(conversation, title string) row {
		label := cmp.Or(desktop.Line(title, titleLength), say.untitled)
		return row{label, openWindow, protocol.Destination{Conversation: conversation}}
	}
	for _, approval := range current.approvals {
		entry := about(approval.Conversation, approval.Title)
		entry.label += " — " + desktop.Line(approval.Call.Label(), toolLength)
		waiting = append(waiting, entry)
	}
	for _, conversation := range current.conversations {
		if conversation.Status == timeline.Running {
			running = append(running, about(conversation.ID, conversation.Title))
		}
	}
	opens := func(label string, screen protocol.Screen) row {
		return row{label, openWindow, protocol.Destination{Screen: screen}}
	}
	look := trayLook{icon: icon.TrayIdle, tooltip: "Parley", sections: [][]row{
		slices.Concat(
			[]row{opens(say.newConversation, protocol.NewScreen), {label: say.quickAsk, action: openQuickAsk}},
			list(say.waiting, waiting, opens(say.more, protocol.InboxScreen)),
			list(say.running, running, opens(say.more, "")),
		),
		{opens(say.open, ""), opens(say.agents, protocol.AgentsScreen), opens(say.settings, protocol.SettingsScreen)},
		{{label: say.quit, action: quitParley}},
	}}
	if len(waiting) > 0 {
		look.icon, look.tooltip = icon.TrayWaiting, "Parley — "+say.waiting
	} else if len(running) > 0 {
		look.icon, look.tooltip = icon.TrayWorking, "Parley — "+say.running
	}
	return look
}

// list returns listRows rows. If the entries do not fit, the last is more, with the count of the rest in its label.
func list(title string, entries []row, more row) []row {
	rows := make([]row, listRows)
	if len(entries) > 0 {
		rows[0].label = title
	}
	if shown := copy(rows[1:], entries); shown < len(entries) {
		more.label = fmt.Sprintf(more.label, len(entries)-shown+1)
		rows[listRows-1] = more
	}
	return rows
}

// literal keeps a system's menus from reading a character of the label as the mark of a mnemonic.
func literal(system, label string) string {
	switch system {
	case "darwin":
		return label
	case "windows":
		return strings.ReplaceAll(label, "&", "&&")
	default:
		return strings.ReplaceAll(label, "_", "__")
	}
}
