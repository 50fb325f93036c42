package source

import (
	"cmp"
	"context"
	"crypto/md5"
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// kimiCLI is the store of Kimi Code's predecessor.
type kimiCLI struct {
	paths []string
	// folders has each workspace by the name of its directory.
	folders map[string]string
}

func findKimiCLI(root string) (kimiCLI, error) {
	all, err := glob(root, "sessions/*/*/wire.jsonl", "sessions/*/*/subagents/*/wire.jsonl", "sessions/*/*/context.jsonl", "sessions/*/????????-????-????-????-????????????.jsonl")
	k, wired := kimiCLI{folders: map[string]string{}}, map[string]bool{}
	for _, path := range all {
		// The model's context has no times, and loses what is compacted.
		if dir := filepath.Dir(path); !wired[dir] {
			k.paths, wired[dir] = append(k.paths, path), stem(path) == "wire"
		}
	}
	if len(all) > 0 {
		known, _ := readJSON(filepath.Join(root, "kimi.json"))
		for _, folder := range known.Get("work_dirs.#.path").Array() {
			k.folders[fmt.Sprintf("%x", md5.Sum([]byte(folder.Str)))] = folder.Str
		}
	}
	return k, err
}

func (k kimiCLI) read(ctx context.Context, found *history.Found, into *history.Transcript) error {
	dir, agent := filepath.Dir(found.Path), ""
	if name := stem(found.Path); name != "wire" && name != "context" {
		dir = filepath.Join(dir, name)
	} else if filepath.Base(filepath.Dir(dir)) == "subagents" {
		dir, agent = filepath.Dir(filepath.Dir(dir)), filepath.Base(dir)
	}
	// Kimi Code gives this id to its copy, so that the two count as one.
	r := kimiRead{chunks: chunks{into: into}, found: found, session: "ses_" + filepath.Base(dir)}
	found.ID, found.Folder = r.session, k.folders[filepath.Base(filepath.Dir(dir))]
	if agent != "" {
		found.ID, found.Parent = r.session+"/"+agent, r.session
	} else {
		state, _ := readJSON(filepath.Join(dir, "state.json"))
		found.Title = state.Get("custom_title").Str
	}
	defer r.flush()
	return eachRecord(ctx, found.Path, r.oldRecord)
}

func (r *kimiRead) oldRecord(record gjson.Result) {
	at, kind, payload := history.TimeOf(record.Get("timestamp")), record.Get("message.type").Str, record.Get("message.payload")
	if kind == "ContentPart" {
		r.part(at, payload)
		return
	}
	switch r.flush(); {
	case kind == "TurnBegin", kind == "SteerInput":
		r.into.User(at, wordsOf(payload.Get("user_input"), kimiWords))
	case kind == "ToolCall":
		addCall(r.into, at, payload)
	case kind == "ToolResult":
		value := payload.Get("return_value")
		r.result(at, payload.Get("tool_call_id").Str, cmp.Or(textOf(value.Get("output")), value.Get("message").Str), value.Get("is_error").Bool())
	case record.Get("role").Str != "user":
		r.message(at, record)
	case !startsWith(textOf(record.Get("content")), "<system>Previous context has been compacted"):
		r.into.User(at, wordsOf(record.Get("content"), kimiWords))
	}
}
