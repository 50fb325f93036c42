package api

import (
	"context"
	"encoding/base64"

	"github.com/skip2/go-qrcode"

	"parley/internal/access/signin"
	"parley/internal/fault"
	"parley/internal/protocol"
)

// SignIns are the browsers that are signed in, and the ways in.
type SignIns struct{ caller }

func (SignIns) forMembers() []string {
	return []string{"Mine", "Revoke", "RevokeOthers", "ChangePassword", "Pair"}
}

// Mine says whether the caller has a password, and where they are signed in.
func (s SignIns) Mine(context.Context) (protocol.AccountSignIns, error) {
	return s.backend.Door.Of(s.owner, s.signIn), nil
}

// List is Mine for every account, oldest first.
func (s SignIns) List(context.Context) (all []protocol.AccountSignIns, _ error) {
	for _, account := range s.backend.People.All() {
		all = append(all, s.backend.Door.Of(account.ID, s.signIn))
	}
	return all, nil
}

// Revoke signs one device out at once: one of the caller's, or for an administrator anyone's.
func (s SignIns) Revoke(_ context.Context, device protocol.ID) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Door.Revoke(s.account(), device.ID)
}

// RevokeOthers signs the caller out of every device but this one, and withdraws their unused links.
func (s SignIns) RevokeOthers(context.Context) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Door.RevokeAll(s.owner, s.signIn)
}

// RevokeAll signs an account out everywhere, and withdraws its unused links. ID may be its name.
func (s SignIns) RevokeAll(_ context.Context, id protocol.ID) error {
	if err := s.person(); err != nil {
		return err
	}
	account, err := s.backend.People.Find(id.ID)
	if err != nil {
		return err
	}
	return s.backend.Door.RevokeAll(account.ID, "")
}

// ChangePassword replaces the caller's, and signs their other devices out.
func (s SignIns) ChangePassword(ctx context.Context, change protocol.PasswordChange) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Door.ChangePassword(ctx, s.owner, s.signIn, change)
}

// Invite returns the link with which an account sets its password, the first or a new one.
// It replaces any earlier one. ID may be the account's name.
func (s SignIns) Invite(_ context.Context, id protocol.ID) (none protocol.OneTimeLink, _ error) {
	if err := s.person(); err != nil {
		return none, err
	}
	account, err := s.backend.People.Find(id.ID)
	if err != nil {
		return none, err
	}
	address := s.backend.Address()
	if address.Reach == protocol.NotServed {
		return none, fault.NotServing()
	}
	return s.backend.Door.Invite(address.Origin, account, signin.Maker{Account: s.owner, SignIn: s.signIn})
}

// Pair returns a QR code that signs a phone in to the caller's account, once and within minutes.
func (s SignIns) Pair(context.Context) (code protocol.PhoneCode, err error) {
	if err := s.person(); err != nil {
		return code, err
	}
	address := s.backend.Address()
	if address.Reach != protocol.Network {
		return code, fault.New(fault.OutOfPhonesReach, "A phone cannot reach Parley, which is not served on the network. An administrator can change that in Settings → Serving.")
	}
	if code.Link, err = s.backend.Door.Pair(address.Origin, signin.Maker{Account: s.owner, SignIn: s.signIn}); err != nil {
		return protocol.PhoneCode{}, err
	}
	code.Fingerprint = s.backend.Web.Status().Fingerprint
	const pixelsPerModule = 8
	picture, err := qrcode.Encode(code.Link.URL, qrcode.Medium, -pixelsPerModule)
	code.Image = "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
	return code, err
}
