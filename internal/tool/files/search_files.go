package files

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workspace/confine"
)

const (
	searchSchema = `{"type":"object","properties":{
"pattern":{"type":"string","minLength":1,"description":"A regular expression (RE2) that a line must match. Start it with (?i) to ignore case."},` +
		selectionSchema + `},"required":["pattern"],"additionalProperties":false}`

	maxMatches   = 200
	maxMatchLine = 300
)

type searchCall struct {
	selection
	Pattern string `json:"pattern"`
}

func (c searchCall) foresee(w workspace) (timeline.Effect, error) {
	return c.effect(w, timeline.Searches, c.Pattern)
}

func (c searchCall) run(ctx context.Context, w workspace) (tool.Result, error) {
	expression, err := regexp.Compile(c.Pattern)
	if err != nil {
		return tool.Result{}, fmt.Errorf("the pattern is not valid (%w); escape special characters, and use no lookaround", err)
	}
	paths, _, err := c.files(ctx, w)
	if err != nil {
		return tool.Result{}, err
	}
	root, err := os.OpenRoot(w.folder)
	if err != nil {
		return tool.Result{}, err
	}
	defer root.Close()
	var found []string
	for _, path := range paths {
		content, err := confine.ReadIn(root, path, confine.MaxSize)
		if text, _, isText := decode(content); err == nil && isText {
			found = appendMatches(ctx, found, expression, path, text)
		}
		if ctx.Err() != nil {
			return tool.Result{}, ctx.Err()
		} else if len(found) > maxMatches {
			found[maxMatches] = fmt.Sprintf("[There are more than %d matches. Narrow the pattern, path or glob.]", maxMatches)
			break
		}
	}
	if found == nil {
		return tool.Result{Text: "No matches."}, nil
	}
	return tool.Result{Text: strings.Join(found, "\n")}, nil
}

func appendMatches(ctx context.Context, found []string, expression *regexp.Regexp, path, text string) []string {
	if prefix, _ := expression.LiteralPrefix(); !strings.Contains(text, prefix) {
		return found
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(found) > maxMatches || ctx.Err() != nil {
			break
		}
		line = strings.TrimRight(line, "\r\n")
		if match := expression.FindStringIndex(line); match != nil {
			if start := match[0] - maxMatchLine/3; len(line) > maxMatchLine && start > 0 {
				line = "…" + strings.ToValidUTF8(line[start:], "")
			}
			found = append(found, fmt.Sprintf("%s:%d:%s", path, number, fitted(line, maxMatchLine)))
		}
	}
	return found
}
