package files

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"parley/internal/timeline"
	"parley/internal/tool"
)

const editSchema = `{"type":"object","properties":{` + pathSchema + `,
"old_text":{"type":"string","minLength":1,"description":"Text that the file has exactly once, without line numbers."},
"new_text":{"type":"string","description":"What takes its place."}
},"required":["path","old_text","new_text"],"additionalProperties":false}`

type editCall struct {
	Path string `json:"path"`
	Old  string `json:"old_text"`
	New  string `json:"new_text"`
}

func (c editCall) foresee(w workspace) (timeline.Effect, error) {
	return w.foreseeChange(c.Path, c.rewrite)
}

func (c editCall) run(_ context.Context, w workspace) (tool.Result, error) {
	return w.change(c.Path, c.rewrite)
}

func (c editCall) rewrite(file *string) (string, error) {
	switch {
	case file == nil:
		return "", fmt.Errorf("there is no %s; check the path, or make it with %s", c.Path, tool.WriteFile)
	case c.Old == c.New:
		return "", errors.New("old_text and new_text are the same; give the text as it should become")
	case !utf8.ValidString(*file) && utf8.RuneCountInString(c.New) != len(c.New):
		return "", fmt.Errorf("%s is not in UTF-8, so only ASCII can be put in it; convert it with a command first", c.Path)
	}
	// A model sees no carriage returns, and a file may mix both endings.
	for _, old := range []string{withCRLF(c.Old), c.Old} {
		at := strings.Index(*file, old)
		if at < 0 {
			continue
		} else if at != strings.LastIndex(*file, old) {
			return "", fmt.Errorf("old_text is in %s more than once; add the lines around it until it is unique", c.Path)
		}
		model := *file
		if strings.Contains(old, "\n") {
			model = old
		}
		return (*file)[:at] + endLike(model, c.New) + (*file)[at+len(old):], nil
	}
	return "", fmt.Errorf("old_text is not in %s; read the file again and copy the text exactly, with its indentation", c.Path)
}
