package credit

import (
	"cmp"
	"context"
	"math"
	"strings"
	"unicode/utf8"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
)

const (
	ledgerPage = 50
	maxNote    = 200 // characters
)

func (m *Meter) balance(ctx context.Context, owner string) (protocol.Money, error) {
	if err := m.settle(ctx, owner); err != nil {
		return 0, err
	}
	return m.Store.Balance(ctx, owner)
}

func (m *Meter) balanceOf(ctx context.Context, account access.Account) (protocol.Balance, error) {
	amount, err := m.balance(ctx, account.ID)
	return protocol.Balance{Account: account.ID, Name: account.Name, Amount: amount}, err
}

// Balances returns those of everyone who pays in credits.
func (m *Meter) Balances(ctx context.Context) ([]protocol.Balance, error) {
	all := []protocol.Balance{}
	for _, account := range m.People.All() {
		if account.ID == access.House {
			continue
		}
		balance, err := m.balanceOf(ctx, account)
		if all = append(all, balance); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Grant adds an entry to the ledger, and returns the balance after it.
func (m *Meter) Grant(ctx context.Context, grantor string, grant protocol.CreditGrant) (protocol.Balance, error) {
	account, err := m.People.Find(grant.Account)
	amount, amountErr := parse(grant.Credits, protocol.Credit, -mostAmount, mostAmount)
	note := strings.Join(strings.Fields(grant.Note), " ")
	switch err = cmp.Or(err, amountErr); {
	case err != nil:
	case account.ID == access.House:
		err = fault.New(fault.OwnerPaysNot, "The owner of this machine pays no credits. To limit their spending, set a monthly budget.")
	case amount == 0:
		err = fault.New(fault.NothingGranted, "A grant of 0 changes nothing. Give a number above 0, or one below 0 to take credits back.")
	case utf8.RuneCountInString(note) > maxNote:
		err = fault.New(fault.LongNote, "The note is longer than %d characters. Shorten it.", maxNote)
	default:
		err = m.Store.Write(ctx, func(tx *store.Tx) error { return tx.GrantCredits(account.ID, grantor, amount, note) })
	}
	if err != nil {
		return protocol.Balance{}, err
	}
	m.announce(account.ID)
	return m.balanceOf(context.WithoutCancel(ctx), account)
}

// Ledger returns a page of an account's entries.
func (m *Meter) Ledger(ctx context.Context, reader Reader, read protocol.LedgerRead) (ledger protocol.Ledger, _ error) {
	account, err := m.subject(reader, cmp.Or(read.Account, reader.Account))
	if err != nil {
		return ledger, err
	}
	names, err := m.agentNames(ctx, reader)
	if err == nil {
		ledger.Balance, err = m.balanceOf(ctx, account)
	}
	if err == nil {
		ledger.Entries, err = m.Store.Ledger(ctx, account.ID, cmp.Or(read.Before, math.MaxInt64), ledgerPage+1)
	}
	if ledger.More = len(ledger.Entries) > ledgerPage; ledger.More {
		ledger.Entries = ledger.Entries[:ledgerPage]
	}
	for i := range ledger.Entries {
		entry := &ledger.Entries[i]
		if entry.AgentName, entry.Grantor = names[entry.Agent], m.People.Get(entry.Grantor).Name; entry.AgentName == "" {
			entry.Agent = ""
		}
	}
	return ledger, err
}
