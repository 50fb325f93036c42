package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := (file{path, []byte(content), 0o644}).write(); err != nil {
		t.Fatal(err)
	}
}

func TestVersionFollowsTheSourcesButNotTheirTests(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"go.mod", "go.sum", "app/a.go", "build/icon/a.png", "internal/a.go", "frontend/embed.go", "frontend/dist/index.html"} {
		write(t, path, "first")
	}
	last, _ := sourceVersion()
	for path, matters := range map[string]bool{"internal/a.go": true, "frontend/dist/index.html": true, "internal/a_test.go": false} {
		write(t, path, "second")
		version, err := sourceVersion()
		if err != nil || (version != last) != matters {
			t.Errorf("after a change to %s, the version went from %s to %s (%v)", path, last, version, err)
		}
		last = version
	}
}

func TestPackagesAreInstalledOnlyWhenTheLockDiffers(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "package-lock.json"), `{"packages": {"": {}, "a": {"version": "2"}, "mac": {"version": "1", "optional": true}}}`)
	for installed, want := range map[string]bool{
		`{"packages": {"a": {"version": "2"}}}`:                          true,
		`{"packages": {"a": {"version": "1"}}}`:                          false,
		`{"packages": {"a": {"version": "2"}, "mac": {"version": "0"}}}`: false,
		``: false,
	} {
		write(t, filepath.Join(dir, "node_modules", ".package-lock.json"), installed)
		if got := packagesAreCurrent(dir); got != want {
			t.Errorf("with %s installed, current is %v", installed, got)
		}
	}
}

func TestLaunchersQuoteThePath(t *testing.T) {
	const program = `/home/o'neil/100% "$HOME"\parley`
	if got, want := desktopEntry(program), `Exec="/home/o'neil/100%% \\"\\$HOME\\"\\\\parley"`; !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant %s", got, want)
	}
	if got, want := forwardingScript(program), `exec '/home/o'\''neil/100% "$HOME"\parley' "$@"`; !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant %s", got, want)
	}
}
