package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"

	"parley/internal/protocol"
)

const usage = "Usage: parley-desktop [--quick | --show new|agents|inbox|settings | --conversation ID | FILE...]"

var screens = []protocol.Screen{protocol.NewScreen, protocol.AgentsScreen, protocol.InboxScreen, protocol.SettingsScreen}

// arguments are what a launch asks for.
type arguments struct {
	quick       bool
	destination protocol.Destination
	files       []string
}

func parseArguments(words []string) (asked arguments, err error) {
	flags := flag.NewFlagSet(programName, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&asked.quick, "quick", false, "")
	flags.StringVar(&asked.destination.Conversation, "conversation", "", "")
	flags.StringVar((*string)(&asked.destination.Screen), "show", "", "")
	err = flags.Parse(words)
	switch screen := asked.destination.Screen; {
	case err != nil:
	case flags.NFlag()+min(flags.NArg(), 1) > 1:
		err = errors.New("give files, or one option at most")
	case flags.NArg() > 0:
		asked.files, asked.destination.Screen = flags.Args(), protocol.NewScreen
	case screen != "" && !slices.Contains(screens, screen):
		err = fmt.Errorf("there is no screen %q", screen)
	}
	return asked, err
}
