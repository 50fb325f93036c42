package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const debVersion = release + "-1"

const debDescription = `desktop app for working with AI agents
Parley talks with chat agents on any model, hosted or local, and with coding
agents. It keeps every conversation in one SQLite file on your machine.
The parley command shares them with scripts, a terminal and browsers.`

// debOverrides tell lintian what is meant.
const debOverrides = `# parley is free of cgo, so that it starts at once and runs on any server.
parley: statically-linked-binary [usr/bin/parley]
# These are inside PDFium, which runs as WebAssembly and can link nothing.
parley: embedded-library * [usr/bin/parley]
`

func (p packer) deb(ctx context.Context, output string) error {
	programs, legal, err := p.programs(ctx, here, bothPrograms...)
	if err != nil {
		return err
	}
	completions, err := p.completions(ctx, "vendor-completions")
	if err != nil {
		return err
	}
	glibc, err := neededGlibc(filepath.Join(p.folder(here), windowName))
	if err != nil {
		return err
	}
	maintainer := fmt.Sprintf("%s <%s>", cmp.Or(os.Getenv("DEBFULLNAME"), authors), cmp.Or(os.Getenv("DEBEMAIL"), "parley@example.invalid"))
	docs, err := debDocs(legal, maintainer, p.date)
	if err != nil {
		return err
	}
	share := slices.Concat(linuxShare("/usr/bin/"+windowName), completions, under("doc/parley", docs),
		[]file{text("lintian/overrides/parley", debOverrides)})
	files, staged := under("/usr", slices.Concat(under("bin", programs), under("share", share))), filepath.Join(p.scratch, "deb")
	var contents []object
	for _, f := range files {
		contents = append(contents, object{"src": filepath.Join(staged, f.path), "dst": f.path, "file_info": object{"mode": f.mode}})
	}
	settings := filepath.Join(p.scratch, "nfpm.json")
	if err := errors.Join(writeAll(under(staged, files)), writeJSON(settings, object{
		"name": "parley", "version": debVersion, "version_schema": "none", "arch": here.arch, "section": "net", "priority": "optional",
		"maintainer": maintainer, "description": debDescription, "mtime": p.date, "contents": contents,
		// Wails reads a request's body with a function that is new in WebKitGTK 2.40.
		"depends": []string{"libc6 (>= " + glibc + ")", "libglib2.0-0", "libgdk-pixbuf-2.0-0", "libgtk-3-0 (>= 3.24)", "libsoup-3.0-0",
			"libjavascriptcoregtk-4.1-0", "libwebkit2gtk-4.1-0 (>= 2.40)", "ca-certificates"},
		"recommends": []string{"git", "xdg-utils", "desktop-file-utils"},
		"suggests":   []string{"fonts-noto-cjk", "chromium"},
	})); err != nil {
		return err
	}
	return nfpm.run(ctx, "package", "--config", settings, "--packager", "deb", "--target", output)
}

// debDocs are the licence, the notices and the changes, under the names that Debian's policy gives them.
func debDocs(legal []file, maintainer string, date time.Time) ([]file, error) {
	changes, err := os.ReadFile("CHANGELOG.md")
	licence, notices := legal[0], legal[1]
	copyright := string(licence.content) + "\nThe programs hold the work of others too, whose terms are in\n/usr/share/doc/parley/" + notices.path + ".\n"
	entry := fmt.Sprintf("parley (%s) stable; urgency=medium\n\n  * Release %s; see changelog.gz.\n\n -- %s  %s\n", debVersion, release, maintainer, date.Format(time.RFC1123Z))
	return []file{text("copyright", copyright), notices, gzipped("changelog.gz", changes), gzipped("changelog.Debian.gz", []byte(entry))}, err
}

func gzipped(path string, content []byte) file {
	// Nothing here can fail: the level is valid, and a buffer takes every write.
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return file{path, compressed.Bytes(), 0o644}
}

// neededGlibc is the newest version among the symbols that a program imports, which depends on where it was built.
func neededGlibc(program string) (string, error) {
	binary, err := elf.Open(program)
	if err != nil {
		return "", err
	}
	defer binary.Close()
	symbols, err := binary.ImportedSymbols()
	var newest int
	for _, symbol := range symbols {
		var minor int
		_, _ = fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor)
		newest = max(newest, minor)
	}
	return fmt.Sprintf("2.%d", newest), err
}
