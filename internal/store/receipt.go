package store

import (
	"time"

	"parley/internal/timeline"
)

// receiptLife is how long a client may stay away, and still learn what became of its message.
const receiptLife = 90 * 24 * time.Hour

// AddReceipt notes where a message went, unless its receipt is there already. It returns what is noted now.
func (tx *Tx) AddReceipt(owner, id, conversation string) (noted string, added bool, err error) {
	now := int64(timeline.Now())
	if err := tx.q.DeleteOldReceipts(tx.ctx, now-receiptLife.Milliseconds()); err != nil {
		return "", false, err
	}
	if rows, err := tx.q.AddReceipt(tx.ctx, owner, id, conversation, now); err != nil || rows > 0 {
		return conversation, err == nil, err
	}
	noted, err = tx.q.Receipt(tx.ctx, owner, id)
	return noted, false, err
}
