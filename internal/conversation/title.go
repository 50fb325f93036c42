package conversation

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
)

const titleTimeout = 30 * time.Second

// retitle has an automatic title follow a turn that is about to be chosen, so that it keeps no words that were edited out.
func (l *live) retitle(ctx context.Context, c *timeline.Conversation, next timeline.Turn, items []timeline.Item) error {
	if next.Position != 1 || len(items) == 0 {
		return nil
	}
	was, err := l.firstMessage(ctx)
	if err != nil {
		return err
	}
	before, after := titleOf(was), titleOf(items[0])
	// A title from before AutoTitle was kept is known by its words.
	if !c.AutoTitle && c.Title != before || after == "" || was.Text == items[0].Text && before == after {
		return nil
	}
	// In a comparison, the answerer's name stands first.
	if name, found := strings.CutSuffix(c.Title, ": "+before); found {
		after = timeline.CleanTitle(name + ": " + after)
	}
	c.Title, c.AutoTitle = after, true
	return nil
}

// retitleFork is for a fork that ends at a version of the first turn.
func (l *live) retitleFork(ctx context.Context, c *timeline.Conversation, last timeline.Turn) error {
	if last.Position != 1 {
		return nil
	}
	items, err := l.Store.TurnItems(ctx, last.ID)
	if err != nil {
		return err
	}
	return l.retitle(ctx, c, last, items)
}

func (l *live) firstMessage(ctx context.Context) (timeline.Item, error) {
	page, err := l.Store.After(ctx, l.id, timeline.Cursor{}, 1)
	if err != nil || len(page.Items) == 0 {
		return timeline.Item{}, err
	}
	return page.Items[0], nil
}

func titleOf(message timeline.Item) string {
	if strings.TrimSpace(message.Text) == "" && len(message.Attachments) > 0 {
		message.Text = message.Attachments[0].Name
	}
	return firstTitle(message.Text, nil)
}

// improveTitle lets the engine name a conversation whose first message was too
// long to be its title. It runs after the answer, which a local model could not
// write at the same time, and off the conversation's goroutine.
func (l *live) improveTitle(job engine.Job) {
	titler, able := l.Engine.(engine.Titler)
	cut, whole := timeline.ShortTitle(job.Message)
	if whole || !able || !l.ModelTitles() {
		return
	}
	ctx, cancel := context.WithTimeout(l.ctx, titleTimeout)
	defer cancel()
	if c, err := l.Store.Conversation(ctx, l.owner, l.id); err != nil || c.Title != cut {
		return
	}
	suggestion, err := titler.Title(ctx, job)
	// A model that ran on has answered the message instead of naming it.
	title, short := timeline.ShortTitle(suggestion)
	if err == nil && short && title != "" {
		err = l.call(func() error {
			c, err := l.load(ctx)
			if err != nil || c.Title != cut { // the user's own title wins
				return err
			}
			if first, err := l.firstMessage(ctx); err != nil || first.Turn != job.Turn.ID { // it was edited meanwhile
				return err
			}
			c.Title = title
			return l.commit(c)
		})
	}
	if err != nil {
		slog.Info("keep the first words as title", "conversation", l.id, "code", fault.From(err).Code)
	}
}
