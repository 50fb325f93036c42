package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
	"github.com/stretchr/testify/assert"
	must "github.com/stretchr/testify/require"
)

// scratchUser returns an installation for a user, and a system, of the test's own.
func scratchUser(t *testing.T) installation {
	t.Cleanup(xdg.Reload)
	for _, name := range []string{"HOME", "XDG_BIN_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DATA_DIRS", "XDG_CONFIG_DIRS"} {
		t.Setenv(name, t.TempDir())
	}
	xdg.Reload()
	return planInstallation("linux", []file{{commandName, []byte("a"), 0o755}, {windowName, []byte("b"), 0o755}})
}

func TestUninstallRemovesOnlyWhatInstallWrote(t *testing.T) {
	plan := scratchUser(t)
	others := []string{filepath.Join(xdg.DataHome, "parley", "parley.db"), filepath.Join(xdg.BinHome, "other")}
	for _, path := range others {
		write(t, path, "mine")
	}
	must.NoError(t, plan.install(t.Context()))
	assert.Contains(t, read(t, xdg.DataHome, "applications", launcherEntry), "Exec="+filepath.Join(xdg.BinHome, windowName)+" %F\n")

	for _, want := range []int{len(plan.files), 0} {
		removed, err := plan.remove(t.Context())
		must.NoError(t, err)
		assert.Equal(t, want, removed)
	}
	assert.NoFileExists(t, filepath.Join(xdg.BinHome, commandName))
	for _, path := range others {
		assert.Equal(t, "mine", read(t, path))
	}
}

func TestInstallTakesNoDefault(t *testing.T) {
	if !onPath("gio") {
		t.Skip("there is no gio to ask")
	}
	plan := scratchUser(t)
	system := filepath.Join(os.Getenv("XDG_DATA_DIRS"), "applications")
	write(t, filepath.Join(system, "files.desktop"), "[Desktop Entry]\nType=Application\nName=Files\nExec=true %F\n")
	write(t, filepath.Join(system, "mimeinfo.cache"), "[MIME Cache]\ninode/directory=files.desktop;\n")
	if !onPath("update-desktop-database") {
		plan.files = append(plan.files, text(filepath.Join(xdg.DataHome, "applications", "mimeinfo.cache"),
			"[MIME Cache]\ninode/directory="+openerEntry+";\n"))
	}
	must.NoError(t, plan.install(t.Context()))

	assert.Equal(t, "files.desktop", defaultOpeners(t.Context())["inode/directory"])
	offered, err := outputOf(command(t.Context(), "gio", "mime", "inode/directory"))
	must.NoError(t, err)
	assert.Contains(t, offered, openerEntry)
}
