package main

import (
	"archive/zip"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	must "github.com/stretchr/testify/require"
)

func TestPackagesAreChosenByNameAndSystem(t *testing.T) {
	names := func(goos string, asked ...string) (names []string) {
		chosen, err := choosePackages(goos, asked)
		must.NoError(t, err)
		for _, d := range chosen {
			names = append(names, d.name)
		}
		return names
	}
	assert.Subset(t, names("linux"), []string{"deb", "linux", "windows", "server-macos-arm64", "server-windows-amd64", "server-linux-arm64"})
	assert.NotContains(t, names("linux"), "mac")
	assert.Contains(t, names("darwin"), "mac")
	assert.Equal(t, []string{"windows"}, names("linux", "windows"))

	_, err := choosePackages("linux", []string{"mac"})
	assert.ErrorContains(t, err, "build it on macOS")
	_, err = choosePackages("linux", []string{"deb", "rpm"})
	assert.ErrorContains(t, err, `there is no package "rpm"; choose from deb, linux`)
}

func TestArchivesDependOnlyOnTheirFiles(t *testing.T) {
	program, licence, date := file{"bin/parley", []byte("code"), 0o755}, text("LICENSE", "terms"), time.Unix(1e9, 0).UTC()
	first, second := t.TempDir(), t.TempDir()
	for _, name := range []string{"p-1.zip", "p-1.tar.gz"} {
		must.NoError(t, writeArchive(filepath.Join(first, name), date, []file{program, licence}))
		must.NoError(t, writeArchive(filepath.Join(second, name), date, []file{licence, program}))
		assert.Equal(t, read(t, first, name), read(t, second, name))
	}
	archive, err := zip.OpenReader(filepath.Join(first, "p-1.zip"))
	must.NoError(t, err)
	defer archive.Close()
	info, err := fs.Stat(archive, "p-1/bin/parley")
	must.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o755), info.Mode())
	assert.True(t, info.ModTime().Equal(date))
}

func TestChecksumsCoverOnlyPackages(t *testing.T) {
	dir, name := t.TempDir(), distributables()[0].file
	write(t, filepath.Join(dir, name), "abc")
	write(t, filepath.Join(dir, "parley"), "a program")
	must.NoError(t, writeChecksums(dir))
	assert.Equal(t, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  "+name+"\n", read(t, dir, checksumFile))
}

func TestMacBundleHoldsWhatItsPlistNames(t *testing.T) {
	dir := t.TempDir()
	must.NoError(t, writeAll(under(dir, macBundle([]file{text(commandName, "a"), text(windowName, "b")}, []file{text(noticesName, "c")}))))
	contents := filepath.Join(dir, "Parley.app", "Contents")
	var plist struct {
		Dict struct {
			Elements []string `xml:",any"`
		} `xml:"dict"`
	}
	must.NoError(t, xml.Unmarshal([]byte(read(t, contents, "Info.plist")), &plist))
	values := map[string]string{}
	for i := 0; i < len(plist.Dict.Elements); i += 2 {
		values[plist.Dict.Elements[i]] = plist.Dict.Elements[i+1]
	}
	assert.Equal(t, release, values["CFBundleShortVersionString"])
	assert.Equal(t, "b", read(t, contents, "MacOS", values["CFBundleExecutable"]))
	assert.Equal(t, "icns", read(t, contents, "Resources", values["CFBundleIconFile"]+".icns")[:4])
	assert.Equal(t, "c", read(t, contents, "Resources", noticesName))
}

func TestNoticesCoverTheViewButNotItsTools(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "package-lock.json"), `{"packages": {"": {}, "node_modules/a": {"version": "1"},
		"node_modules/a/node_modules/@b/c": {"version": "2"}, "node_modules/linter": {"version": "3", "dev": true}}}`)
	write(t, filepath.Join(dir, "node_modules/a/LICENSE.md"), "Same terms\r\n")
	write(t, filepath.Join(dir, "node_modules/a/node_modules/@b/c/license.js"), "code")
	_, err := writeNotices(viewPackages(dir))
	assert.ErrorContains(t, err, "@b/c has no licence file")

	write(t, filepath.Join(dir, "node_modules/a/node_modules/@b/c/COPYING"), "Same terms")
	notices, err := writeNotices(viewPackages(dir))
	must.NoError(t, err)
	assert.Regexp(t, "=\na 1\n@b/c 2\n=+\n\nSame terms\n$", notices)
	assert.NotContains(t, notices, "linter")
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must.NoError(t, err)
	return string(content)
}
