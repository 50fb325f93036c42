package conversation

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"parley/internal/access"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

// gathered are a new message's attachments: copies of another message's, and those from a composer.
type gathered struct{ kept, added []timeline.Attachment }

func (l *live) gather(ctx context.Context, last timeline.Turn, o opening) (g gathered, err error) {
	send := o.Send
	if send.Replaces != "" && last.ID != "" {
		items, err := l.Store.TurnItems(ctx, last.ID)
		if err != nil {
			return g, err
		}
		for _, a := range items[0].Attachments {
			if !slices.Contains(send.Without, a.ID) {
				g.kept = append(g.kept, a)
			}
		}
	}
	g.kept, g.added = timeline.CopiesOf(append(g.kept, o.copies...)), attachmentsOf(o.added)
	if o.unprompted || o.via == timeline.Continuation {
		return g, nil
	}
	return g, timeline.CheckMessage(send.Text, len(g.kept)+len(g.added))
}

func attachmentsOf(placed []store.Placed) (all []timeline.Attachment) {
	for _, one := range placed {
		all = append(all, one.Attachment)
	}
	return all
}

func (g gathered) all() []timeline.Attachment { return slices.Concat(g.kept, g.added) }

func (g gathered) save(tx *store.Tx, in key, turn string) error {
	for i, a := range g.all() {
		save := tx.MoveUnsent
		if i < len(g.kept) {
			save = tx.SaveAttachment
		}
		if err := save(in.owner, store.Placed{Attachment: a, Conversation: in.id, Turn: turn}); err != nil {
			return err
		}
	}
	return nil
}

// firstTitle names a conversation that starts with no words after its first file.
func firstTitle(text string, files []store.Placed) string {
	if strings.TrimSpace(text) == "" && len(files) > 0 {
		text = files[0].Name
	}
	title, _ := timeline.ShortTitle(text)
	return title
}

// forecast is what one agent and model get of a message's attachments.
type forecast struct {
	engine.Forecaster
	model       provider.Model
	attachments []timeline.Attachment
	deliveries  []timeline.Delivery
}

// Forecast says what a model gets of each of one message's attachments.
func (m *Manager) Forecast(ctx context.Context, owner string, asked protocol.Forecast) ([]timeline.Delivery, error) {
	f, err := m.forecast(ctx, owner, asked)
	return f.deliveries, err
}

// Inspect returns exactly what a model gets of one of them.
func (m *Manager) Inspect(ctx context.Context, owner string, asked protocol.Inspect) (protocol.Inspection, error) {
	f, err := m.forecast(ctx, owner, asked.Forecast)
	at := slices.Index(asked.Forecast.Attachments, asked.Attachment)
	if err != nil || at < 0 {
		return protocol.Inspection{}, cmp.Or[error](err, store.ErrNoAttachment)
	}
	return f.Inspect(f.model, f.attachments[at], f.deliveries[at])
}

func (m *Manager) forecast(ctx context.Context, owner string, asked protocol.Forecast) (f forecast, err error) {
	roster, err := m.Agents.Roster(ctx, owner)
	if err != nil {
		return f, err
	}
	who, able := roster.ToContinue(asked.Agent), false
	if f.Forecaster, able = m.engineOf(who).(engine.Forecaster); !able {
		return f, fault.BadRequest("this agent does not say what it reads")
	}
	// A model that is gone, or not yet chosen, counts as one of which nothing is known.
	if f.model, err = m.Models.Resolve(ctx, access.House, asked.Model); err != nil && !fault.Is(err, fault.ModelGone) && !fault.Is(err, fault.NoModel) {
		return f, err
	}
	placed, err := m.Shelf.Await(ctx, owner, asked.Attachments)
	f.attachments = attachmentsOf(placed)
	f.deliveries = f.Forecast(who, f.model, f.attachments)
	return f, err
}
