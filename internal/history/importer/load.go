package importer

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"parley/internal/agent/known"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// waitingSteps lets reading run ahead of writing, by some megabytes.
const waitingSteps = 256

// loader is what the conversations of one import share.
type loader struct {
	*run
	steps chan store.Step
	// agents has the id of the user's own for each source, and workspaces that of each folder.
	agents     map[string]string
	workspaces map[string]timeline.Workspace
}

// importAll reads on one core while the store writes on another.
func (r *run) importAll(ctx context.Context, trees []*tree) {
	l := loader{run: r, steps: make(chan store.Step, waitingSteps), agents: map[string]string{}, workspaces: map[string]timeline.Workspace{}}
	added, err := r.Conversations.Places.Agents.Known(ctx, r.owner)
	if err != nil {
		slog.Warn("find coding agents", "error", err)
	}
	for i, k := range added {
		if k.Agent != nil {
			l.agents[known.All[i].Source] = k.Agent.ID
		}
	}
	go func() {
		defer close(l.steps)
		for i := 0; i < len(trees) && ctx.Err() == nil; i++ {
			finding, err := r.standing(ctx, r.owner, trees[i])
			if err != nil || finding.Cause != nil {
				r.report(finding, err)
			} else if trees[i].source.ID == parley.ID {
				r.loadOwn(ctx, finding)
			} else {
				(&job{loader: l, finding: finding}).load(ctx, trees[i])
			}
		}
	}()
	r.Conversations.Store.WriteSteps(l.steps)
}

// workspace is none for a folder that has gone, so that the conversation can go on without it. Nor
// is it ever one that holds the user's home, which any agent that took over could then read unasked.
func (l loader) workspace(ctx context.Context, folder string) timeline.Workspace {
	w, known := l.workspaces[folder]
	if !known && folder != "" && !holdsHome(folder) {
		if opened, _, err := l.Conversations.Places.Open(ctx, l.owner, "", protocol.Where{Place: timeline.Local, Dir: folder}, ""); err == nil {
			w = opened
		}
		l.workspaces[folder] = w
	}
	return w
}

func holdsHome(folder string) bool {
	info, err := os.Stat(folder)
	home, homeErr := os.UserHomeDir()
	if err != nil || homeErr != nil {
		return true
	} else if resolved, err := filepath.EvalSymlinks(home); err == nil {
		home = resolved
	}
	for below := ""; home != below; below, home = home, filepath.Dir(home) {
		if other, err := os.Stat(home); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return false
}

// job imports one tree.
type job struct {
	loader
	finding protocol.Finding
	// ids are those in Parley, by the source's.
	ids map[string]string
	// earlier is what was imported of each before.
	earlier map[*tree]store.Imported
	// fresh are the conversations that are hidden until the job ends.
	fresh []*copying
	grew  bool
	// failure is that of a step, and belongs to the goroutine that writes.
	failure error
}

func (j *job) load(ctx context.Context, root *tree) {
	j.ids, j.earlier = map[string]string{}, map[*tree]store.Imported{}
	err := root.walk(func(t *tree) error {
		known, err := j.Conversations.Store.Imported(ctx, j.owner, t.key())
		if t.Problem == nil {
			j.ids[t.ID], j.earlier[t] = cmp.Or(known.Conversation, timeline.NewID()), known
		}
		return err
	})
	if err == nil {
		err = j.copyTree(ctx, root, nil)
	}
	if j.finding.Conversation = j.ids[root.ID]; len(j.fresh) == 0 && !j.grew {
		j.finding.Outcome, j.finding.Cause = protocol.ImportThere, alreadyThere
	}
	j.steps <- store.Step{
		Run: func(tx *store.Tx) (result error) {
			for i := 0; cmp.Or(err, j.failure, result) == nil && i < len(j.fresh); i++ {
				result = j.fresh[i].reveal(tx)
			}
			return result
		},
		Done: func(result error) { j.finish(cmp.Or(err, j.failure, result)) },
	}
}

func (j *job) finish(err error) {
	for _, c := range j.fresh {
		if err == nil {
			j.Conversations.Events.Publish(j.owner, protocol.Event{Type: protocol.ConversationChanged, Conversation: c.ID, Summary: &c.Conversation})
		} else {
			_ = j.Conversations.Store.DeleteConversation(context.Background(), j.owner, c.ID) // or else the next start does
		}
	}
	j.report(j.finding, err)
}

// copyTree has as line the conversations above t.
func (j *job) copyTree(ctx context.Context, t *tree, line []string) (err error) {
	if t.Problem != nil {
		return nil
	}
	c := &copying{job: j, tree: t, known: j.earlier[t]}
	if c.known.Conversation == "" {
		err = c.create(ctx, line)
	} else {
		err = c.grow(ctx)
	}
	if line != nil && (errors.Is(err, deleted) || fault.Is(err, fault.HistoryEmpty)) {
		return nil
	}
	for i := 0; err == nil && i < len(t.children); i++ {
		err = j.copyTree(ctx, t.children[i], append(line[:len(line):len(line)], j.ids[t.ID]))
	}
	return err
}

// write queues a step, which is skipped if an earlier one has failed.
func (j *job) write(step func(*store.Tx) error) {
	j.steps <- store.Step{
		Run: func(tx *store.Tx) error {
			if j.failure != nil {
				return nil
			}
			return step(tx)
		},
		Done: func(err error) { j.failure = cmp.Or(j.failure, err) },
	}
}
