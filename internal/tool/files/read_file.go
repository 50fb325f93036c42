package files

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workspace/confine"
)

const (
	pathSchema = `"path":{"type":"string","minLength":1,"description":"The file, relative to the workspace."}`
	readSchema = `{"type":"object","properties":{` + pathSchema + `,
"start_line":{"type":"integer","minimum":1,"description":"The first line to read. Lines count from 1."},
"end_line":{"type":"integer","minimum":1,"description":"The last line to read."}
},"required":["path"],"additionalProperties":false}`

	// maxRead and one more line stay within what a model is given of a result.
	maxRead     = 48 << 10
	maxReadLine = 10 << 10
)

type readCall struct {
	Path  string `json:"path"`
	Start int    `json:"start_line"`
	End   int    `json:"end_line"`
}

func (c readCall) foresee(w workspace) (timeline.Effect, error) {
	relative, err := confine.Resolve(w.folder, c.Path)
	if c.End > 0 {
		relative += fmt.Sprintf(":%d-%d", cmp.Or(c.Start, 1), c.End)
	} else if c.Start > 0 {
		relative += fmt.Sprintf(":%d-", c.Start)
	}
	return timeline.Effect{Kind: timeline.Reads, Summary: relative}, err
}

func (c readCall) run(ctx context.Context, w workspace) (tool.Result, error) {
	content, err := confine.Read(w.folder, c.Path)
	if err != nil {
		return tool.Result{}, err
	}
	switch kind := http.DetectContentType(content); kind {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return tool.Result{Text: "The picture " + c.Path, Files: []tool.File{{Name: filepath.Base(c.Path), MIME: kind, Data: content}}}, nil
	}
	text, _, isText := decode(content)
	switch {
	case !isText:
		return tool.Result{}, fmt.Errorf("%s is neither text nor a picture; use a command that can read it", c.Path)
	case tool.Around(ctx).Exact:
		lines := slices.Collect(strings.Lines(text))
		last := min(cmp.Or(c.End, len(lines)), len(lines))
		return tool.Result{Text: strings.Join(lines[min(max(c.Start, 1)-1, last):last], "")}, nil
	case text == "":
		return tool.Result{Text: "The file is empty."}, nil
	}
	return c.excerpt(text)
}

func (c readCall) excerpt(text string) (tool.Result, error) {
	total := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	first, last := max(c.Start, 1), cmp.Or(c.End, total)
	if first > min(last, total) {
		return tool.Result{}, fmt.Errorf("no line is in that range; the file has lines 1 to %d", total)
	}
	var shown strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > last {
			break
		} else if shown.Len() > maxRead {
			fmt.Fprintf(&shown, "[The file has %d lines. Read on with start_line %d.]", total, number)
			break
		} else if number >= first {
			fmt.Fprintf(&shown, "%d\t%s\n", number, fitted(strings.TrimRight(line, "\r\n"), maxReadLine))
		}
	}
	return tool.Result{Text: shown.String()}, nil
}
