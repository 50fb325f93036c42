package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"parley/build/icon"
)

// programFiles reads the named programs, which must stay side by side.
func programFiles(from string, target platform, names ...string) (files []file, err error) {
	for _, name := range names {
		name = target.executable(name)
		content, failure := os.ReadFile(filepath.Join(from, name))
		files, err = append(files, file{name, content, 0o755}), errors.Join(err, failure)
	}
	return files, err
}

// under returns the files, moved into a folder.
func under(dir string, files []file) (moved []file) {
	for _, f := range files {
		moved = append(moved, file{filepath.Join(dir, f.path), f.content, f.mode})
	}
	return moved
}

func text(path, content string) file { return file{path, []byte(content), 0o644} }

// linuxShare is what belongs in a data folder such as /usr/share.
func linuxShare(window string) []file {
	return []file{
		{"icons/hicolor/scalable/apps/parley.svg", icon.SVG, 0o644},
		{"icons/hicolor/256x256/apps/parley.png", icon.PNG, 0o644},
		text("applications/"+launcherEntry, desktopEntry(window)),
		text("applications/"+openerEntry, openWithEntry(window)),
	}
}

// macBundle is what Parley.app holds.
func macBundle(programs, legal []file) []file {
	files := append(under("MacOS", programs), under("Resources", legal)...)
	return under("Parley.app/Contents", append(files, text("Info.plist", infoPlist), file{"Resources/parley.icns", icon.ICNS(), 0o644}))
}

// windowsScripts go beside the programs.
func windowsScripts() []file {
	return []file{text(registerName, registerScript()), text(unregisterName, unregisterScript())}
}

func writeAll(files []file) error {
	for _, f := range files {
		if err := f.write(); err != nil {
			return fmt.Errorf("write %s: %w", f.path, err)
		}
	}
	return nil
}
