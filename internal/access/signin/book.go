package signin

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"reflect"

	"github.com/natefinch/atomic"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
)

// digest stands for a token. Tokens are random, so a fast hash is enough.
type digest string

func digestOf(token string) digest {
	sum := sha256.Sum256([]byte(token))
	return digest(hex.EncodeToString(sum[:]))
}

// book is all that the door keeps. One that has been published never changes.
type book struct {
	Passwords map[string]password `json:"passwords"`
	SignIns   map[digest]signIn   `json:"signIns"`
	Links     map[digest]link     `json:"links"`
	Standings map[string]standing `json:"standings"`
}

type password struct {
	Hash string `json:"hash"`
	// Barred stays set if it is a restore, and no administrator, that enables the account again.
	Barred bool `json:"barred,omitempty"`
}

type signIn struct {
	Account string `json:"account"`
	protocol.Device
}

func (b *book) clone() *book {
	next := &book{map[string]password{}, map[digest]signIn{}, map[digest]link{}, map[string]standing{}}
	maps.Copy(next.Passwords, b.Passwords)
	maps.Copy(next.SignIns, b.SignIns)
	maps.Copy(next.Links, b.Links)
	maps.Copy(next.Standings, b.Standings)
	return next
}

// Load reads the file at path. Without a sound one nobody is signed in, and the passwords are the database's copies.
func (d *Door) Load(ctx context.Context, path string) error {
	var stored book
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err == nil && json.Unmarshal(data, &stored) != nil {
		slog.Warn("the file of sign-ins is damaged, so everyone must sign in again", "path", path)
		stored = book{}
	}
	d.path = path
	d.book.Store(stored.clone())
	if err := d.keepStandings(ctx); err != nil {
		return err
	}
	d.People.OnChange(d.accountChanged)
	copies := map[string]string{}
	for _, account := range d.People.All() {
		if copies[account.ID], err = d.Store.PasswordHash(ctx, account.ID); err != nil {
			return err
		}
	}
	// What cannot be saved now is worked out again at the next start.
	_ = d.changeAnyway(func(b *book) error {
		for account, copied := range copies {
			if kept := b.Passwords[account].Hash; kept == "" && copied != "" {
				b.Passwords[account] = password{Hash: copied}
			} else if kept != copied {
				d.copyToDatabase(account, kept)
			}
		}
		return nil
	})
	return nil
}

// copyToDatabase is for backups, which take passwords to another machine. Load makes up for a failure.
func (d *Door) copyToDatabase(account, hash string) {
	if err := d.Store.Write(context.Background(), func(tx *store.Tx) error { return tx.SavePasswordHash(account, hash) }); err != nil {
		slog.Warn("copy a password's hash to the database", "error", err)
	}
}

func (d *Door) accountChanged(before, after access.Account) {
	if err := d.changeAnyway(func(b *book) error {
		b.Standings[after.ID] = standing{after.Admin, after.Powers}
		if kept, has := b.Passwords[after.ID]; has && before.Disabled {
			b.Passwords[after.ID] = password{Hash: kept.Hash}
		}
		return nil
	}); err != nil {
		slog.Warn("save the sign-ins", "error", err)
	}
}

// change takes effect only once it is on disk.
func (d *Door) change(amend func(*book) error) error { return d.apply(amend, false) }

// changeAnyway takes effect even if it cannot be saved, which it then reports.
func (d *Door) changeAnyway(amend func(*book) error) error { return d.apply(amend, true) }

func (d *Door) apply(amend func(*book) error, anyway bool) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	before := d.book.Load()
	next := before.clone()
	if err := amend(next); err != nil {
		return err
	}
	if d.sweep(next); reflect.DeepEqual(before, next) {
		return nil
	}
	data, err := json.Marshal(next)
	if err == nil {
		err = atomic.WriteFile(d.path, bytes.NewReader(data))
	}
	if err == nil || anyway {
		d.publish(before, next)
	}
	return fault.OfWrite(err)
}

// sweep drops what has expired, or belongs to an account that may no longer have it.
func (d *Door) sweep(b *book) {
	b.end(func(in signIn) bool { return !d.holds(in) })
	maps.DeleteFunc(b.Links, func(_ digest, l link) bool { return !d.stands(b, l) })
	for account, kept := range b.Passwords {
		if d.People.Get(account).Disabled {
			b.Passwords[account] = password{Hash: kept.Hash, Barred: true}
		}
	}
}

func (d *Door) publish(before, next *book) {
	d.lastingMu.Lock()
	d.book.Store(next)
	for key, l := range d.lasting {
		if _, stays := next.SignIns[key]; !stays {
			l.end()
			delete(d.lasting, key)
		}
	}
	d.lastingMu.Unlock()

	changed := map[string]bool{}
	for _, pair := range [][2]*book{{before, next}, {next, before}} {
		for key, in := range pair[0].SignIns {
			if _, both := pair[1].SignIns[key]; !both {
				changed[in.Account] = true
			}
		}
	}
	for account, kept := range next.Passwords {
		if before.Passwords[account] != kept {
			changed[account] = true
		}
	}
	for _, account := range d.People.All() {
		if changed[account.ID] || account.IsAdmin() && len(changed) > 0 {
			d.Events.Publish(account.ID, protocol.Event{Type: protocol.SignInsChanged})
		}
	}
}
