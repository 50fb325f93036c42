package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/internal/fault"
)

func TestSuggestedNamesAreTamed(t *testing.T) {
	for suggested, want := range map[string]string{
		"圖表 1.png":                       "圖表 1.png",
		"../../.bashrc":                  "bashrc",
		`C:\Windows\a:b?.txt`:            "a_b_.txt",
		"photo\u202egnp.exe\x00":         "photognp.exe",
		"..":                             "file",
		strings.Repeat("長", 300) + ".md": strings.Repeat("長", stemLength) + "….md",
	} {
		if got := fileName(suggested); got != want {
			t.Errorf("fileName(%q) = %q, want %q", suggested, got, want)
		}
	}
}

func TestTextIsReadAsPeopleSaveIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.md")
	read := func(content string) (string, error) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return readText(path)
	}
	for _, content := range []string{"a中", "\uFEFFa中", "\xff\xfea\x00\x2d\x4e", "\xfe\xff\x00a\x4e\x2d"} {
		if got, err := read(content); got != "a中" || err != nil {
			t.Errorf("%q reads as %q, %v", content, got, err)
		}
	}
	for _, content := range []string{"", "\xa4\xa4", "PK\x00", strings.Repeat("a", largestText+1)} {
		if _, err := read(content); !fault.Is(err, fault.Invalid) {
			t.Errorf("%.10q: got %v, want a refusal", content, err)
		}
	}
}
