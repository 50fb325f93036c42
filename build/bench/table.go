//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// runs are the readings of one trial.
type runs []reading

// figure is one quantity over several runs, in order of size.
type figure []float64

func (r runs) of(name string) (f figure) {
	for _, measured := range r {
		f = append(f, measured[name])
	}
	slices.Sort(f)
	return f
}

func (f figure) median() float64 { return (f[(len(f)-1)/2] + f[len(f)/2]) / 2 }

func (f figure) format(unit string) string {
	digits := 0
	if f.median() < 10 {
		digits = 2
	}
	return fmt.Sprintf("%.*f %s (%.*f–%.*f)", digits, f.median(), unit, digits, f[0], digits, f[len(f)-1])
}

// target judges Parley's median against the baseline's. The zero target is for a row that only informs.
type target struct {
	text string
	met  func(parley, baseline float64) bool
}

func times(factor float64) target {
	return target{fmt.Sprintf("≤ %g×", factor), func(parley, baseline float64) bool { return parley <= baseline*factor }}
}

func oneIn(parts float64) target {
	return target{fmt.Sprintf("≤ 1/%g", parts), times(1 / parts).met}
}

func plus(margin float64, unit string) target {
	return target{fmt.Sprintf("≤ +%g %s", margin, unit), func(parley, baseline float64) bool { return parley <= baseline+margin }}
}

func atMost(limit float64, unit string) target {
	return target{fmt.Sprintf("≤ %g %s", limit, unit), func(parley, _ float64) bool { return parley <= limit }}
}

func atLeast(limit float64, unit string) target {
	return target{fmt.Sprintf("≥ %g %s", limit, unit), func(parley, _ float64) bool { return parley >= limit }}
}

// row has no baseline where its target is a figure of its own.
type row struct {
	what, unit   string
	parley       figure
	baselineName string
	baseline     figure
	target       target
}

func table(rows []row) string {
	var out strings.Builder
	out.WriteString("| measure | Parley: median (range) | baseline | its median (range) | ratio | target | result |\n")
	out.WriteString("|---|---|---|---|---|---|---|\n")
	for _, r := range rows {
		parley, baseline, against, result := r.parley.median(), 0.0, " | | ", ""
		if r.baseline != nil {
			baseline = r.baseline.median()
			against = fmt.Sprintf("%s | %s | %.3g", r.baselineName, r.baseline.format(r.unit), parley/baseline)
		}
		if r.target.met != nil {
			result = "**missed**"
			if r.target.met(parley, baseline) {
				result = "met"
			}
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s | %s |\n", r.what, r.parley.format(r.unit), against, r.target.text, result)
	}
	return out.String()
}
