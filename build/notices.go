package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

// component is someone else's work inside a program.
type component struct {
	name, version string
	// dirs are searched for its licence files.
	dirs []string
}

// legalFiles returns Parley's licence, and then the notices for what the programs hold.
func legalFiles(ctx context.Context, target platform, programs ...string) ([]file, error) {
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	modules, err := linkedModules(ctx, target, programs)
	if err != nil {
		return nil, err
	}
	notices, err := writeNotices(append(modules, viewPackages(viewDir)...))
	return []file{{"LICENSE.txt", licence, 0o644}, text(noticesName, notices)}, err
}

// linkedModules returns Go itself and every module that gives the programs a package. A package
// may have been copied into its module with a licence of its own, so each folder on the way to it counts.
func linkedModules(ctx context.Context, target platform, programs []string) ([]component, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}|{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}`
	args := []string{"list", "-deps", "-buildvcs=false", "-tags", programTags + "," + windowTags, "-f", format}
	for _, name := range programs {
		args = append(args, "./app/"+name)
	}
	cgo := "CGO_ENABLED=0"
	if target.os != "windows" && slices.Contains(programs, windowName) {
		cgo = "CGO_ENABLED=1"
	}
	listing, err := outputOf(withEnv(target.aim(command(ctx, "go", args...)), cgo))
	if err != nil {
		return nil, err
	}
	modules := map[string]component{}
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimSpace(line), "|")
		name, version, root, dirs := fields[0], fields[1], fields[2], modules[fields[0]].dirs
		for dir := fields[3]; len(dir) >= len(root) && !slices.Contains(dirs, dir); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
		modules[name] = component{name, version, dirs}
	}
	// Some distributions move Go's own licence file, and golang.org/x/sys has the same one.
	components := []component{{"Go", "runtime and standard library", modules["golang.org/x/sys"].dirs}}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		components = append(components, modules[name])
	}
	return components, nil
}

// viewPackages are what the view is bundled from. Of the tools, only these leave code of their own in it.
func viewPackages(dir string) (components []component) {
	tools := []string{"tailwindcss", "vite", "rolldown"}
	lock := readLock(filepath.Join(dir, "package-lock.json"))
	for _, path := range slices.Sorted(maps.Keys(lock)) {
		const marker = "node_modules/"
		at := strings.LastIndex(path, marker)
		if at < 0 {
			continue
		}
		name, locked := path[at+len(marker):], lock[path]
		if isTool := locked.Dev || locked.DevOptional || locked.Optional || strings.HasPrefix(name, "@types/"); !isTool || slices.Contains(tools, name) {
			components = append(components, component{name, locked.Version, []string{filepath.Join(dir, path)}})
		}
	}
	return components
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|third.party.(notice|licen[cs]e))`)

// writeNotices gives each distinct text once, under the names of all that it covers.
func writeNotices(components []component) (string, error) {
	var order []string
	covered := map[string][]string{}
	for _, c := range components {
		terms, err := c.terms()
		if err != nil {
			return "", err
		}
		if covered[terms] == nil {
			order = append(order, terms)
		}
		covered[terms] = append(covered[terms], c.name+" "+c.version)
	}
	var notices strings.Builder
	notices.WriteString("Parley holds the Go modules, npm packages, WebAssembly, fonts and icons below, each under its own terms.\n")
	for _, terms := range order {
		rule := strings.Repeat("=", 80)
		fmt.Fprintf(&notices, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(covered[terms], "\n"), terms)
	}
	return notices.String(), nil
}

func (c component) terms() (string, error) {
	var paths, texts []string
	for _, dir := range slices.Sorted(slices.Values(c.dirs)) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return "", err
		}
		for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !isLicence(e) }) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	more := supplements[c.name]
	if len(paths) == 0 && more.note == "" {
		return "", fmt.Errorf("%s has no licence file; state its terms in build/supplements.go", c.name)
	}
	if more.note != "" {
		texts = append(texts, more.note)
	}
	for _, path := range more.own {
		paths = append(paths, filepath.Join(slices.Min(c.dirs), path))
	}
	for _, name := range more.kept {
		paths = append(paths, filepath.Join("build", "licences", name))
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("read the terms of %s: %w", c.name, err)
		}
		texts = append(texts, strings.Trim(strings.ReplaceAll(string(content), "\r", ""), "\n"))
	}
	return strings.Join(texts, "\n\n"+strings.Repeat("-", 40)+"\n\n"), nil
}

func isLicence(entry fs.DirEntry) bool {
	isCode := slices.Contains([]string{".go", ".js", ".ts", ".json"}, filepath.Ext(entry.Name()))
	return !entry.IsDir() && !isCode && licenceName.MatchString(entry.Name())
}
