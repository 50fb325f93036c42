package main

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"
)

// indexOpeners rewrites the index that file managers fill "Open with" from.
func indexOpeners(ctx context.Context) error {
	if runtime.GOOS != "linux" || !onPath("update-desktop-database") {
		return nil
	}
	return run(command(ctx, "update-desktop-database", "--quiet", filepath.Join(xdg.DataHome, "applications")))
}

// defaultOpeners returns the entry that a double click starts, for each type that Parley opens.
func defaultOpeners(ctx context.Context) map[string]string {
	if runtime.GOOS != "linux" || !onPath("gio") {
		return nil
	}
	defaults := map[string]string{}
	for _, kind := range openedTypes {
		// The first line is "Default application for “TYPE”: ENTRY", if there is one.
		report, _ := outputOf(withEnv(command(ctx, "gio", "mime", kind), "LC_ALL=C"))
		first, _, _ := strings.Cut(report, "\n")
		if _, entry, found := strings.Cut(first, ": "); found {
			defaults[kind] = entry
		}
	}
	return defaults
}

// keepOpeners gives back the defaults that Parley has taken. Where nobody has chosen
// one, an entry in the user's own folder outranks all of the system's.
func keepOpeners(ctx context.Context, before map[string]string) error {
	for kind, entry := range defaultOpeners(ctx) {
		if earlier := before[kind]; entry == openerEntry && earlier != "" && earlier != entry && earlier != launcherEntry {
			if _, err := outputOf(command(ctx, "gio", "mime", kind, earlier)); err != nil {
				return err
			}
		}
	}
	return nil
}
