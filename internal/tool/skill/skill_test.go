package skill

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"parley/internal/fault"
	"parley/internal/tool"
)

func write(t *testing.T, folder string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func link(t *testing.T, target, name string) {
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symbolic links:", err)
	}
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	const clean = "---\nname: pdf\ndescription: \"Use when: 中文\"\n---\nBody\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, content := range []string{
		clean, wide, "\uFEFF" + clean, "\n" + clean, strings.ReplaceAll(clean, "\n", " \r\n"), strings.ReplaceAll(clean, `"`, ""),
		"---\nmetadata:\n  name: other\ntags: [broken\nName: 'pdf'\ndescription: >-\n  Use when:\n  中文\n---\nBody",
		"---\nname：pdf\ndescription:Use when:\n\t中文\n---\nBody",
	} {
		folder := write(t, t.TempDir(), map[string]string{"SKILL.md": content})
		library := Library{Own: folder}
		skills, problems := library.List()
		if !slices.Equal(skills, []tool.Skill{{Name: "pdf", Description: "Use when: 中文", Folder: folder}}) {
			t.Errorf("%q: %+v %v", content, skills, problems)
		}
		if got, _ := library.Expand("$pdf"); got != "$pdf\n\n<skill name=\"pdf\">\nBody\n</skill>" {
			t.Errorf("%q: %q", content, got)
		}
	}
}

func TestListKeepsTheFirstOfAName(t *testing.T) {
	own := write(t, t.TempDir(), map[string]string{"my notes/SKILL.md": "# Take notes", "old/SKILL.md": "\xa4\xa4", "empty/SKILL.md": "", "other/README.md": ""})
	more := write(t, t.TempDir(), map[string]string{"my-notes/SKILL.md": "Second"})
	link(t, write(t, t.TempDir(), map[string]string{"SKILL.md": "Linked"}), filepath.Join(more, "linked"))
	skills, problems := Library{Own: own, More: func() []string { return []string{more, filepath.Join(more, "gone")} }}.List()
	if len(skills) != 2 || skills[0].Name != "my-notes" || skills[0].Description != "Take notes" || skills[1].Name != "linked" || len(problems) != 3 {
		t.Errorf("%+v %q", skills, problems)
	}
	if skills, problems := (Library{Own: filepath.Join(own, "none")}).List(); skills == nil || len(problems) > 0 {
		t.Errorf("no own folder: %v %q", skills, problems)
	}
}

func TestLoadSkillStaysInItsFolder(t *testing.T) {
	own := write(t, t.TempDir(), map[string]string{
		"a/SKILL.md": "Do A", "a/ref/more.md": "More", "a/.env": "KEY=1", "a/big": strings.Repeat("x", maxFileBytes+1), "b/SKILL.md": "Do B",
	})
	link(t, filepath.Join("..", "b"), filepath.Join(own, "a", "out"))
	load, exists := Library{Own: own}.Tool([]string{"a", "gone"})
	if !exists || !strings.HasSuffix(load.Description, "\n- a: Do A") {
		t.Fatalf("%v %q", exists, load.Description)
	}
	for _, c := range []struct{ name, file, want string }{
		{"a", "", "Do A\n\nThe skill's other files:\n- big\n- ref/more.md"}, {"a", `.\ref\more.md`, "More"},
		{"b", "", ""}, {"a", "../b/SKILL.md", ""}, {"a", "out/SKILL.md", ""}, {"a", filepath.Join(own, "b", "SKILL.md"), ""},
		{"a", ".env", ""}, {"a", "big", ""}, {"a", "ref", ""},
	} {
		raw, _ := json.Marshal(map[string]string{"name": c.name, "file": c.file})
		if result, err := load.Run(t.Context(), raw); result.Text != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: %.80q, %v", c, result.Text, err)
		}
	}
}

func TestExpandFindsMentions(t *testing.T) {
	library := Library{Own: write(t, t.TempDir(), map[string]string{"pdf/SKILL.md": "x", "pdf-form/SKILL.md": "x", "翻譯/SKILL.md": "x", "3d/SKILL.md": "x"})}
	for message, want := range map[string]string{
		"use $pdf, then $pdf": "pdf", "請用$pdf幫我": "pdf", "$pdf-form $3d": "pdf-form 3d", "幫我$翻譯這段": "翻譯",
		"/pdf this": "pdf", "/pdf/file.txt is where": "",
		"a ` b $pdf": "pdf", "```\nx\n```\n$pdf": "pdf", "$pdfs $HOME a$pdf \\$pdf": "", "`$pdf` `` ` $pdf ``": "",
		"```sh\n\n$pdf": "", "~~~\n$pdf\n~~~": "", "see\n\n    $pdf": "",
	} {
		if got, used := library.Expand(message); strings.Join(used, " ") != want || (got == message) != (want == "") {
			t.Errorf("%q: used %v", message, used)
		}
	}
	library.More = func() []string { t.Error("folders were read"); return nil }
	library.Expand("NT$300, $300元, $ 5 and `$pdf`")
}

func TestFolders(t *testing.T) {
	home := write(t, t.TempDir(), map[string]string{".claude/skills/x": "", ".codex/skills/x": ""})
	added, err := CleanFolder(` "~/.claude/skills/" `, home)
	if got := Suggested(home, []string{added}); err != nil || !slices.Equal(got, []string{filepath.Join(home, ".codex", "skills")}) {
		t.Errorf("%v, %v", got, err)
	}
	for _, bad := range []string{"", "skills", "~other", "~/gone", "~/.codex/skills/x"} {
		if _, err := CleanFolder(bad, home); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add("---\nname: a\ndescription: |\n  b: c\n---\nbody")
	f.Fuzz(func(t *testing.T, text string) {
		if found := parseManifest(text); len(found.body) > len(text) || strings.ContainsAny(cleanName(found.name), "\"<> \n") {
			t.Errorf("%+v", found)
		}
	})
}

func FuzzMentions(f *testing.F) {
	f.Add("用$a `$b`\n```\n$c\n```")
	f.Fuzz(func(t *testing.T, message string) {
		for _, word := range mentions(message) {
			if !strings.Contains(message, "$"+word) {
				t.Errorf("%q is not in the message", word)
			}
		}
	})
}
