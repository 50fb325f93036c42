package computer

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"parley/internal/tool/computer/screen"
)

type process struct {
	name, started string
	parent        int
	hasTerminal   bool
}

// table is the processes that run, by id.
type table map[int]process

func processes() table {
	all := table{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
		// The name is in brackets, and may hold anything. The fields after it start with the third of proc(5).
		stat := string(content)
		from, to := strings.IndexByte(stat, '('), strings.LastIndexByte(stat, ')')
		if fields := strings.Fields(stat[to+1:]); from >= 0 && len(fields) > 19 {
			parent, _ := strconv.Atoi(fields[1])
			all[id] = process{name: stat[from+1 : to], parent: parent, hasTerminal: fields[4] != "0", started: fields[19]}
		}
	}
	return all
}

func (t table) identify(w screen.Window) window {
	// A program that guards its memory hides its path too, and one that was upgraded has lost its file.
	path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", w.Process))
	program := cmp.Or(strings.TrimSuffix(path, " (deleted)"), t[w.Process].name)
	own := slices.ContainsFunc([]string{w.Class, filepath.Base(program)}, func(name string) bool {
		return strings.EqualFold(name, "parley") || strings.EqualFold(name, "parley-desktop")
	})
	return window{w, identity{w.Process, t[w.Process].started, program, w.Class}, own || titledParley(w.Title) || t.runsParley(w.Process)}
}

// runsParley reports whether a terminal has Parley in it. Any terminal with a multiplexer may show what runs in one.
func (t table) runsParley(terminal int) bool {
	multiplexes := func(id int) bool {
		name := strings.ToLower(t[id].name)
		return strings.HasPrefix(name, "tmux") || name == "screen" || name == "zellij"
	}
	multiplexed, attached := false, false
	for id, p := range t {
		if p.hasTerminal && p.name == "parley" {
			above := t.ancestors(id)
			if slices.Contains(above, terminal) {
				return true
			}
			multiplexed = multiplexed || slices.ContainsFunc(above, multiplexes)
		} else if p.hasTerminal && multiplexes(id) {
			attached = attached || slices.Contains(t.ancestors(id), terminal)
		}
	}
	return multiplexed && attached
}

func (t table) ancestors(id int) (all []int) {
	for id = t[id].parent; id != 0 && !slices.Contains(all, id); id = t[id].parent {
		all = append(all, id)
	}
	return all
}
