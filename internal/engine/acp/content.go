package acp

import (
	"cmp"
	"encoding/base64"
	"log/slog"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
)

// textOf returns the words of a content block.
func textOf(block loose) string {
	if block.Get("type").Str == "resource_link" {
		return block.Get("uri").Str + "\n"
	}
	return cmp.Or(block.Get("text").Str, block.Get("resource.text").Str)
}

// keep stores a content block that is a picture, a sound or another file.
func (t *turn) keep(block loose) (timeline.File, bool) {
	encoded := cmp.Or(block.Get("data").Str, block.Get("resource.blob").Str)
	if encoded == "" {
		return timeline.File{}, false
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return timeline.File{}, false
	}
	mime := cmp.Or(block.Get("mimeType").Str, block.Get("resource.mimeType").Str, "application/octet-stream")
	t.bytes.Add(int64(len(data)))
	return t.keepFile(tool.File{Name: strings.Replace(mime, "/", ".", 1), MIME: mime, Data: data})
}

func (t *turn) keepFile(file tool.File) (timeline.File, bool) {
	stored, err := t.sink.Keep(file)
	if err != nil {
		slog.Warn("keep an agent's file", "error", err)
	}
	return stored, err == nil
}
