package conversation

import (
	"context"

	"parley/internal/fault"
	"parley/internal/store"
)

const longestReceipt = 64

var (
	errBadReceipt  = fault.BadRequest("a receipt has 1 to 64 characters")
	errUsedReceipt = fault.BadRequest("that message was sent already, or called off; give a new one a new receipt")
)

// receipt is a step of the commit that takes a message, and fails that commit for one which has been taken or called off.
func (l *live) receipt(o opening) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		if o.Receipt == "" {
			return nil
		} else if len(o.Receipt) > longestReceipt {
			return errBadReceipt
		}
		_, added, err := tx.AddReceipt(l.owner, o.Receipt, l.id)
		if err == nil && !added {
			return errUsedReceipt
		}
		return err
	}
}

// Settle returns the conversation that a message went to. If it returns none, the message is
// called off for good, even if it is still on its way over a connection that was given up.
func (m *Manager) Settle(ctx context.Context, owner, receipt string) (conversation string, err error) {
	if receipt == "" || len(receipt) > longestReceipt {
		return "", errBadReceipt
	}
	err = m.Store.Write(ctx, func(tx *store.Tx) (err error) {
		conversation, _, err = tx.AddReceipt(owner, receipt, "")
		return err
	})
	return conversation, err
}
