package source

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

var codex = history.Source{ID: "codex", Name: "Codex", Scan: scanCodex}

const uuidLength = 36

// codexStore has the path of each rollout by its own id, which ends its name.
type codexStore map[string]string

func scanCodex(ctx context.Context, home history.Home, report func(history.Found)) error {
	root := home.Path("CODEX_HOME", ".codex")
	var patterns []string
	// A file that is being packed is there in both forms, and the plain one counts.
	for _, name := range []string{"rollout-*.jsonl", "rollout-*.jsonl.zst"} {
		patterns = append(patterns, "sessions/*/*/*/"+name, "sessions/"+name, "archived_sessions/"+name)
	}
	all, unlisted := glob(root, append(patterns, "sessions/rollout-*.json")...)
	store, titles := codexStore{}, map[string]string{}
	var paths []string
	for _, path := range all {
		if id := rolloutID(path); store[id] == "" || stem(store[id]) != stem(path) {
			store[id], paths = path, append(paths, path)
		}
	}
	_ = eachRecord(ctx, filepath.Join(root, "session_index.jsonl"), func(entry gjson.Result) {
		titles[entry.Get("id").Str] = titleOf(entry.Get("thread_name").Str)
	})
	return cmp.Or(scanWith(ctx, paths, func(found history.Found) {
		found.Title = cmp.Or(titles[found.ID], found.Title)
		report(found)
	}, store.read), unlisted)
}

func rolloutID(path string) string {
	name := stem(path)
	return name[max(0, len(name)-uuidLength):]
}

func (s codexStore) read(ctx context.Context, found *history.Found, into *history.Transcript) error {
	found.ID = rolloutID(found.Path)
	r := &codexRead{into: into, found: found}
	if strings.HasSuffix(found.Path, ".json") {
		return r.document(found.Path)
	}
	meta, written, err := codexMeta(ctx, found.Path)
	if err != nil {
		return err
	}
	// Reviews, approvals and memories run as threads of their own, on prompts that Codex wrote.
	agent := meta.Get("source.subagent")
	if agent.Exists() && !agent.Get("thread_spawn").Exists() || meta.Get("source.internal").Exists() {
		return nil
	}
	found.ID, found.Folder = cmp.Or(meta.Get("id").Str, found.ID), meta.Get("cwd").Str
	found.StartedAt, found.UpdatedAt = history.TimeOf(meta.Get("timestamp")), history.TimeOf(written)
	if found.Parent = cmp.Or(agent.Get("thread_spawn.parent_thread_id").Str, meta.Get("parent_thread_id").Str); found.Parent != "" {
		r.start = meta.Get("subagent_history_start_ordinal").Int()
		r.copies = r.start == 0 && meta.Get("forked_from_id").Str != ""
		found.Title = cmp.Or(meta.Get("agent_path").Str, agent.Get("thread_spawn.agent_path").Str)
	}
	return s.lineage(ctx, r, found.Path, meta, math.MaxInt64, map[string]bool{})
}

// lineage reads a rollout up to an ordinal, after the part of an earlier one that a fork or a revert builds on.
func (s codexStore) lineage(ctx context.Context, r *codexRead, path string, meta gjson.Result, end int64, seen map[string]bool) error {
	seen[path] = true
	if base := s[meta.Get("history_base.thread_id").Str]; base != "" && !seen[base] {
		earlier, _, err := codexMeta(ctx, base)
		if err == nil && (r.found.Parent == "" || earlier.Get("id").Str == r.found.ID) {
			err = s.lineage(ctx, r, base, earlier, min(end, meta.Get("history_base.end_ordinal_exclusive").Int()), seen)
		}
		if err != nil {
			return err
		}
	}
	return r.rollout(ctx, path, end)
}

// codexMeta returns a rollout's own heading, and when it was written. A later one is a copy of its parent's.
func codexMeta(ctx context.Context, path string) (meta, written gjson.Result, err error) {
	err = eachLine(ctx, path, func(line []byte) bool {
		record := recordOf(line)
		switch record.Get("type").Str {
		case "session_meta":
			meta, written = record.Get("payload"), record.Get("timestamp")
		case "":
			meta = record
		}
		return !record.Exists()
	})
	return meta, written, err
}
