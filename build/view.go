package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	viewDir   = "frontend"
	viewDist  = viewDir + "/dist"
	viewStamp = cacheDir + "/view.stamp"
)

func npmRun(ctx context.Context, dir, script string) *exec.Cmd {
	return inDir(dir, command(ctx, "npm", "run", "--silent", script))
}

// installPackages runs `npm ci` in dir unless what is installed there matches the lock file.
func installPackages(ctx context.Context, dir string) error {
	if !onPath("npm") {
		return errors.New("npm is missing. Install Node.js 20.19 or later from https://nodejs.org, then try again")
	}
	if packagesAreCurrent(dir) {
		return nil
	}
	announce("Installing the packages of %s", dir)
	return run(inDir(dir, command(ctx, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")))
}

type lockedPackage struct {
	Version                    string
	Dev, DevOptional, Optional bool
}

// packagesAreCurrent compares the lock file with npm's own record of what it installed.
func packagesAreCurrent(dir string) bool {
	wanted := readLock(filepath.Join(dir, "package-lock.json"))
	installed := readLock(filepath.Join(dir, "node_modules", ".package-lock.json"))
	delete(wanted, "") // the project itself
	for path, want := range wanted {
		have, found := installed[path]
		forAnotherPlatform := !found && want.Optional
		if have.Version != want.Version && !forAnotherPlatform {
			return false
		}
	}
	return len(wanted) > 0
}

func readLock(path string) map[string]lockedPackage {
	var lock struct{ Packages map[string]lockedPackage }
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &lock) != nil {
		return nil
	}
	return lock.Packages
}

// buildView builds frontend/dist unless it is what the present sources produced last time.
func buildView(ctx context.Context) error {
	sources, err := fingerprint(notViewSource, viewDir)
	if err != nil {
		return err
	}
	stamp, _ := os.ReadFile(viewStamp)
	if built, err := fingerprint(nil, viewDist); err == nil && string(stamp) == sources+built {
		return nil
	}
	if err := installPackages(ctx, viewDir); err != nil {
		return err
	}
	announce("Building the view")
	if err := run(inDir(viewDir, command(ctx, "npm", "run", "--silent", "build", "--", "--logLevel", "warn"))); err != nil {
		return err
	}
	built, err := fingerprint(nil, viewDist)
	if err != nil {
		return err
	}
	return file{viewStamp, []byte(sources + built), 0o644}.write()
}

func notViewSource(path string) bool {
	others := []string{"node_modules", "dist", "bench", "e2e", "test-results"}
	return slices.Contains(others, strings.TrimPrefix(path, viewDir+"/")) || strings.Contains(path, ".test.")
}
