package layout

import "math"

// turnVertical finds upright glyphs that are set one below the other, and makes them run down
// the page. Their lines then follow each other from right to left, as those of turned text do.
func turnVertical(words []Word) {
	const longRun = 6 // Shorter ones on a horizontal page are mostly narrow table cells.
	var runs [][]Word
	stacked, total := 0, 0
	for from, to := 0, 1; from < len(words); from, to = to, to+1 {
		for to < len(words) && isBelow(words[to-1], words[to]) {
			to++
		}
		size := 0
		for _, w := range words[from:to] {
			if Unspaced(firstRune(w.Text)) {
				size += len(w.Text)
			}
		}
		if total += size; size > 0 && words[from].isNarrow() {
			runs = append(runs, words[from:to])
		}
		if to-from > 3 {
			stacked += size
		}
	}
	for _, run := range runs {
		tight := len(run) >= longRun && distance(run[0], run[len(run)-1]) < 1.1*run[0].Size*float64(len(run)-1)
		if 2*stacked > total || tight {
			for i := range run {
				run[i].turnDown()
			}
		}
	}
}

func (w *Word) turnDown() {
	middle, down := w.middle(), Point{w.Along.Y, -w.Along.X}
	w.Start = Point{middle.X - down.X*w.Size/2, middle.Y - down.Y*w.Size/2}
	w.Along, w.Length = down, w.Size
}

func (w Word) middle() Point {
	end := w.End()
	return Point{(w.Start.X + end.X) / 2, (w.Start.Y + end.Y) / 2}
}

func (w Word) isNarrow() bool { return w.Length < 1.4*w.Size }

func distance(a, b Word) float64 { return math.Hypot(a.Start.X-b.Start.X, a.Start.Y-b.Start.Y) }

func isBelow(above, below Word) bool {
	if !above.isNarrow() || !below.isNarrow() || above.Along != below.Along {
		return false
	}
	a, b := above.middle(), below.middle()
	x, y := (b.X-a.X)/above.Size, (b.Y-a.Y)/above.Size
	aside, down := x*above.Along.X+y*above.Along.Y, x*above.Along.Y-y*above.Along.X
	return math.Abs(aside) < 0.6 && down > 0.3 && down < 2.2
}
