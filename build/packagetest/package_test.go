//go:build packagetest

package packagetest

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"debug/pe"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
)

// contents are the paths in a package. The first of the programs is the command.
type contents struct {
	programs, others []string
	notices          string
}

func expected(name string) contents {
	const notices = "THIRD-PARTY-NOTICES.txt"
	linux := func(others ...string) contents {
		return contents{[]string{"bin/parley", "bin/parley-desktop"}, append(others,
			"share/applications/parley-desktop.desktop", "share/applications/zz-parley-open.desktop",
			"share/icons/hicolor/scalable/apps/parley.svg", "share/bash-completion/completions/parley"), "share/doc/parley/" + notices}
	}
	switch {
	case strings.Contains(name, "server-windows"):
		return contents{[]string{"parley.exe"}, []string{"LICENSE.txt"}, notices}
	case strings.Contains(name, "server"):
		return contents{[]string{"parley"}, []string{"LICENSE.txt"}, notices}
	case strings.HasSuffix(name, ".zip"):
		return contents{[]string{"parley.exe", "parley-desktop.exe"}, []string{"LICENSE.txt", "register.cmd", "unregister.cmd"}, notices}
	case strings.HasSuffix(name, ".dmg"):
		return contents{[]string{"MacOS/parley", "MacOS/parley-desktop"}, []string{"Resources/LICENSE.txt", "Resources/parley.icns"}, "Resources/" + notices}
	case strings.HasSuffix(name, ".deb"):
		return linux("share/doc/parley/copyright")
	default:
		return linux("share/doc/parley/LICENSE.txt")
	}
}

func TestPackages(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	sums, _ := os.ReadFile(filepath.Join(root, "build", "bin", "SHA256SUMS"))
	require.NotEmpty(t, sums, "there are no packages; run `go run ./build package`")
	for line := range strings.Lines(string(sums)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		t.Run(name, func(t *testing.T) {
			path, want := filepath.Join(root, "build", "bin", name), expected(name)
			require.Equal(t, sum, fmt.Sprintf("%x", sha256.Sum256(read(t, path))))
			dir := unpack(t, path)
			for _, other := range want.others {
				assert.NotEmpty(t, read(t, dir, other), other)
			}
			notices := string(read(t, dir, want.notices))
			for _, inside := range []string{"GNU LESSER GENERAL PUBLIC LICENSE", "libde265", "The PDFium Authors", "Alliance for Open Media", "SIL OPEN FONT", "\nreact "} {
				assert.True(t, strings.Contains(notices, inside), "the notices lack %q", inside)
			}
			for _, program := range want.programs {
				assert.False(t, bytes.Contains(read(t, dir, program), []byte(filepath.ToSlash(root)+"/internal")), "%s names the checkout", program)
				checkProgram(t, filepath.Join(dir, program), name, notices)
			}
			if runsHere(name) {
				converse(t, filepath.Join(dir, want.programs[0]), regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(name))
			}
		})
	}
}

func systemName(goos string) string { return strings.Replace(goos, "darwin", "macos", 1) }

func runsHere(name string) bool {
	return filepath.Ext(name) == ".deb" || filepath.Ext(name) == ".dmg" || strings.Contains(name, systemName(runtime.GOOS)+"-"+runtime.GOARCH)
}

// checkProgram compares the linker's own record with the package's name and its notices.
func checkProgram(t *testing.T, program, name, notices string) {
	info, err := buildinfo.ReadFile(program)
	require.NoError(t, err)
	for _, module := range info.Deps {
		assert.True(t, strings.Contains(notices, "\n"+module.Path+" "+module.Version+"\n"), "the notices lack %s", module.Path)
	}
	built := map[string]string{}
	for _, setting := range info.Settings {
		built[setting.Key] = setting.Value
	}
	assert.Equal(t, "true", built["-trimpath"])
	if filepath.Ext(name) != ".dmg" {
		assert.Contains(t, strings.Replace(name, "_", "linux", 1), systemName(built["GOOS"]))
		assert.Contains(t, name, built["GOARCH"])
	}
	if built["GOOS"] == "windows" {
		checkResources(t, program)
	}
}

func checkResources(t *testing.T, program string) {
	image, err := pe.Open(program)
	require.NoError(t, err)
	defer image.Close()
	section := image.Section(".rsrc")
	require.NotNil(t, section, "%s has no resources", program)
	resources, err := section.Data()
	require.NoError(t, err)
	for what, mark := range map[string]string{"icon": "\x89PNG", "manifest": "permonitorv2", "version": "P\x00a\x00r\x00l\x00e\x00y\x00"} {
		assert.True(t, bytes.Contains(resources, []byte(mark)), "%s has no %s", program, what)
	}
	opensNoConsole := image.OptionalHeader.(*pe.OptionalHeader64).Subsystem == pe.IMAGE_SUBSYSTEM_WINDOWS_GUI
	assert.Equal(t, strings.Contains(filepath.Base(program), "desktop"), opensNoConsole)
}

func converse(t *testing.T, program, release string) {
	model := providertest.New(t, func(e *providertest.Exchange) {
		e.Text("Out of the box")
		e.Finish()
	})
	// Not t.TempDir, whose name is too long for a socket's path.
	home, err := os.MkdirTemp("", "parley-")
	require.NoError(t, err)
	defer os.RemoveAll(home)
	parley := func(args ...string) string {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = home, []string{"PARLEY_LOCAL_SERVERS=none", "PARLEY_FIND_AGENTS=none", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + home + "/none"}
		for _, name := range []string{"HOME", "USERPROFILE", "TEMP", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"} {
			cmd.Env = append(cmd.Env, name+"="+home)
		}
		return output(t, cmd)
	}
	assert.Contains(t, parley("--version"), release+"+")
	defer parley("quit")
	parley("provider", "add", "mock", "--kind", "compatible", "--url", model.URL+"/v1")
	assert.Contains(t, parley("ask", "Are you there?"), "Out of the box")
	assert.Contains(t, parley("list"), "Are you there?")
}
