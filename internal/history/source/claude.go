package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/history"
)

var claudeCode = history.Source{ID: "claude-code", Name: "Claude Code", Scan: scanClaude}

func scanClaude(ctx context.Context, home history.Home, report func(history.Found)) error {
	roots := []string{home.Path("CLAUDE_CONFIG_DIR", ".claude")}
	if home.Env["CLAUDE_CONFIG_DIR"] == "" {
		roots = append(roots, filepath.Join(home.Path("XDG_CONFIG_HOME", ".config"), "claude"))
	}
	var paths []string
	var unlisted error
	for _, root := range roots {
		some, err := glob(filepath.Join(root, "projects"), "*/*.jsonl", "*/*/subagents/agent-*.jsonl", "*/*/subagents/workflows/*/agent-*.jsonl")
		paths, unlisted = append(paths, some...), errors.Join(unlisted, err)
	}
	return cmp.Or(scanFiles(ctx, paths, report, func(found *history.Found) ([]history.Found, error) { return lookAtClaude(ctx, found) }), unlisted)
}

// claudeScan gathers a Found from the rows of a file.
type claudeScan struct {
	tally
	row               claudeRow
	custom, generated string
	session, folder   string
	// A summary may describe another file, so it counts only if its leaf is among uuids.
	summaries []claudeSummary
	uuids     map[uint64]bool
	threads   []history.Found
}

type claudeSummary struct {
	leaf uint64
	text string
}

func lookAtClaude(ctx context.Context, found *history.Found) ([]history.Found, error) {
	path := found.Path
	name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
	if startsWith(name, "agent-acompact-", "agent-aprompt_suggestion-") {
		return nil, nil
	}
	found.ID, found.Read = name, claudeReader(path, "")
	scan := claudeScan{uuids: map[uint64]bool{}}
	err := eachLine(ctx, path, func(line []byte) bool {
		if !scan.answered || !isClaudeBulk(line) {
			scan.add(line)
		}
		return true
	})
	found.Title, found.Folder = scan.title(), scan.folder
	if strings.HasPrefix(name, "agent-") {
		// Claude Code starts agents with this word to fill its cache.
		if scan.words == "Warmup" {
			return nil, err
		}
		nameClaudeAgent(found, scan.session)
	}
	scan.fill(found)
	for i := range scan.threads {
		thread := &scan.threads[i]
		thread.Read, thread.ID, thread.Parent = claudeReader(path, thread.ID), found.ID+"/"+thread.ID, found.ID
		thread.Path, thread.Stamp, thread.Folder = path, found.Stamp, found.Folder
	}
	return scan.threads, err
}

// nameClaudeAgent ties a sub-agent's file to its parent. Its own name is too short to be unique in old versions.
func nameClaudeAgent(found *history.Found, session string) {
	for dir, depth := filepath.Dir(found.Path), 0; depth < 3; dir, depth = filepath.Dir(dir), depth+1 {
		if filepath.Base(dir) == "subagents" {
			session = filepath.Base(filepath.Dir(dir))
			break
		}
	}
	meta, _ := readJSON(strings.TrimSuffix(found.Path, ".jsonl") + ".meta.json")
	found.ID, found.Parent = session+"/"+found.ID, session
	if parent := meta.Get("parentAgentId").Str; parent != "" {
		found.Parent = session + "/agent-" + parent
	}
	found.Call, found.Title = meta.Get("toolUseId").Str, cmp.Or(meta.Get("description").Str, found.Title)
}

// isClaudeBulk tells by its start a row that a scan has no use for. The quotes of these marks cannot be within a string.
func isClaudeBulk(line []byte) bool {
	head := line[:min(len(line), 512)]
	_, block, found := bytes.Cut(head, []byte(`"content":[{"`))
	if !found {
		return bytes.HasPrefix(head, []byte(`{"type":"file-history-snapshot"`)) || bytes.Contains(head, []byte(`"type":"progress","data"`))
	}
	return bytes.HasPrefix(block, []byte(`tool_use_id"`)) || bytes.HasPrefix(block, []byte(`type":"tool_`))
}

func (s *claudeScan) add(line []byte) {
	row := &s.row
	if !row.parse(line) {
		return
	}
	if s.folder == "" {
		s.folder = strings.Clone(unescape(row.cwd))
	}
	if s.session == "" {
		s.session = strings.Clone(row.session)
	}
	switch s.uuids[hashOf(row.uuid)] = row.uuid != ""; {
	case row.kind == "custom-title":
		s.custom = titleOf(unescape(row.title))
	case row.kind == "ai-title":
		s.generated = titleOf(unescape(row.title))
	case row.kind == "summary":
		s.summaries = append(s.summaries, claudeSummary{hashOf(row.leaf), titleOf(unescape(row.title))})
	case row.beginsThread(s.messages > 0):
		at := row.at()
		s.threads = append(s.threads, history.Found{ID: strings.Clone(row.uuid), Title: titleOf(row.prompt()), StartedAt: at, UpdatedAt: at, Messages: 2})
	case row.sidechain && len(s.threads) > 0:
	case row.isReply():
		s.time(row.at())
		s.agent(slices.ContainsFunc(row.blocks, func(b claudeBlock) bool { return b.kind == "text" && b.text != "" }))
	default:
		if text := row.prompt(); text != "" {
			s.time(row.at())
			s.user(text)
		}
	}
}

func (s *claudeScan) title() (title string) {
	for _, summary := range s.summaries {
		if s.uuids[summary.leaf] {
			title = summary.text
		}
	}
	return cmp.Or(s.custom, s.generated, title)
}
