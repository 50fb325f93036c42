package workflow

import (
	"errors"
	"strconv"
	"sync/atomic"

	"parley/internal/engine"
	"parley/internal/timeline"
)

// The values of a step's item: its number in the run, and its line in the file.
const (
	stepValue = "step"
	lineValue = "line"
)

// journal is a run's steps as they are stored.
type journal struct {
	sink engine.Sink
	// recorded are those from before this walk, by number.
	recorded map[string]timeline.Item
	taken    int
	seq      atomic.Int64
	// held are finished, and are committed before anything more is done.
	held []timeline.Item
}

func openJournal(sink engine.Sink, items []timeline.Item) *journal {
	j := &journal{sink: sink, recorded: map[string]timeline.Item{}}
	for _, item := range items {
		if j.seq.Store(int64(item.Seq)); item.Values[stepValue] != "" {
			j.recorded[item.Values[stepValue]] = item
		}
	}
	return j
}

func (j *journal) nextSeq() int { return int(j.seq.Add(1)) }

// next returns the item of the next step: the recorded one, or else a new one.
func (j *journal) next(line int) (_ timeline.Item, recorded bool) {
	j.taken++
	number := strconv.Itoa(j.taken)
	if item, recorded := j.recorded[number]; recorded {
		return item, true
	}
	return timeline.Item{Kind: timeline.Tool, Seq: j.nextSeq(), Values: map[string]string{stepValue: number, lineValue: strconv.Itoa(line)}}, false
}

func (j *journal) hold(item timeline.Item) { j.held = append(j.held, item) }

// commit saves what is held, and more. If a Stop refuses those, what is held waits for the next commit.
func (j *journal) commit(more ...timeline.Item) error {
	if len(j.held)+len(more) == 0 {
		return nil
	}
	err := j.sink.Commit(append(j.held[:len(j.held):len(j.held)], more...)...)
	if err == nil {
		j.held = nil
	}
	return err
}

var errUnrecorded = errors.New("its outcome was not recorded")
