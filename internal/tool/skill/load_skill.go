package skill

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"parley/internal/tool"
)

//go:embed load_skill.md
var toolDescription string

const toolSchema = `{"type":"object","properties":{
"name":{"type":"string","description":"The skill's name."},
"file":{"type":"string","description":"One of the skill's other files, as it lists them. Leave it out for the instructions."}
},"required":["name"],"additionalProperties":false}`

// Tool returns load_skill for the named skills and no others, and whether any of them exists.
func (l Library) Tool(names []string) (t tool.Tool, exists bool) {
	var skills []tool.Skill
	if len(names) > 0 {
		skills, _ = l.List()
	}
	skills = slices.DeleteFunc(skills, func(s tool.Skill) bool { return !slices.Contains(names, s.Name) })
	lines := []string{strings.TrimSpace(toolDescription)}
	var offered []string
	for _, skill := range skills {
		lines = append(lines, "- "+skill.Name+": "+skill.Description)
		offered = append(offered, skill.Name)
	}
	t.Spec = tool.Spec{Name: tool.LoadSkill, Description: strings.Join(lines, "\n"), Schema: json.RawMessage(toolSchema)}
	t.Run = func(_ context.Context, raw json.RawMessage) (tool.Result, error) {
		var arguments struct{ Name, File string }
		if err := json.Unmarshal(raw, &arguments); err != nil {
			return tool.Result{}, fmt.Errorf("read the arguments: %w", err)
		}
		index := slices.Index(offered, arguments.Name)
		switch {
		case index < 0:
			return tool.Result{}, fmt.Errorf("there is no skill %q; the skills are: %s", arguments.Name, strings.Join(offered, ", "))
		case arguments.File == "":
			return loadInstructions(skills[index].Folder)
		}
		return loadFile(skills[index].Folder, arguments.File)
	}
	return t, len(skills) > 0
}

func loadInstructions(folder string) (tool.Result, error) {
	found, err := readManifest(folder)
	if err != nil {
		return tool.Result{}, err
	}
	text := found.instructions()
	names, complete := otherFiles(folder)
	if len(names) > 0 {
		text += "\n\nThe skill's other files:\n- " + strings.Join(names, "\n- ")
	}
	if !complete {
		text += "\n(There are more files than can be listed.)"
	}
	return tool.Result{Text: text}, nil
}

// instructions is the body, or the description of a skill that has nothing else.
func (m manifest) instructions() string {
	if m.body == "" {
		return m.description
	}
	return m.body
}

func loadFile(folder, name string) (tool.Result, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	// Skills load unasked, and a hidden file such as .env may hold keys.
	if path.IsAbs(name) || slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return tool.Result{}, fmt.Errorf("%q is hidden or outside the skill's folder; ask for a file that the skill lists", name)
	}
	content, err := readFile(folder, name, maxFileBytes)
	if err != nil {
		return tool.Result{}, err
	}
	if text, ok := asText(content); ok {
		return tool.Result{Text: text}, nil
	}
	switch kind := http.DetectContentType(content); kind {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return tool.Result{Text: "The picture " + name, Files: []tool.File{{Name: path.Base(name), MIME: kind, Data: content}}}, nil
	}
	return tool.Result{}, fmt.Errorf("%s is neither Unicode text nor a picture, so it cannot be read", name)
}
