package tui

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"mvdan.cc/sh/v3/shell"
)

// editOutside hands a text to the user's editor. If that fails, the text stays as it was.
func (m *model) editOutside(text string, use func(string)) {
	usual := map[bool]string{false: "vi", true: "notepad"}[runtime.GOOS == "windows"]
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), usual)
	command, err := shell.Fields(editor, nil)
	if _, missing := os.Stat(editor); missing == nil || len(command) == 0 {
		command, err = []string{editor}, nil // a path, perhaps with spaces
	}
	file, fileErr := os.CreateTemp("", "parley-*.md")
	if fileErr == nil {
		_, fileErr = file.WriteString(text)
		fileErr = errors.Join(fileErr, file.Close())
	}
	finish := func(err error) tea.Msg {
		var edited []byte
		if file != nil {
			defer func() { _ = os.Remove(file.Name()) }()
		}
		if err == nil {
			edited, err = os.ReadFile(file.Name())
		}
		if err == nil {
			edited, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), edited)
		}
		return step(func() {
			if err != nil {
				m.remark = remark{m.say(editorFailed, editor, err), true}
			} else {
				use(strings.TrimRight(string(edited), "\r\n"))
			}
		})
	}
	if err = cmp.Or(err, fileErr); err != nil {
		m.commands = append(m.commands, func() tea.Msg { return finish(err) })
		return
	}
	m.commands = append(m.commands, tea.ExecProcess(exec.Command(command[0], append(command[1:], file.Name())...), finish))
}

func (m *model) editDraft() {
	m.saveDraft()
	m.editOutside(m.composer.text(), func(text string) {
		m.composer.setText(text)
		m.saveDraft()
	})
}
