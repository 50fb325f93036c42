package checkpoint

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/workspace/git"
)

// change is how one file differs between two checkpoints.
type change struct {
	timeline.Diff
	// leftOut is set if either checkpoint lacks the content of a file that existed.
	leftOut bool
}

func (c change) uncovered() bool { return c.leftOut }

// Changes returns the files that differ between two checkpoints, by path and without patches. The folder itself may be gone.
func (k *Keeper) Changes(ctx context.Context, folder, before, after string) ([]timeline.Diff, error) {
	changes, err := k.store(folder).compare(ctx, before, after, "", "--numstat")
	diffs := []timeline.Diff{}
	for _, c := range slices.DeleteFunc(changes, change.uncovered) {
		diffs = append(diffs, c.Diff)
	}
	return diffs, err
}

// Patch returns the change to one file, which is empty if there is none.
func (k *Keeper) Patch(ctx context.Context, folder, before, after, path string) (timeline.Diff, error) {
	s := k.store(folder)
	changes, err := s.compare(ctx, before, after, path, "--numstat")
	at := slices.IndexFunc(changes, func(c change) bool { return c.Path == path && !c.uncovered() })
	if at < 0 {
		return timeline.Diff{Path: path}, err
	}
	patch, err := s.git.Text(ctx, "diff-tree", "-p", "--no-renames", before, after, "--", git.Literal(filesTree+path), ":(exclude,literal)"+filesTree+path+"/")
	// A file that became a link has two sections.
	var hunks strings.Builder
	for section := range strings.SplitSeq(patch, "\ndiff --git ") {
		if start := strings.Index(section, "\n@@"); start >= 0 {
			hunks.WriteString(section[start+1:] + "\n")
		}
	}
	changes[at].Patch = strings.ToValidUTF8(hunks.String(), "\uFFFD")
	return changes[at].Diff, err
}

// compare looks at one path, or at all for "". Lines are counted only with the option --numstat.
func (s *store) compare(ctx context.Context, before, after, path string, options ...string) ([]change, error) {
	if err := s.check(before, after); err != nil || before == after {
		return nil, err
	}
	if strings.Contains("/"+path+"/", "/../") || strings.Contains(path, "\x00") {
		return nil, fault.BadRequest("the path is not one of the folder's")
	}
	fields, err := s.git.List(ctx, nil, slices.Concat(
		[]string{"diff-tree", "-r", "-z", "--raw", "--no-renames"}, options, []string{before, after, "--", git.Literal(filesTree + path), git.Literal(modesTree + path)})...)
	if fault.Is(err, fault.GitFailed) && strings.Contains(err.Error(), "bad object") {
		return nil, unknown()
	} else if err != nil {
		return nil, err
	}
	return parseChanges(fields), nil
}

// parseChanges reads ":MODE MODE ID ID STATUS" and a path for each file, and then "ADDED\tREMOVED\tPATH" for each.
func parseChanges(fields []string) (changes []change) {
	positions := map[string]int{}
	for ; len(fields) > 1 && strings.HasPrefix(fields[0], ":"); fields = fields[2:] {
		if path, isMode := strings.CutPrefix(fields[1], modesTree); isMode {
			if _, known := positions[filesTree+path]; !known {
				changes = append(changes, change{Diff: timeline.Diff{Path: path}})
			}
		} else if words := strings.Fields(fields[0][1:]); len(words) == 5 {
			positions[fields[1]] = len(changes)
			changes = append(changes, change{
				Diff:    timeline.Diff{Path: strings.TrimPrefix(fields[1], filesTree), Created: words[0] == absent, Deleted: words[1] == absent},
				leftOut: words[0] == leftOut || words[1] == leftOut,
			})
		}
	}
	for _, field := range fields {
		added, rest, _ := strings.Cut(field, "\t")
		removed, path, _ := strings.Cut(rest, "\t")
		if at, found := positions[path]; found {
			c := &changes[at]
			c.Added, _ = strconv.Atoi(added)
			c.Removed, _ = strconv.Atoi(removed)
			c.Binary = added == "-"
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}
