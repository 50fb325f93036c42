package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	authors      = "The Parley authors"
	checksumFile = "SHA256SUMS"
)

// distributable is one package: the name that the task takes, and the file that it writes.
type distributable struct {
	name, file string
	// builtOn is the one system that can build it, for those that link a webview through cgo.
	builtOn string
	write   func(p packer, ctx context.Context, output string) error
}

func distributables() []distributable {
	all := []distributable{
		{"deb", "parley_" + debVersion + "_" + here.arch + ".deb", "linux", packer.deb},
		{"linux", "parley-" + release + "-linux-" + here.arch + ".tar.gz", "linux", packer.linuxTarball},
		{"windows", "parley-" + release + "-windows-amd64.zip", "", packer.windowsZip},
		{"mac", "parley-" + release + "-macos.dmg", "darwin", packer.macImage},
	}
	for _, goos := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, extension := "server-"+strings.Replace(goos, "darwin", "macos", 1)+"-"+arch, ".tar.gz"
			if goos == "windows" {
				extension = ".zip"
			}
			all = append(all, distributable{name, "parley-" + release + "-" + name + extension, "",
				func(p packer, ctx context.Context, output string) error {
					return p.server(ctx, platform{goos, arch}, output)
				}})
		}
	}
	return all
}

// choosePackages returns those named, or else all that can be built on the system.
func choosePackages(goos string, names []string) (chosen []distributable, err error) {
	var known []string
	for _, d := range distributables() {
		possible, named := d.builtOn == "" || d.builtOn == goos, slices.Contains(names, d.name)
		if named && !possible {
			return nil, fmt.Errorf("the package %s links its system's webview; build it on %s", d.name, strings.Replace(d.builtOn, "darwin", "macOS", 1))
		}
		if possible {
			known = append(known, d.name)
		}
		if named || possible && len(names) == 0 {
			chosen = append(chosen, d)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no package %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

func packageTask(ctx context.Context, names []string) error {
	chosen, err := choosePackages(here.os, names)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(chosen, func(d distributable) bool { return d.builtOn != "" }) {
		if err := require(ctx, windowLibraries); err != nil {
			return err
		}
	}
	p, err := newPacker(ctx)
	if err != nil {
		return err
	}
	defer os.RemoveAll(p.scratch)
	for _, d := range chosen {
		announce("Packaging %s", d.file)
		// Moved when it is whole, so that an interrupted run leaves nothing that looks like a package.
		fresh := filepath.Join(p.scratch, d.file)
		if err := d.write(p, ctx, fresh); err != nil {
			return err
		}
		if err := os.Rename(fresh, filepath.Join(binDir, d.file)); err != nil {
			return err
		}
	}
	announce("Parley %s is in %s, with its %s", p.version, binDir, checksumFile)
	return writeChecksums(binDir)
}

func verifyTask(ctx context.Context, _ []string) error {
	return run(withEnv(command(ctx, "go", "test", "-count=1", "-v", "-tags", "packagetest", "./build/packagetest"), "CGO_ENABLED=0"))
}

// writeChecksums covers the packages of earlier runs too, in the form that sha256sum checks.
func writeChecksums(dir string) error {
	var sums strings.Builder
	for _, d := range distributables() {
		content, err := os.ReadFile(filepath.Join(dir, d.file))
		if os.IsNotExist(err) {
			continue
		} else if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), d.file)
	}
	return text(filepath.Join(dir, checksumFile), sums.String()).write()
}

// sourceDate dates every packaged file, so that the same sources give the same bytes.
func sourceDate(ctx context.Context) (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		if !exists(".git") || !onPath("git") {
			return time.Now().UTC().Truncate(time.Second), nil
		}
		epoch, _ = outputOf(command(ctx, "git", "log", "-1", "--no-show-signature", "--format=%ct"))
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(epoch), 10, 64)
	if err != nil {
		return time.Time{}, fmt.Errorf("%q is no date for the packages; set SOURCE_DATE_EPOCH to the seconds since 1970", epoch)
	}
	return time.Unix(seconds, 0).UTC(), nil
}
