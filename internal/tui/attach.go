package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/tui/draw"
)

func (m *model) loadChips() {
	to := m.composer.target
	fetchIn(m, &m.writing, func() ([]protocol.Chip, error) { return m.Client.Attachments.List(protocol.ID{ID: to.composer()}) }, func(chips []protocol.Chip) {
		if m.composer.target == to {
			m.composer.chips = chips
			m.refreshDialog(protocol.AttachmentsChanged)
		}
	})
}

// attach holds a message that is sent meanwhile until the runtime has the files.
func (m *model) attach(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil {
			m.fail(fault.Named(filepath.Base(path), fault.Missing()))
			return
		} else if info.IsDir() {
			m.fail(fault.Named(filepath.Base(path), fault.IsFolder()))
			return
		}
	}
	to := m.composer.target
	m.composer.attaching++
	m.writing.run(m, func() step {
		_, err := m.Client.Attach(to.composer(), client.FromPaths(paths))
		chips, _ := m.Client.Attachments.List(protocol.ID{ID: to.composer()})
		return func() {
			if err != nil {
				m.fail(err)
			}
			if c := &m.composer; c.target == to {
				if c.chips, c.attaching = chips, c.attaching-1; c.attaching == 0 && c.sendsNext && err == nil {
					m.send(false)
				}
			}
		}
	})
}

// pathOf reads a path as a terminal writes one that is dropped on it, too.
func (m *model) pathOf(typed string) string {
	resolve := func(path string) string {
		if home, _ := os.UserHomeDir(); path == "~" || strings.HasPrefix(path, "~/") {
			return home + path[1:]
		} else if !filepath.IsAbs(path) {
			return m.Folder + string(filepath.Separator) + path
		}
		return path
	}
	unquoted := resolve(strings.ReplaceAll(strings.Trim(strings.TrimSpace(typed), `'"`), `\ `, " "))
	if _, err := os.Stat(resolve(typed)); err == nil {
		return resolve(typed)
	}
	return unquoted
}

// pickFile completes a path a folder at a time.
func (m *model) pickFile(typed string) {
	list := &menu{title: attachTitle, help: attachHint, filter: newField(typed)}
	list.source = func(typed string, _ bool, show func([]choice)) {
		folder, start := filepath.Split(m.pathOf(typed))
		entries, _ := os.ReadDir(folder)
		var choices []choice
		for _, entry := range entries {
			name, path := entry.Name(), filepath.Join(folder, entry.Name())
			if !strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) || start == "" && strings.HasPrefix(name, ".") {
				continue
			}
			row := choice{label: name, run: func() { m.attach(path) }}
			completed := shortPath(path)
			if entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && isFolder(path) {
				row.label, completed = name+"/", completed+"/"
				row.run = func() { m.pickFile(completed) }
			}
			row.keys = map[string]func(){"tab": func() { m.pickFile(completed) }}
			choices = append(choices, row)
		}
		show(choices)
	}
	m.openMenu(list)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (m *model) listChips() {
	var choices []choice
	for _, chip := range m.composer.chips {
		choices = append(choices, choice{label: chip.Attachment.Name, run: func() {
			m.doIn(&m.writing, func() error { return m.Client.Attachments.Remove(protocol.ID{ID: chip.Attachment.ID}) })
		}})
	}
	m.showMenu(detachTitle, choices)
}

func (m *model) chipLines() (lines []draw.Line) {
	var ready draw.Line
	for _, chip := range m.composer.chips {
		switch a := chip.Attachment; {
		case chip.Error != nil:
			lines = append(lines, draw.Wrap(m.width-2, m.theme.Danger.Of("✗ "+a.Name+": "+m.language.Fault(chip.Error)))...)
		case chip.State != protocol.ChipReady:
			ready = append(ready, m.theme.Muted.Of(fmt.Sprintf("+ %s %.0f%%  ", a.Name, chip.Progress*100)))
		default:
			ready = append(append(ready, m.fileLine(a.Name, a.Size)...), draw.Plain.Of("  "))
		}
	}
	return append(lines, draw.Wrap(m.width-2, ready...)...)
}
