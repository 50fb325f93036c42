// Package signin keeps passwords, one-time links and the browsers that are signed in.
//
// Only hashes are stored, in a file that a restore leaves alone: so no backup
// brings back a revoked sign-in, a used link, a replaced password or a power that was taken away.
package signin

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	// Life is the longest that a sign-in lasts, and idleLife how long it lasts unused.
	Life     = 365 * 24 * time.Hour
	idleLife = 30 * 24 * time.Hour
	// seenEvery spares the disk a write for each request.
	seenEvery = time.Hour
	// maxSignIns is for each account. One more ends the one that was seen longest ago.
	maxSignIns = 50
)

// Options are what a Door works with.
type Options struct {
	Store  *store.Store
	People *people.Register
	Events *event.Hub
}

// Door is safe for concurrent use.
type Door struct {
	Options
	path   string
	book   atomic.Pointer[book]
	hasher *hasher
	tries  tries

	// changing is held from reading the book to publishing the next one.
	changing sync.Mutex
	// lasting has a context for each sign-in that has been used.
	lastingMu sync.Mutex
	lasting   map[digest]lasting
}

type lasting struct {
	ctx context.Context
	end context.CancelFunc
}

// New does no I/O. Load must follow.
func New(options Options) *Door {
	return &Door{Options: options, hasher: newHasher(), lasting: map[digest]lasting{}}
}

// Client is what a request says of where it comes from.
type Client struct {
	Address, UserAgent string
	// Known is the mark that this browser got when it last signed in.
	Known string
}

// Pass is what a browser keeps once it has signed in.
type Pass struct{ Token, Known string }

// Visit is a request's sign-in.
type Visit struct {
	Account, ID string
	// Lasts ends when the sign-in does.
	Lasts context.Context
}

// Check returns the sign-in that a token stands for, and notes that it was used.
func (d *Door) Check(token, address string) (Visit, bool) {
	key := digestOf(token)
	in, found := d.book.Load().SignIns[key]
	if !found || !d.holds(in) {
		return Visit{}, false
	}
	if since(in.SeenAt) > seenEvery {
		_ = d.changeAnyway(func(b *book) error {
			if in, found := b.SignIns[key]; found && since(in.SeenAt) > seenEvery {
				in.SeenAt, in.From = timeline.Now(), address
				b.SignIns[key] = in
			}
			return nil
		})
	}
	d.lastingMu.Lock()
	defer d.lastingMu.Unlock()
	if _, found := d.book.Load().SignIns[key]; !found {
		return Visit{}, false
	}
	l, used := d.lasting[key]
	if !used {
		l.ctx, l.end = context.WithCancel(context.Background())
		d.lasting[key] = l
	}
	return Visit{Account: in.Account, ID: in.ID, Lasts: l.ctx}, true
}

func (d *Door) holds(in signIn) bool {
	return d.People.Get(in.Account).Active() && since(in.SeenAt) < idleLife && since(in.SignedInAt) < Life
}

// Admit signs a browser in with no proof. The caller has had one.
func (d *Door) Admit(account string, from Client) Pass {
	pass, _ := d.admitIf(account, from, func(*book) error { return nil })
	return pass
}

// admitIf works on a full disk too, until the next start, so that people can still read.
func (d *Door) admitIf(account string, from Client, check func(*book) error) (pass Pass, refused error) {
	if err := d.changeAnyway(func(b *book) error {
		if refused = check(b); refused == nil {
			pass = b.admit(account, from)
		}
		return refused
	}); err != nil && refused == nil {
		slog.Warn("save a sign-in", "error", err)
	}
	return pass, refused
}

func (b *book) admit(account string, from Client) Pass {
	if theirs := b.devices(account); len(theirs) >= maxSignIns {
		b.end(func(in signIn) bool { return in.ID == theirs[len(theirs)-1].ID })
	}
	token, now := rand.Text(), timeline.Now()
	device := protocol.Device{ID: timeline.NewID(), From: from.Address, SignedInAt: now, SeenAt: now}
	device.Browser, device.System = describe(from.UserAgent)
	b.SignIns[digestOf(token)] = signIn{account, device}
	return Pass{Token: token, Known: knownMark(b.Passwords[account].Hash)}
}

func (b *book) devices(account string) []protocol.Device {
	devices := []protocol.Device{}
	for _, in := range b.SignIns {
		if in.Account == account {
			devices = append(devices, in.Device)
		}
	}
	slices.SortFunc(devices, func(a, b protocol.Device) int {
		return cmp.Or(cmp.Compare(b.SeenAt, a.SeenAt), cmp.Compare(b.ID, a.ID))
	})
	return devices
}

func (b *book) end(matches func(signIn) bool) {
	maps.DeleteFunc(b.SignIns, func(_ digest, in signIn) bool { return matches(in) })
}

// Of returns how an account gets in, with the sign-in whose id is current marked.
func (d *Door) Of(account, current string) protocol.AccountSignIns {
	b := d.book.Load()
	devices := slices.DeleteFunc(b.devices(account), func(device protocol.Device) bool { return !d.holds(signIn{account, device}) })
	for i := range devices {
		devices[i].Current = devices[i].ID == current
	}
	kept := b.Passwords[account]
	return protocol.AccountSignIns{Account: account, HasPassword: kept.Hash != "" && (!kept.Barred || d.People.Get(account).Disabled), Devices: devices}
}

// Revoke ends one sign-in: the asker's own, or anyone's for an administrator.
func (d *Door) Revoke(asker access.Account, id string) error {
	return d.changeAnyway(func(b *book) error {
		before := len(b.SignIns)
		b.end(func(in signIn) bool { return in.ID == id && (in.Account == asker.ID || asker.IsAdmin()) })
		if len(b.SignIns) == before {
			return fault.New(fault.NotFound, "There is no such sign-in. It may have ended already.")
		}
		return nil
	})
}

// RevokeAll ends an account's unused links, and its sign-ins but the one whose id is except.
func (d *Door) RevokeAll(account, except string) error {
	return d.changeAnyway(func(b *book) error {
		b.shutOut(account, except)
		return nil
	})
}

func (b *book) shutOut(account, except string) {
	b.end(func(in signIn) bool { return in.Account == account && in.ID != except })
	maps.DeleteFunc(b.Links, func(_ digest, l link) bool { return l.Account == account })
}

func since(t timeline.Time) time.Duration { return time.Since(time.UnixMilli(int64(t))) }
