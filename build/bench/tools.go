//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
)

const (
	toolTurns   = 20
	askForTools = "Look up the next notes."
	toolAgent   = "Librarian"
	toolServer  = "notes"
)

func measureTools(l *lab) ([]row, error) {
	model := &toolModel{}
	l.modelURL = l.serve(model) + "/v1"
	parley, err := l.parleyApp(false)
	openCode, openCodeErr := l.openCodeApp()
	if err := errors.Join(err, openCodeErr); err != nil {
		return nil, err
	}
	if err := errors.Join(l.addServers(parley, toolServer), openCode.addServer(toolServer), openCode.startServer(), openCode.awaitServer()); err != nil {
		return nil, err
	}
	// New conversations, since in a long one only OpenCode sends earlier turns' results again.
	both, err := interleave(3, toolTurns,
		func() (reading, error) { return meanRound(model, l.parleyConversation(parley)) },
		func() (reading, error) { return meanRound(model, openCode.toolTurn) })
	if err != nil {
		return nil, err
	}
	ends, err := interleave(0, 9, func() (reading, error) { return growth(model, l.parleyConversation(parley)) })
	if err != nil {
		return nil, err
	}
	return []row{
		{"own time per tool round", "ms", both[0].of("time"), "OpenCode's server", both[1].of("time"), oneIn(4)},
		{"the last 20 of a conversation's 200 rounds", "ms", ends[0].of("last"), "its first 20", ends[0].of("first"), times(1.2)},
	}, nil
}

func meanRound(model *toolModel, takeTurn func() error) (reading, error) {
	rounds, err := model.timeTurn(takeTurn)
	return reading{"time": mean(rounds)}, err
}

func growth(model *toolModel, takeTurn func() error) (reading, error) {
	var all []float64
	for range toolTurns {
		rounds, err := model.timeTurn(takeTurn)
		if err != nil {
			return nil, err
		}
		all = append(all, rounds...)
	}
	tenth := len(all) / 10
	return reading{"first": mean(all[:tenth]), "last": mean(all[len(all)-tenth:])}, nil
}

func mean(values []float64) (average float64) {
	for _, value := range values {
		average += value / float64(len(values))
	}
	return average
}

// parleyConversation returns a function that takes the next turn of one new conversation.
func (l *lab) parleyConversation(parley *app) func() error {
	where := []string{"--agent", toolAgent}
	return func() error {
		output, err := parley.Output(l.parleyCommand(), append([]string{"ask", "--json", askForTools}, where...)...)
		if err != nil {
			return err
		}
		var answer struct{ Conversation, Text string }
		if err := json.Unmarshal([]byte(output), &answer); err != nil {
			return fmt.Errorf("%w: %.300q", err, output)
		}
		where = []string{"--in", answer.Conversation}
		return checkAnswer(answer.Text, askForLine)
	}
}

func (o *openCode) toolTurn() error {
	answer, err := o.ask(askForTools)
	return errors.Join(err, checkAnswer(answer, askForLine))
}
