package main

import (
	"reflect"
	"strings"
	"testing"

	"parley/internal/protocol"
)

func TestArguments(t *testing.T) {
	for line, want := range map[string]arguments{
		"":                   {},
		"--quick":            {quick: true},
		"--show new":         {destination: protocol.Destination{Screen: protocol.NewScreen}},
		"--show inbox":       {destination: protocol.Destination{Screen: protocol.InboxScreen}},
		"-- -a.pdf b.png":    {files: []string{"-a.pdf", "b.png"}, destination: protocol.Destination{Screen: protocol.NewScreen}},
		"--conversation abc": {destination: protocol.Destination{Conversation: "abc"}},
	} {
		if got, err := parseArguments(strings.Fields(line)); !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%q: got %+v, %v", line, got, err)
		}
	}
	for _, line := range []string{"--show nowhere", "--show", "--loud", "--quick a.pdf", "--quick --show inbox"} {
		if _, err := parseArguments(strings.Fields(line)); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
