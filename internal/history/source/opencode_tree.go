package source

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// scanOpenCodeTree finds the sessions that were kept as a file for each message and part, and have not moved to the database.
func scanOpenCodeTree(s *stores, storage string) {
	paths := slices.DeleteFunc(s.glob(storage, "session/*/*.json"), func(path string) bool { return s.seen[stemOf(path)] })
	s.note(scanFiles(s.ctx, paths, s.add, func(found *history.Found) ([]history.Found, error) {
		path := found.Path
		found.Read = func(ctx context.Context, into *history.Transcript) error {
			return readOpenCodeTree(ctx, storage, &history.Found{Path: path}, into)
		}
		return nil, survey(found, func(into *history.Transcript) error { return readOpenCodeTree(s.ctx, storage, found, into) })
	}))
}

func readOpenCodeTree(ctx context.Context, storage string, found *history.Found, into *history.Transcript) error {
	session, err := readJSON(found.Path)
	if err != nil {
		return err
	}
	found.ID, found.Parent, found.Folder = cmp.Or(session.Get("id").Str, stemOf(found.Path)), session.Get("parentID").Str, session.Get("directory").Str
	found.Title = openCodePlaceholder.ReplaceAllString(session.Get("title").Str, "")
	found.StartedAt, found.UpdatedAt = history.TimeOf(session.Get("time.created")), history.TimeOf(session.Get("time.updated"))

	var size, modified int64
	records := func(kind, owner string) (all []gjson.Result) {
		if owner == "" || strings.ContainsAny(owner, `./\`) {
			return nil
		}
		paths, unlisted := glob(filepath.Join(storage, kind, owner), "*.json")
		err = cmp.Or(err, unlisted)
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil {
				size, modified = size+info.Size(), max(modified, info.ModTime().UnixNano())
			}
			if record, err := readJSON(path); err == nil {
				all = append(all, record)
			}
		}
		return all
	}
	messages := records("message", found.ID)
	slices.SortStableFunc(messages, func(a, b gjson.Result) int {
		return cmp.Compare(a.Get("time.created").Int(), b.Get("time.created").Int())
	})
	for _, message := range messages {
		id := message.Get("id").Str
		if ctx.Err() != nil || id != "" && id == session.Get("revert.messageID").Str {
			break
		}
		addOpenCodeMessage(into, history.TimeOf(message.Get("time.created")), message.Get("role").Str, message, records("part", id))
	}
	found.Stamp = fmt.Sprint(size, modified)
	return cmp.Or(ctx.Err(), err)
}
