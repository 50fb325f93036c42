package signin

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// LinkPath is where a link leads. Its token follows as the fragment, which a browser puts in no request and no referrer.
const LinkPath = "/sign-in/link"

// Purpose is what a link does.
type Purpose string

// The purposes.
const (
	SetPassword Purpose = "password"
	SignInPhone Purpose = "phone"
)

// An invitation may wait in an inbox, but a link that opens an account in use should not lie around.
const (
	invitationLife = 7 * 24 * time.Hour
	resetLife      = 24 * time.Hour
	phoneLife      = 5 * time.Minute
)

type link struct {
	Purpose   Purpose       `json:"purpose"`
	Account   string        `json:"account"`
	ExpiresAt timeline.Time `json:"expiresAt"`
	Maker     Maker         `json:"maker"`
}

// Maker is who asks for a link, and from which sign-in if any.
type Maker struct {
	Account string `json:"account"`
	SignIn  string `json:"signIn,omitempty"`
}

var errLinkSpent = fault.New(fault.LinkSpent, "This link has been used or has expired. Ask for a new one.")

// stands is false once its maker could not make it, so nobody keeps a way in for after they are shut out.
func (d *Door) stands(b *book, l link) bool {
	if since(l.ExpiresAt) >= 0 || !d.People.Get(l.Account).Active() {
		return false
	} else if l.Purpose == SetPassword && !d.People.Get(l.Maker.Account).IsAdmin() {
		return false
	}
	// Invitations outlast the signing out of whoever sent them.
	return l.Maker.SignIn == "" || l.Maker.Account != l.Account ||
		slices.ContainsFunc(b.devices(l.Account), func(device protocol.Device) bool { return device.ID == l.Maker.SignIn })
}

// Invite returns a link with which an account sets its password, in place of any earlier one.
func (d *Door) Invite(origin string, account access.Account, by Maker) (protocol.OneTimeLink, error) {
	if account.ID == access.House && by.Account != access.House {
		return protocol.OneTimeLink{}, fault.New(fault.OwnersLink, "Only the owner of this machine can make a link for their own password. They can run `parley account link` on it.")
	} else if account.Disabled {
		return protocol.OneTimeLink{}, fault.New(fault.AccountDisabled, "The account %q is disabled. Enable it first.", account.Name).With("name", account.Name)
	}
	life := invitationLife
	if account.ID == access.House || d.book.Load().Passwords[account.ID].Hash != "" {
		life = resetLife
	}
	return d.issue(origin, link{Purpose: SetPassword, Account: account.ID, Maker: by}, life)
}

// Pair returns a link that signs one more device in to its maker's account, in place of any earlier one.
func (d *Door) Pair(origin string, by Maker) (protocol.OneTimeLink, error) {
	return d.issue(origin, link{Purpose: SignInPhone, Account: by.Account, Maker: by}, phoneLife)
}

func (d *Door) issue(origin string, l link, life time.Duration) (protocol.OneTimeLink, error) {
	token := rand.Text()
	l.ExpiresAt = timeline.Time(time.Now().Add(life).UnixMilli())
	return protocol.OneTimeLink{URL: origin + LinkPath + "#" + token, ExpiresAt: l.ExpiresAt}, d.change(func(b *book) error {
		maps.DeleteFunc(b.Links, func(_ digest, earlier link) bool { return earlier.Account == l.Account && earlier.Purpose == l.Purpose })
		b.Links[digestOf(token)] = l
		return nil
	})
}

// Peek says what a link does and for whom, without using it up.
func (d *Door) Peek(token string) (Purpose, access.Account, error) {
	b := d.book.Load()
	l, found := b.Links[digestOf(token)]
	if !found || !d.stands(b, l) {
		return "", access.Account{}, errLinkSpent
	}
	return l.Purpose, d.People.Get(l.Account), nil
}

// Redeem uses a link up, and signs the browser in. One that sets a password ends the account's
// other sign-ins, and the local owner's takes a name too. A refusal leaves the link as it was.
func (d *Door) Redeem(ctx context.Context, token, name, chosen string, from Client) (pass Pass, err error) {
	purpose, account, err := d.Peek(token)
	var hash string
	if err == nil && purpose == SetPassword {
		hash, err = d.hasher.hash(ctx, chosen)
		if err == nil && account.ID == access.House && name != account.Name {
			_, err = d.People.Change(ctx, account.ID, func(a *access.Account) { a.Name = name })
		}
	}
	if err != nil {
		return pass, err
	}
	err = d.change(func(b *book) error {
		if l, found := b.Links[digestOf(token)]; !found || !d.stands(b, l) {
			return errLinkSpent
		}
		if delete(b.Links, digestOf(token)); purpose == SetPassword {
			b.shutOut(account.ID, "")
			b.Passwords[account.ID] = password{Hash: hash}
		}
		pass = b.admit(account.ID, from)
		return nil
	})
	if err == nil && purpose == SetPassword {
		d.copyToDatabase(account.ID, hash)
	}
	return pass, err
}
