package skill

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFieldBytes keeps the YAML parser's work small.
const maxFieldBytes = 16 << 10

// manifest is a SKILL.md.
type manifest struct {
	name, description, body string
}

func readManifest(folder string) (manifest, error) {
	name := cmp.Or(manifestName(folder), "SKILL.md")
	content, err := readFile(folder, name, maxManifestBytes)
	if err != nil {
		return manifest{}, err
	}
	text, ok := asText(content)
	if !ok {
		return manifest{}, fmt.Errorf("%s is not Unicode text; save it as UTF-8", name)
	}
	found := parseManifest(text)
	if found.instructions() == "" {
		return manifest{}, fmt.Errorf("%s has no instructions; write them below its front matter", name)
	}
	return found, nil
}

func parseManifest(text string) manifest {
	text = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) != "---" {
		return manifest{body: text}
	}
	for end := 1; end < len(lines); end++ {
		if line := strings.TrimRight(lines[end], " \t"); line == "---" || line == "..." {
			return manifest{
				name:        field(lines[1:end], "name"),
				description: field(lines[1:end], "description"),
				body:        strings.TrimSpace(strings.Join(lines[end+1:], "\n")),
			}
		}
	}
	return manifest{body: text}
}

// field reads one top-level value by itself, so that a mistake elsewhere in the
// front matter costs nothing. One that is not YAML is taken as it was written.
func field(lines []string, key string) string {
	margin := -1
	for i, line := range lines {
		if trimmed := strings.TrimSpace(line); margin < 0 && trimmed != "" && trimmed[0] != '#' {
			margin = indent(line)
		}
		colon := strings.IndexAny(line, ":：")
		if colon < 0 || indent(line) > margin || !strings.EqualFold(strings.Trim(line[:colon], " \t\"'"), key) {
			continue
		}
		end := i + 1
		for end < len(lines) && (indent(lines[end]) > margin || strings.TrimSpace(lines[end]) == "") {
			end++
		}
		first := strings.TrimLeft(line[colon:], ":： \t")
		written := strings.Join(append([]string{first}, lines[i+1:end]...), "\n")
		var parsed struct{ Value string }
		if len(written) <= maxFieldBytes && yaml.Unmarshal([]byte("value: "+written), &parsed) == nil {
			return strings.TrimSpace(parsed.Value)
		}
		return strings.TrimSpace(written)
	}
	return ""
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
