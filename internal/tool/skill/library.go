// Package skill finds skills, which are folders with a SKILL.md, and gives them
// to a model. It only reads, and never outside a skill's own folder.
package skill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"parley/internal/tool"
)

const (
	maxNameLength        = 64
	maxDescriptionLength = 1024
)

// Library is the folders in which skills are found. It reads them afresh each time.
type Library struct {
	// Own is Parley's folder, which need not exist.
	Own string
	// More returns the folders that the user added. It may be nil.
	More func() []string
}

// List returns the skills, and a sentence for each thing that could not be
// read. Own comes first, and the first of a name wins. Neither result is nil.
func (l Library) List() (skills []tool.Skill, problems []string) {
	skills, problems = []tool.Skill{}, []string{}
	places := []string{l.Own}
	if l.More != nil {
		places = append(places, l.More()...)
	}
	taken := map[string]bool{}
	for _, place := range places {
		folders, err := skillFolders(place)
		if err != nil && (place != l.Own || !errors.Is(err, fs.ErrNotExist)) {
			problems = append(problems, fmt.Sprintf("%s: %v. Restore the folder, or remove it in Settings → Skills.", place, withoutPath(err)))
		}
		for _, folder := range folders {
			found, err := describe(folder)
			if err != nil {
				problems = append(problems, fmt.Sprintf("%s: %v.", folder, err))
			} else if !taken[found.Name] {
				taken[found.Name] = true
				skills = append(skills, found)
			}
		}
	}
	return skills, problems
}

// skillFolders returns place if it is a skill, and otherwise the skills in it.
func skillFolders(place string) ([]string, error) {
	if place == "" {
		return nil, nil
	}
	if manifestName(place) != "" {
		return []string{place}, nil
	}
	entries, err := os.ReadDir(place)
	var folders []string
	for _, entry := range entries {
		if folder := filepath.Join(place, entry.Name()); !isHidden(entry.Name()) && manifestName(folder) != "" {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// manifestName returns how a folder spells SKILL.md, or "" if it has none.
func manifestName(folder string) string {
	for _, name := range []string{"SKILL.md", "skill.md", "Skill.md", "SKILL.MD"} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return name
		}
	}
	return ""
}

func describe(folder string) (tool.Skill, error) {
	found, err := readManifest(folder)
	if err != nil {
		return tool.Skill{}, err
	}
	name := cmp.Or(cleanName(found.name), cleanName(filepath.Base(folder)))
	if name == "" {
		return tool.Skill{}, errors.New("the skill has no name; add one to its SKILL.md")
	}
	firstLine, _, _ := strings.Cut(found.body, "\n")
	description := cmp.Or(found.description, strings.TrimLeft(firstLine, "# "))
	return tool.Skill{Name: name, Description: clip(strings.Join(strings.Fields(description), " "), maxDescriptionLength), Folder: folder}, nil
}

func cleanName(name string) string {
	return clip(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !isNameRune(r) }), "-"), maxNameLength)
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-'
}

func clip(text string, characters int) string {
	for offset := range text {
		if characters--; characters < 0 {
			return text[:offset]
		}
	}
	return text
}
