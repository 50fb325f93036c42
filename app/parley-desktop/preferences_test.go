package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"parley/internal/fault"
)

func preferencesFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "preferences.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPreferencesAreKeptPrivately(t *testing.T) {
	path := filepath.Join(t.TempDir(), "preferences.json")
	saved := loadPreferences(path)
	if err := saved.save(`{"zoom":2}`); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{"", "null", "[]", `{"zoom":`} {
		if err := saved.save(bad); !fault.Is(err, fault.Invalid) {
			t.Errorf("save(%q) = %v, want a refusal", bad, err)
		}
	}
	if got := loadPreferences(path).text(); got != `{"zoom":2}` {
		t.Errorf("read back %q", got)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
}

func TestUnreadablePreferencesAreSetAside(t *testing.T) {
	path := preferencesFile(t, `{"zoom":2,}`)
	if err := loadPreferences(path).save("{}"); err != nil {
		t.Fatal(err)
	}
	if kept, _ := os.ReadFile(path + ".unreadable"); string(kept) != `{"zoom":2,}` {
		t.Errorf("kept %q", kept)
	}
}

func TestChosenThemeWinsOverTheSystem(t *testing.T) {
	for _, c := range []struct {
		content      string
		system, want bool
	}{
		{`{"theme":"dark"}`, false, true},
		{"\uFEFF{\"theme\":\"dark\"}\r\n", false, true},
		{`{"theme":"light"}`, true, false},
		{`{"theme":"system"}`, true, true},
		{`{"theme":[]}`, false, false},
	} {
		if got := loadPreferences(preferencesFile(t, c.content)).dark(func() bool { return c.system }); got != c.want {
			t.Errorf("%q on a system where dark is %v: dark is %v", c.content, c.system, got)
		}
	}
}
