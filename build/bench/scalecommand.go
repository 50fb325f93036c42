//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func byCommand(_ *lab, s *study) ([]feature, func() error, error) {
	command := func(name string, args ...string) feature { return feature{name, s.timeCommand(s.program, args...)} }
	var sheet strings.Builder
	for range usualRows * s.size {
		fmt.Fprintf(&sheet, "%d,%s,%.2f\n", s.Uint32(), s.english[s.latin.Uint64()], s.Float64())
	}
	pasted := s.markdown(usualPasteBytes * s.size)
	return []feature{
		command("list", "list"),
		command("list agents", "agent", "list"),
		command("list approvals", "approvals"),
		command("usage", "usage"),
		command("doctor", "doctor"),
		command("search", "search", rareWord),
		command("show the long conversation", "show", longConversation),
		command("export it as Markdown", "export", longConversation, "--format", "md"),
		command("export it as HTML", "export", longConversation, "--format", "html"),
		command("export it as JSON", "export", longConversation, "--format", "json"),
		{"save its share page", s.timeWriting("share", longConversation, "-o")},
		{"back up", s.timeWriting("backup")},
		command("ask in a new conversation", "ask", askForLine),
		command("ask in the long one", "ask", "--in", longConversation, askForLine),
		command("ask for a long reply", "ask", askForEssay),
		command("ask a coding agent, with checkpoints", "ask", "--in", s.changed, "Hello"),
		{"ask with piped text", func() (reading, error) {
			ask := s.Command(s.program, "ask", askForLine)
			ask.Stdin = strings.NewReader(pasted)
			return timed(ask.Run)()
		}},
		{"ask with a sheet attached", func() (reading, error) {
			path := filepath.Join(s.Home, "sheet.csv")
			if err := writeFile(path, fmt.Sprintf("%d,name,share\n%s", s.Uint32(), &sheet)); err != nil {
				return nil, err
			}
			return s.timeCommand(s.program, "ask", "--attach", path, askForLine)()
		}},
		command("fork the long conversation", "fork", longConversation),
		{"import new sessions", s.timeImport},
	}, func() error { return nil }, nil
}

// timeWriting times a command whose last argument is a file to write.
func (s *study) timeWriting(args ...string) func() (reading, error) {
	path := filepath.Join(s.Home, "written")
	return func() (reading, error) {
		measured, err := s.timeCommand(s.program, append(args, path)...)()
		return measured, errors.Join(err, os.Remove(path))
	}
}

func (s *study) timeImport() (reading, error) {
	const folder, turns = "/home/person/code", 6
	w := claudeWriter{prose: s.prose, now: time.Now().Add(-time.Hour)}
	for range usualSessions * s.size {
		w.file(claudeFile{dir: filepath.Join(s.Home, ".claude", "projects", "code"), folder: folder, session: w.uuid()}, turns)
	}
	if w.err != nil {
		return nil, w.err
	}
	return s.timeCommand(s.program, "import")()
}
