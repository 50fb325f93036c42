//go:build linux

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/windowtest"
)

// queries are six of each sort, in both languages.
func queries() map[string][]string {
	p := newProse(searchSeed)
	first := func(rank int) string { return string([]rune(p.chinese[rank])[0]) }
	return map[string][]string{
		"rare":          {p.english[90_000], p.english[50_000], p.english[20_000], p.chinese[45_000], p.chinese[30_000], p.chinese[15_000]},
		"common":        {"the", "function", p.english[100], "快取", "可以", p.chinese[100]},
		"absent":        {"xylophone", "functionz", "conreinz", "快使", "的的可使", "龘龘"},
		"one-character": {"c", "w", "的", first(40), first(5000), string(rune(0x4E01 + 5*3400))},
	}
}

func measureSearch(l *lab) (rows []row, err error) {
	parley, err := l.parleyWith(varied)
	if err != nil {
		return nil, err
	}
	lines, err := varied.writeLines(parley.WorkDir())
	if err != nil {
		return nil, err
	}
	c := client.New(client.Options{Paths: parley.Paths(), Program: l.parleyCommand()})
	defer c.Close()
	if _, err := parley.Output(l.parleyCommand(), "search", "start"); err != nil {
		return nil, err
	}
	var ours, commands, theirs [5][]float64
	for _, sort := range []string{"rare", "common", "absent", "one-character"} {
		var asked, scanned figure
		for _, text := range queries()[sort] {
			all, err := interleave(0, len(ours), timed(func() error {
				page, err := c.Search.Query(protocol.Query{Text: text})
				if err == nil && (page.Partial || len(page.Hits) == 0 != (sort == "absent")) {
					err = fmt.Errorf("%d hits for the %s query %q", len(page.Hits), sort, text)
				}
				return err
			}), parley.timeCommand(l.parleyCommand(), "search", "--limit", "30", text), timed(func() error {
				_, err := parley.Output("rg", "--count", "--ignore-case", "--fixed-strings", text, lines)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
					return nil
				}
				return err
			}))
			if err != nil {
				return nil, err
			}
			for i := range ours {
				ours[i], commands[i], theirs[i] = append(ours[i], all[0][i]["time"]), append(commands[i], all[1][i]["time"]), append(theirs[i], all[2][i]["time"])
			}
			asked, scanned = append(asked, all[0].of("time").median()), append(scanned, all[2].of("time").median())
		}
		slices.Sort(asked)
		slices.Sort(scanned)
		rows = append(rows, row{sort + " queries in 1,000,000 messages", "ms", asked, "ripgrep", scanned, target{}})
	}
	rows = append(rows,
		row{"the 95th percentile of them all", "ms", p95s(ours[:]), "ripgrep", p95s(theirs[:]), oneIn(10)},
		row{"the same through `parley search`", "ms", p95s(commands[:]), "ripgrep", p95s(theirs[:]), target{}})
	slow, err := interleave(0, 3, timed(func() error {
		_, err := c.Search.Query(protocol.Query{Text: `"the the the the the the the the"`})
		return err
	}), timed(func() error {
		_, err := c.Search.Find(protocol.Find{Conversation: longConversation, Text: "cache"})
		return err
	}))
	if err != nil {
		return rows, err
	}
	keys, err := l.typeInPalette(parley)
	if err != nil {
		return rows, err
	}
	return append(rows,
		row{what: "a key in the palette to its painted results, 95th percentile", unit: "ms", parley: keys, target: atMost(50, "ms")},
		row{what: "an absent phrase of the commonest word", unit: "ms", parley: slow[0].of("time")},
		row{what: "finding in a conversation of 100,000 items", unit: "ms", parley: slow[1].of("time")}), nil
}

func timed(work func() error) func() (reading, error) {
	return func() (reading, error) {
		started := time.Now()
		err := work()
		return reading{"time": milliseconds(time.Since(started))}, err
	}
}

// p95s has the 95th percentile of each run.
func p95s(runs [][]float64) (f figure) {
	for _, run := range runs {
		slices.Sort(run)
		f = append(f, run[(len(run)*95+99)/100-1])
	}
	slices.Sort(f)
	return f
}

// watchResults times each key from its event to the end of the frame that has the results for it.
const watchResults = `void (window.times = [], addEventListener("keydown", ({key}) => {
	const pressed = performance.now(), text = document.querySelector("[cmdk-input]").value + key;
	const look = () => document.querySelector("[data-palette]")?.dataset.palette === text
		? setTimeout(() => times.push(performance.now() - pressed)) : requestAnimationFrame(look);
	if (key.length === 1) requestAnimationFrame(look);
}, true))`

func (l *lab) typeInPalette(parley *app) (figure, error) {
	desktop, err := l.desktop()
	if err != nil {
		return nil, err
	}
	window, err := parley.open(desktop)
	if err == nil {
		err = errors.Join(window.Await(windowtest.Element("[data-conversation]")), window.Click("[data-composer]", windowtest.LeftButton),
			desktop.Press("ctrl+k"), window.Await(windowtest.Element("[cmdk-item]")), window.Eval(watchResults, nil))
	}
	runs := make([][]float64, 3)
	for i := range runs {
		// Real keys write no Chinese.
		for _, sort := range queries() {
			for _, text := range sort[:2] {
				for _, key := range text {
					if err == nil {
						err = errors.Join(window.Eval("void (times.length = 0)", nil), desktop.Type(string(key)))
						time.Sleep(150 * time.Millisecond)
						var took float64
						err = errors.Join(err, window.Await("times.length"), window.Eval("times[0]", &took))
						runs[i] = append(runs[i], took)
					}
				}
				err = errors.Join(err, desktop.Press("Escape"))
				time.Sleep(150 * time.Millisecond)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return p95s(runs), nil
}
