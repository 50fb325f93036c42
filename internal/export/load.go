package export

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/rs/xid"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Bounds of one commit, so that other writes do not notice the import.
const (
	batchSteps = 100
	batchBytes = 256 << 10
)

// ErrThere is for a conversation that the library has.
var ErrThere = fault.New(fault.ImportedBefore, "It is in Parley already.")

// Load imports an export, and returns its conversation's id. It shows whole or not at all. Since it keeps
// its id, it is never there twice, and one that has been deleted can come back.
func (l Library) Load(ctx context.Context, file io.Reader) (id string, err error) {
	r, err := newReader(file)
	if err != nil {
		return "", err
	}
	d := &loading{Library: l, reader: r, ids: map[string]string{}, origins: map[string]*carried{}, attachments: map[string]timeline.Attachment{}}
	defer func() { d.cleanUp(context.WithoutCancel(ctx), err) }()
	for err == nil {
		var e entry
		if e, err = r.next(); err == nil {
			err = cmp.Or(d.take(ctx, e), ctx.Err())
		}
		if err == nil && (len(d.steps) >= batchSteps || d.size >= batchBytes) {
			err = d.commit(ctx)
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	} else if err = d.endConversation(); err != nil {
		return "", err
	} else if len(d.all) == 0 || d.all[0].Status == "" {
		return "", fault.New(fault.HistoryEmpty, "Nothing was said in it.")
	}
	for _, c := range d.all {
		d.queue(0, func(tx *store.Tx) error { return errors.Join(tx.SaveConversation(l.Owner, *c), tx.Reveal(c.ID)) })
		if o := d.origins[c.ID]; o != nil {
			d.queue(0, func(tx *store.Tx) error { return tx.SaveImported(d.Owner, o.Key, o.Imported) })
		}
	}
	if err = d.commit(ctx); err != nil {
		return "", err
	}
	for _, c := range d.all {
		l.Conversations.Events.Publish(l.Owner, protocol.Event{Type: protocol.ConversationChanged, Conversation: c.ID, Summary: c})
	}
	return d.all[0].ID, nil
}

// loading is one export on its way in.
type loading struct {
	Library
	reader *reader
	// ids are those of conversations here, by those in the file.
	ids map[string]string
	// origins are by their conversation's id here.
	origins map[string]*carried
	// attachments have been read here, by their hash, and held keeps them from being erased meanwhile.
	attachments map[string]timeline.Attachment
	held        []string
	// all ends with the conversation that is being read.
	all []*timeline.Conversation
	// turn is that being read, seq the least that its next item may have, and chosen that of its position.
	turn, chosen timeline.Turn
	seq          int

	steps []func(*store.Tx) error
	size  int
}

func (d *loading) current() *timeline.Conversation { return d.all[len(d.all)-1] }

func (d *loading) queue(size int, step func(*store.Tx) error) {
	d.steps, d.size = append(d.steps, step), d.size+size
}

func (d *loading) commit(ctx context.Context) error {
	steps := d.steps
	d.steps, d.size = nil, 0
	return d.Conversations.Store.Write(ctx, func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(steps); i++ {
			err = steps[i](tx)
		}
		return err
	})
}

// cleanUp leaves what it cannot do to the next start.
func (d *loading) cleanUp(ctx context.Context, failure error) {
	for _, id := range d.held {
		_ = d.Shelf.Remove(ctx, d.Owner, id)
	}
	for i := 0; failure != nil && i < len(d.all); i++ {
		_ = d.Conversations.Store.DeleteConversation(ctx, d.Owner, d.all[i].ID)
	}
}

func (d *loading) take(ctx context.Context, e entry) error {
	switch {
	case e.Conversation != nil:
		return d.beginConversation(ctx, *e.Conversation)
	case len(d.all) == 0:
		return broken("it does not begin with a conversation")
	case e.Origin != nil:
		return d.origin(ctx, *e.Origin)
	case e.Turn != nil:
		return d.beginTurn(*e.Turn)
	case e.Item != nil:
		return d.item(ctx, *e.Item)
	case e.Attachment != nil:
		return d.attachment(ctx, *e.Attachment)
	case e.File != nil && isID(e.File.ID) && e.File.Size >= 0:
		content := &pieces{reader: d.reader, left: e.File.Size}
		err := d.Conversations.Store.PutFile(d.current().ID, e.File.ID, content)
		return cmp.Or(content.failure, err)
	case e.Summary != nil:
		id, s := d.current().ID, e.Summary
		d.queue(len(s.Text), func(tx *store.Tx) error {
			return tx.SaveSummary(d.Owner, id, s.Model, timeline.Summary{Through: s.Through, Text: s.Text})
		})
		return nil
	}
	return broken("an entry is of no known kind")
}

func isID(id string) bool {
	_, err := xid.FromString(id)
	return err == nil
}

// idOf keeps a conversation's id unless it is taken.
func (d *loading) idOf(ctx context.Context, id string) (string, error) {
	if d.ids[id] == "" {
		holder, err := d.Conversations.Store.Holder(ctx, id)
		if err != nil {
			return "", err
		} else if holder == d.Owner && len(d.all) == 0 {
			return "", ErrThere
		} else if d.ids[id] = id; holder != "" || !isID(id) {
			d.ids[id] = timeline.NewID()
		}
	}
	return d.ids[id], nil
}

func (d *loading) beginConversation(ctx context.Context, read timeline.Conversation) error {
	if err := d.endConversation(); err != nil {
		return err
	} else if len(d.all) == 0 && !isID(read.ID) {
		return broken("its conversation has no id")
	}
	c, err := d.harmless(ctx, read)
	if err == nil {
		c.ID, err = d.idOf(ctx, read.ID)
	}
	if err != nil {
		return err
	}
	if len(d.all) > 0 {
		at := slices.IndexFunc(d.all, func(other *timeline.Conversation) bool { return other.ID == d.ids[read.Parent] })
		if at < 0 || read.Delegation == nil || slices.ContainsFunc(d.all, func(other *timeline.Conversation) bool { return other.ID == c.ID }) {
			return broken("a sub-conversation is out of place")
		}
		parent := d.all[at]
		if c.Parent, c.Delegation, parent.Leads = parent.ID, read.Delegation, true; parent.Delegation == nil {
			c.Delegation.Line = []string{parent.ID}
		} else {
			c.Delegation.Line = append(slices.Clone(parent.Delegation.Line), parent.ID)
		}
	}
	d.all = append(d.all, &c)
	// At once, so that its files have a row whose erasing takes them along.
	d.queue(0, func(tx *store.Tx) error { return tx.SaveHidden(d.Owner, c) })
	return d.commit(ctx)
}

func (d *loading) endConversation() error {
	err := d.endPosition()
	d.turn = timeline.Turn{}
	return err
}

// endTurn gives a turn with no items an empty message, as every turn has one.
func (d *loading) endTurn() {
	if first := (timeline.Item{ID: timeline.NewID(), Turn: d.turn.ID, Kind: timeline.User}); d.turn.ID != "" && d.seq == 0 {
		d.queue(0, func(tx *store.Tx) error { return tx.SaveItem(d.Owner, first) })
	}
}

func (d *loading) endPosition() error {
	if d.endTurn(); d.turn.ID == "" {
		return nil
	} else if d.chosen.ID == "" {
		return broken("a turn has no chosen version")
	}
	// Saving a version chooses it.
	if id, chosen := d.current().ID, d.chosen; chosen.ID != d.turn.ID {
		d.queue(0, func(tx *store.Tx) error { return tx.SaveTurn(d.Owner, id, chosen) })
	}
	d.current().Status, d.chosen = d.chosen.Status, timeline.Turn{}
	return nil
}

func (d *loading) beginTurn(read version) error {
	switch {
	case read.Position == d.turn.Position+1 && read.Version == 1:
		if err := d.endPosition(); err != nil {
			return err
		}
	case d.turn.ID != "" && read.Position == d.turn.Position && read.Version == d.turn.Version+1:
		d.endTurn()
	default:
		return broken("its turns are out of order")
	}
	id, turn := d.current().ID, endedTurn(read.Turn, d.current().Workspace)
	if o := d.origins[id]; o != nil && read.ID == o.lastRead && read.Position == len(o.Marks) {
		o.LastTurn = turn.ID
	}
	if d.turn, d.seq = turn, 0; read.Chosen {
		d.chosen = turn
	}
	d.queue(0, func(tx *store.Tx) error { return tx.SaveTurn(d.Owner, id, turn) })
	return nil
}

func (d *loading) item(ctx context.Context, read wholeItem) (err error) {
	item := settledItem(read.Item)
	if d.turn.ID == "" || item.Seq < d.seq || !wellFormed(item) {
		return broken("an item is out of place or incomplete")
	}
	item.ID, item.Turn, item.Producer, item.Opaque, d.seq = timeline.NewID(), d.turn.ID, read.Producer, read.Opaque, item.Seq+1
	if child := item.Values[timeline.ChildValue]; child != "" {
		item.Values[timeline.ChildValue], err = d.idOf(ctx, child)
	}
	for i, named := range item.Attachments {
		a, found := d.attachments[named.Hash]
		if !found {
			// A hash without its bytes must not reach a file that someone else has stored.
			a = timeline.Attachment{Size: named.Size, Hash: timeline.NewID(), Content: timeline.Content{Format: "text"}}
		}
		a.ID, a.Name = timeline.NewID(), named.Name
		item.Attachments[i] = a
		placed := store.Placed{Attachment: a, Conversation: d.current().ID, Turn: item.Turn}
		d.queue(0, func(tx *store.Tx) error { return tx.SaveAttachment(d.Owner, placed) })
	}
	d.queue(len(item.Text)+len(item.Opaque), func(tx *store.Tx) error { return tx.SaveItem(d.Owner, item) })
	return err
}

// attachment has a file read afresh, so that what a model gets of it comes from its bytes and not from the export's word.
func (d *loading) attachment(ctx context.Context, about content) error {
	chips, err := d.Shelf.Offer(ctx, d.Owner, protocol.Attach{Conversation: protocol.NoComposer, Files: []protocol.OfferedFile{{Name: about.Name, Size: about.Size}}})
	if err != nil {
		return err
	}
	id, content := chips[0].Attachment.ID, &pieces{reader: d.reader, left: about.Size}
	d.held = append(d.held, id)
	_ = d.Shelf.Receive(d.Owner, id, content, func() {}) // Await has the cause
	placed, err := d.Shelf.Await(ctx, d.Owner, []string{id})
	if err = cmp.Or(content.failure, err); err != nil {
		return err
	} else if placed[0].Hash != about.ID {
		return broken("an attachment does not match its hash")
	}
	d.attachments[about.ID] = placed[0].Attachment
	return nil
}
