package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/diff"
)

const writeSchema = `{"type":"object","properties":{` + pathSchema + `,
"content":{"type":"string","description":"The file's whole text."}
},"required":["path","content"],"additionalProperties":false}`

// changing keeps two edits that run side by side from undoing each other.
var changing sync.Mutex

type writeCall struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

func (c writeCall) foresee(w workspace) (timeline.Effect, error) {
	return w.foreseeChange(c.Path, c.rewrite)
}

func (c writeCall) run(_ context.Context, w workspace) (tool.Result, error) {
	return w.change(c.Path, c.rewrite)
}

func (c writeCall) rewrite(old *string) (string, error) {
	if old == nil {
		return c.Content, nil
	}
	return endLike(*old, strings.TrimPrefix(c.Content, string(utf8Mark))), nil
}

// rewrite returns a file's new text from its old one, which is nil if there is no such file.
type rewrite func(old *string) (string, error)

func (w workspace) prepare(path string, rewrite rewrite) (change timeline.Diff, content []byte, err error) {
	relative, err := confine.Resolve(w.folder, path)
	if err != nil {
		return change, nil, err
	}
	content, err = confine.Read(w.folder, relative)
	text, encode, isText := decode(content)
	old := &text
	switch {
	case errors.Is(err, fs.ErrNotExist):
		old = nil
	case err != nil:
		return change, nil, err
	case !isText:
		return change, nil, fmt.Errorf("%s is not a text file; to replace it, delete it with a command first", relative)
	}
	fresh, err := rewrite(old)
	if err != nil {
		return change, nil, err
	} else if diff.Binary(fresh) {
		return change, nil, errors.New("the text has a zero byte, so the user could not be shown it; write an escape instead")
	}
	return diff.Of(relative, old, &fresh), encode(fresh), nil
}

func (w workspace) foreseeChange(path string, rewrite rewrite) (timeline.Effect, error) {
	change, _, err := w.prepare(path, rewrite)
	return timeline.Effect{
		Kind: timeline.Edits, Summary: change.Path, Folder: w.folder, Diffs: []timeline.Diff{change},
		// A .git may itself be a link, and the workspace may be within one.
		Guarded: confine.Guarded(path) || confine.Guarded(filepath.Join(w.folder, change.Path)),
	}, err
}

func (w workspace) change(path string, rewrite rewrite) (tool.Result, error) {
	changing.Lock()
	defer changing.Unlock()
	change, content, err := w.prepare(path, rewrite)
	if err == nil {
		err = confine.Write(w.folder, change.Path, content)
	}
	if err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: fmt.Sprintf("Wrote %s (+%d -%d lines).", change.Path, change.Added, change.Removed)}, nil
}
