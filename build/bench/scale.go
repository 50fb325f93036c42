//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"slices"
)

// A feature is one thing that a person does through one interface.
type feature struct {
	name string
	time func() (reading, error)
}

// A way is an interface. It opens a study, and returns what can be done there and how to leave.
type way struct {
	name string
	open func(*lab, *study) (features []feature, leave func() error, err error)
}

var ways = []way{{"window", inWindow}, {"browser", inBrowser}, {"terminal", inTerminal}, {"command", byCommand}}

// measureScale times every feature at the usual size and at ten times it, and puts the slowest first.
func measureScale(l *lab) (rows []row, _ error) {
	usual, err := l.study(1)
	large, largeErr := l.study(10)
	if err := errors.Join(err, largeErr); err != nil {
		return nil, err
	}
	var failures []error
	for _, w := range ways {
		log.Printf("    through the %s", w.name)
		measured, err := w.measure(l, usual, large)
		rows, failures = append(rows, measured...), append(failures, err)
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.parley.median(), a.parley.median()) })
	return rows, errors.Join(failures...)
}

func (w way) measure(l *lab, usual, large *study) (rows []row, err error) {
	var sides [2][]feature
	for i, s := range []*study{large, usual} {
		features, leave, failed := w.open(l, s)
		if failed != nil {
			return nil, fmt.Errorf("open the %s: %w", w.name, failed)
		}
		defer func() { err = errors.Join(err, leave()) }() //nolint:gocritic // Both stay open, to take turns.
		sides[i] = features
	}
	for i, f := range sides[0] {
		both, failed := interleave(1, 5, f.time, sides[1][i].time)
		if failed != nil {
			err = errors.Join(err, fmt.Errorf("%s: %s: %w", w.name, f.name, failed))
			continue
		}
		rows = append(rows, row{w.name + ": " + f.name, "ms", both[0].of("time"), "at the usual size", both[1].of("time"), times(10)})
	}
	return rows, err
}
