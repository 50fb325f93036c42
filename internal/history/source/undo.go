package source

import "sort"

// undoing tells which lines of a log its later lines took back.
type undoing struct {
	// line is the number of the one being learnt.
	line int
	// starts has the first line of each turn that still stands.
	starts []int
	// gone are ranges of lines, in order.
	gone [][2]int
}

func (u *undoing) begin() { u.starts = append(u.starts, u.line) }

// keep takes back all but that many of the first turns.
func (u *undoing) keep(turns int) {
	if turns = max(0, turns); turns >= len(u.starts) {
		return
	}
	from := u.starts[turns]
	for len(u.gone) > 0 && u.gone[len(u.gone)-1][0] >= from {
		u.gone = u.gone[:len(u.gone)-1]
	}
	u.starts, u.gone = u.starts[:turns], append(u.gone, [2]int{from, u.line})
}

// undo takes back that many of the last turns.
func (u *undoing) undo(turns int64) {
	u.keep(len(u.starts) - int(min(max(0, turns), int64(len(u.starts)))))
}

func (u *undoing) standing() func(n int) bool {
	return func(n int) bool {
		at := sort.Search(len(u.gone), func(i int) bool { return u.gone[i][1] >= n })
		return at == len(u.gone) || n < u.gone[at][0]
	}
}
