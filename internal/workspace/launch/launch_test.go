//go:build linux

package launch

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	lab "parley/internal/workspace/workspacetest"
)

const stub = "#!/bin/sh\nprintf '%s|' \"${0##*/}\" \"$PWD\" \"$OPENAI_API_KEY$PARLEY_CHILD\" \"$@\" > \"$HOME/started\"\n"

// One test has all cases, since a process reads the login shell's PATH once.
func TestProgramsGetThePlaceAndNoKeys(t *testing.T) {
	home, folder := lab.Home(t), lab.Folder(t, map[string]string{"-a $(b).sh": "#!/bin/sh", "out": "-> .."})
	lab.Write(t, home, map[string]string{
		".profile": `PATH="$HOME/bin"`, "bin/code": stub, "bin/zed": stub, "bin/xdg-open": stub, "bin/xterm": stub, "bin/gnome-terminal": stub, "my apps/ed": stub,
		"bin/broken": "#!/bin/sh\necho cannot open display >&2; exit 1",
	})
	t.Setenv("PATH", filepath.Join(home, "bin"))
	t.Setenv("TERMINAL", "")
	t.Setenv("PARLEY_CHILD", "")
	t.Setenv("OPENAI_API_KEY", "secret")
	require.NoError(t, syscall.Mkfifo(filepath.Join(home, "started"), 0o600))
	check := func(err error, program, args string) {
		t.Helper()
		require.NoError(t, err)
		started, err := os.ReadFile(filepath.Join(home, "started"))
		require.NoError(t, err)
		assert.Equal(t, program+"|"+folder+"||"+args, string(started))
	}
	file := filepath.Join(folder, "-a $(b).sh")
	check(Editor(folder, "-a $(b).sh", 7, ""), "code", "--goto|"+file+":7|")
	check(Editor(folder, "", 7, "zed --new"), "zed", "--new|"+folder+"|")
	check(Editor(folder, file, 7, filepath.Join(home, "my apps/ed")), "ed", file+"|")
	check(Terminal(folder, nil, ""), "gnome-terminal", "--working-directory="+folder+"|")
	check(Terminal(folder, []string{"agent", "log in"}, "xterm"), "xterm", "-e|agent|log in|")

	assert.ErrorContains(t, Editor(folder, file, 0, "xdg-open"), "might run the file")
	assert.ErrorContains(t, Editor(folder, "out", 0, ""), "outside the workspace")
	assert.ErrorContains(t, Editor(folder, "gone", 0, ""), "no longer there")
	assert.ErrorContains(t, Terminal(folder, nil, "broken"), "broken failed (cannot open display)")
	assert.ErrorContains(t, Editor(folder, file, 0, "absent"), `"absent" was not found`)
}
