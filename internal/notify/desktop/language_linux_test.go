package desktop

import (
	"strings"
	"testing"
)

func TestLanguagesFollowTheEnvironment(t *testing.T) {
	for _, c := range []struct{ language, all, messages, lang, want string }{
		{"", "", "", "zh_TW.UTF-8", "zh-TW"},
		{"", "", "zh_HK.UTF-8", "en_US.UTF-8", "zh-HK"},
		{"", "de_DE@euro", "zh_HK", "en_US", "de-DE"},
		{"zh_TW:zh", "", "", "en_GB.UTF-8", "zh-TW,zh,en-GB"},
		{"", "", "", "C.UTF-8", ""},
	} {
		t.Setenv("LANGUAGE", c.language)
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", c.messages)
		t.Setenv("LANG", c.lang)
		if got := strings.Join(PreferredLanguages(), ","); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
