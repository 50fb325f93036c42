package client

import (
	"context"
	"sync"
	"time"

	"github.com/creachadair/jrpc2/channel"
	"github.com/gofrs/flock"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
)

// Single returns a client of the runtime that is listening now. It never starts
// one and never connects again, so a call fails once that runtime has gone.
func Single(folders paths.Paths) (*Client, error) {
	rpc, err := dial(folders)
	if err != nil {
		return nil, errDisconnected.Because(err)
	}
	c := New(Options{Paths: folders, Dial: func() (channel.Channel, error) { return nil, errDisconnected }})
	c.rpc = rpc
	if err := greet(rpc, c.options); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// TakeOver makes way for a runtime in this process, by ending an idle one. It returns
// false if there is one in use. Otherwise clients wait, and start none, until started is called.
func TakeOver(ctx context.Context, folders paths.Paths) (started func(), free bool, err error) {
	turn := flock.New(folders.Lock("start"), flock.SetPermissions(0o600))
	if _, err := turn.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, false, err
	}
	started = sync.OnceFunc(func() { _ = turn.Unlock() })
	rpc, err := dial(folders)
	if err != nil {
		return started, true, nil
	}
	stalled := time.AfterFunc(helloTimeout, func() { _ = rpc.Close() })
	refused := fault.Is(call(rpc, "System.Quit", protocol.QuitRequest{IfIdle: true}, nil), fault.Busy)
	_ = rpc.Close()
	if !stalled.Stop() {
		err = errStalled
	} else if !refused {
		err = waitUntilGone(folders)
	}
	if refused || err != nil {
		started()
		return nil, false, err
	}
	return started, true, nil
}
