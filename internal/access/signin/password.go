package signin

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
)

var errWrongPassword = fault.New(fault.WrongPassword, "That password is not right. Try again, or ask an administrator for a link to set a new one.")

// SignIn trades a name and its password for a pass. An unknown name, a disabled
// account and a wrong password take the same work, and get the same answer.
func (d *Door) SignIn(ctx context.Context, name, given string, from Client) (Pass, error) {
	account := d.People.Named(name)
	kept := d.book.Load().Passwords[account.ID]
	if kept.Barred || !account.Active() {
		kept = password{}
	}
	limits := limitsOfStranger(from.Address, name)
	if kept.Hash != "" && hmac.Equal([]byte(from.Known), []byte(knownMark(kept.Hash))) {
		limits = []limit{{byKnownBrowser, account.ID}}
	}
	if err := d.try(ctx, kept.Hash, given, limits...); err != nil {
		return Pass{}, err
	}
	return d.admitIf(account.ID, from, func(b *book) error { return b.stillHas(account.ID, kept) })
}

func limitsOfStranger(address, name string) []limit {
	name, _ = agent.CleanName(name)
	// Every spelling that names one account has the same least letters.
	name = strings.Map(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, name)
	network := NetworkOf(address)
	return []limit{{byAddress, network}, {byNameAtAddress, network + " " + name}, {byName, name}}
}

// ChangePassword ends the account's sign-ins but the one whose id is current.
func (d *Door) ChangePassword(ctx context.Context, account, current string, change protocol.PasswordChange) error {
	kept := d.book.Load().Passwords[account]
	err := d.try(ctx, kept.Hash, change.Current, limit{bySignedIn, account})
	var hash string
	if err == nil {
		hash, err = d.hasher.hash(ctx, change.Next)
	}
	if err == nil {
		err = d.change(func(b *book) error {
			err := b.stillHas(account, kept)
			b.shutOut(account, current)
			b.Passwords[account] = password{Hash: hash}
			return err
		})
	}
	if err == nil {
		d.copyToDatabase(account, hash)
	}
	return err
}

// try counts a guess before it is checked, so that guesses made side by side count too.
func (d *Door) try(ctx context.Context, hash, given string, limits ...limit) error {
	if err := d.tries.take(limits); err != nil {
		return err
	}
	right, err := d.hasher.verify(ctx, hash, given)
	if err == nil && !right {
		return errWrongPassword
	}
	d.tries.giveBack(limits)
	return err
}

// stillHas refuses a password that was replaced or barred while it was being checked.
func (b *book) stillHas(account string, checked password) error {
	if b.Passwords[account] != checked {
		return errWrongPassword
	}
	return nil
}

// knownMark shows that a browser has signed in since the password was set. It opens nothing,
// but gives that browser tries of its own, which a stranger's guesses do not use up.
func knownMark(hash string) string {
	if hash == "" {
		return ""
	}
	mac := hmac.New(sha256.New, []byte(hash))
	mac.Write([]byte("known browser"))
	return hex.EncodeToString(mac.Sum(nil))
}
