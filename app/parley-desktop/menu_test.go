package main

import (
	"bytes"
	"slices"
	"testing"

	"parley/build/icon"
	"parley/internal/notify/desktop"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestMenuKeepsItsShapeHoweverMuchWorkThereIs(t *testing.T) {
	say := wording[desktop.English]
	approval := protocol.Pending{Conversation: "asking", Title: "Mail\nBob"}
	approval.Call.Tool = "send_email"
	running := slices.Repeat([]timeline.Conversation{{ID: "busy", Status: timeline.Running}}, 30)
	idle, busy := lookOf(work{}, say), lookOf(work{running, []protocol.Pending{approval}}, say)

	rows := slices.Concat(busy.sections...)
	if len(rows) != len(slices.Concat(idle.sections...)) {
		t.Error("the number of rows changed")
	}
	for _, want := range []row{
		{"Mail Bob — send_email", openWindow, protocol.Destination{Conversation: "asking"}},
		{"Untitled", openWindow, protocol.Destination{Conversation: "busy"}},
		{label: "22 more…", action: openWindow},
	} {
		if !slices.Contains(rows, want) {
			t.Errorf("%+v is not among %+v", want, rows)
		}
	}
	if !bytes.Equal(idle.icon, icon.TrayIdle) || !bytes.Equal(busy.icon, icon.TrayWaiting) {
		t.Error("an icon is wrong")
	}
}

func TestLabelsHaveNoMnemonics(t *testing.T) {
	for system, want := range map[string]string{"linux": "R&D__x", "windows": "R&&D_x", "darwin": "R&D_x"} {
		if got := literal(system, "R&D_x"); got != want {
			t.Errorf("%s: got %q", system, got)
		}
	}
}
