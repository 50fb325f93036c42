package files

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workspace/confine"
)

const (
	listSchema = `{"type":"object","properties":{` + selectionSchema + `},"additionalProperties":false}`

	selectionSchema = `
"path":{"type":"string","description":"A folder or file in the workspace. Leave it out for all of it."},
"glob":{"type":"string","description":"Only files that match: *.go by name, or src/**/*.ts from path."}`

	maxListed = 500
)

// selection is some of a workspace's files.
type selection struct {
	Path string `json:"path"`
	Glob string `json:"glob"`
}

// files returns paths from the workspace, and the one that the selection starts at.
func (s selection) files(ctx context.Context, w workspace) (paths []string, start string, err error) {
	if start, err = confine.Resolve(w.folder, s.Path); err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(filepath.Join(w.folder, start)); err != nil {
		return nil, "", fmt.Errorf("there is no %s; check the path", start)
	} else if !info.IsDir() {
		return []string{start}, start, nil
	}
	matches, err := compileGlob(s.Glob)
	if err != nil {
		return nil, "", err
	}
	all, err := w.filesIn(ctx, start)
	for _, file := range all {
		if matches(file) {
			paths = append(paths, path.Join(start, file))
		}
	}
	return paths, start, err
}

// filesIn returns paths from a folder. It lists that by itself, without the ignore
// files above it, only if it is ignored or the workspace is too large.
func (w workspace) filesIn(ctx context.Context, folder string) (paths []string, err error) {
	all, err := w.finder.Files(ctx, w.folder)
	if folder == "." {
		return all, err
	}
	for _, file := range all {
		if inner, isInside := strings.CutPrefix(file, folder+"/"); isInside {
			paths = append(paths, inner)
		}
	}
	if paths == nil {
		return w.finder.Files(ctx, filepath.Join(w.folder, folder))
	}
	return paths, nil
}

func compileGlob(glob string) (func(file string) bool, error) {
	if glob == "" {
		return func(string) bool { return true }, nil
	}
	// One pair of braces, as in *.{ts,tsx}, gives alternatives.
	alternatives := []string{glob}
	if before, rest, found := strings.Cut(glob, "{"); found {
		inner, after, _ := strings.Cut(rest, "}")
		alternatives = nil
		for choice := range strings.SplitSeq(inner, ",") {
			alternatives = append(alternatives, before+choice+after)
		}
	}
	var expressions []*regexp.Regexp
	for _, alternative := range alternatives {
		expression, err := pattern.Regexp(strings.TrimPrefix(alternative, "./"), pattern.Filenames|pattern.EntireString|pattern.GlobLeadingDot)
		compiled, compileErr := regexp.Compile(expression)
		if err := cmp.Or(err, compileErr); err != nil {
			return nil, fmt.Errorf("the glob is not valid (%w); use one such as src/**/*.ts", err)
		}
		expressions = append(expressions, compiled)
	}
	return func(file string) bool {
		if !strings.Contains(glob, "/") {
			file = path.Base(file)
		}
		return slices.ContainsFunc(expressions, func(e *regexp.Regexp) bool { return e.MatchString(file) })
	}, nil
}

func (s selection) effect(w workspace, kind timeline.CallKind, subject string) (timeline.Effect, error) {
	relative, err := confine.Resolve(w.folder, s.Path)
	if relative == "." && subject+s.Glob != "" {
		relative = ""
	}
	words := slices.DeleteFunc([]string{subject, relative, s.Glob}, func(word string) bool { return word == "" })
	return timeline.Effect{Kind: kind, Summary: strings.Join(words, " ")}, err
}

type listCall struct{ selection }

func (c listCall) foresee(w workspace) (timeline.Effect, error) {
	return c.effect(w, timeline.Searches, "")
}

func (c listCall) run(ctx context.Context, w workspace) (tool.Result, error) {
	paths, start, err := c.files(ctx, w)
	switch {
	case err != nil:
		return tool.Result{}, err
	case len(paths) == 0:
		return tool.Result{Text: "No files."}, nil
	case len(paths) <= maxListed:
		return tool.Result{Text: strings.Join(paths, "\n")}, nil
	}
	lines := overview(paths, start)
	note := fmt.Sprintf("[%d files are too many to list. Give a folder as path, or a glob.]", len(paths))
	return tool.Result{Text: strings.Join(append(lines[:min(len(lines), maxListed)], note), "\n")}, nil
}

// overview has a line for each folder and then each file directly in start.
func overview(paths []string, start string) []string {
	var folders, files []string
	counts := map[string]int{}
	for _, file := range paths {
		first, _, nested := strings.Cut(strings.TrimPrefix(file, start+"/"), "/")
		if !nested {
			files = append(files, file)
		} else if counts[first]++; counts[first] == 1 {
			folders = append(folders, first)
		}
	}
	for i, folder := range folders {
		folders[i] = fmt.Sprintf("%s/ (%d files)", path.Join(start, folder), counts[folder])
	}
	return append(folders, files...)
}
