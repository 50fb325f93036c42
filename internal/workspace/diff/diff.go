// Package diff compares two versions of a file, in n log n steps at worst.
package diff

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	anchored "github.com/rogpeppe/go-internal/diff"

	"parley/internal/timeline"
)

const (
	// sniffed is how far git too looks for a zero byte.
	sniffed = 8000
	// exactLines is the number of changed lines up to which udiff finds the shortest diff.
	exactLines = 100
)

// Of returns the change from before to after, where nil is a file that does not exist.
func Of(path string, before, after *string) timeline.Diff {
	change := timeline.Diff{Path: path, Created: before == nil && after != nil, Deleted: before != nil && after == nil}
	old, fresh := text(before), text(after)
	if change.Binary = Binary(old) || Binary(fresh); change.Binary || old == fresh {
		return change
	}
	change = with(change, udiff.Unified("a", "b", old, fresh))
	if size := change.Added + change.Removed; size > exactLines && old != "" && fresh != "" {
		if other := with(change, string(anchored.Diff("a", []byte(old), "b", []byte(fresh)))); other.Added+other.Removed < size {
			return other
		}
	}
	return change
}

func with(change timeline.Diff, unified string) timeline.Diff {
	change.Patch = strings.ToValidUTF8(unified[strings.Index(unified, "\n@@")+1:], "\uFFFD")
	change.Added, change.Removed = strings.Count(change.Patch, "\n+"), strings.Count(change.Patch, "\n-")
	return change
}

// Binary reports whether content is something other than text.
func Binary[T string | []byte](content T) bool {
	return strings.Contains(string(content[:min(len(content), sniffed)]), "\x00")
}

func text(content *string) string {
	if content == nil {
		return ""
	}
	return *content
}
