package desktop

import (
	"os"
	"testing"

	"parley/internal/paths"
)

func TestLineIsShortAndPlain(t *testing.T) {
	for text, want := range map[string]string{
		"  a\r\n\tb ":            "a b",
		"a\x00\u202eb\uffff\xff": "ab\ufffd",
		"一二三四五\n":                "一二三四五",
		"一二三四五六":                 "一二三四五…",
		"four more":              "four…",
	} {
		if got := Line(text, 5); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestChosenLanguageWinsOverTheSystem(t *testing.T) {
	defer func(own func() []string) { systemLanguages = own }(systemLanguages)
	for _, c := range []struct {
		preferences, system string
		want                Language
	}{
		{`{"language":"en"}`, "zh-TW", English},
		{"\uFEFF{\"language\":\"zh-TW\"}\r\n", "en-GB", Chinese},
		{`{"language":"system"}`, "zh-Hant-HK", Chinese},
		{`{"language":`, "zh", Chinese},
		{`{}`, "zha", English},
	} {
		folders := paths.Paths{Config: t.TempDir()}
		if err := os.WriteFile(PreferencesFile(folders), []byte(c.preferences), 0o600); err != nil {
			t.Fatal(err)
		}
		systemLanguages = func() []string { return []string{c.system} }
		if got := LanguageOf(folders); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
