package client

import (
	"context"
	"net"
	"os"
	"time"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"
	"github.com/gofrs/flock"

	"parley/internal/child"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/version"
)

const (
	// connectAttempts covers a runtime that leaves as it is reached, and one of another version.
	connectAttempts = 4
	helloTimeout    = 10 * time.Second
	quitTimeout     = 30 * time.Second
)

func connect(options Options) (rpc *jrpc2.Client, err error) {
	for range connectAttempts {
		if rpc, err = dial(options.Paths); err != nil {
			if rpc, err = startAndDial(options); err != nil {
				return nil, err
			}
		}
		if err = greet(rpc, options); err == nil {
			return rpc, nil
		}
		_ = rpc.Close()
		if !fault.Is(err, fault.Disconnected) {
			break
		}
	}
	return nil, err
}

func dial(folders paths.Paths) (*jrpc2.Client, error) {
	socket, err := folders.Socket()
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(context.Background(), "unix", socket)
	if err != nil {
		return nil, err
	}
	return jrpc2.NewClient(channel.Line(conn, conn), nil), nil
}

// greet returns a Disconnected fault when connecting again may help.
func greet(rpc *jrpc2.Client, options Options) error {
	var hello protocol.Hello
	stalled := time.AfterFunc(helloTimeout, func() { _ = rpc.Close() })
	err := call(rpc, "System.Hello", nil, &hello)
	if !stalled.Stop() {
		return fault.OfStart(errStalled)
	} else if err != nil {
		return err
	}
	if hello.Version != version.Version {
		mismatch := fault.New(fault.VersionMismatch, "Parley %s is still in use, and this is %s. Let it finish and close its window, or end it with `parley quit`.",
			hello.Version, version.Version)
		if err := call(rpc, "System.Quit", protocol.QuitRequest{IfIdle: true}, nil); fault.Is(err, fault.Busy) {
			return mismatch
		}
		_ = rpc.Close()
		if err := waitUntilGone(options.Paths); err != nil {
			return mismatch
		}
		return fault.New(fault.Disconnected, "This is Parley %s, but the parley program beside it is %s. Install both again.", version.Version, hello.Version)
	}
	if os.Getenv(child.Marker) != "" {
		return call(rpc, "System.DeclareChild", nil, nil)
	}
	if candidates := provider.Candidates(os.Getenv); hello.FirstRun && options.Discover && len(candidates) > 0 {
		// What is not found can still be added by hand, so a failure must not keep the client out.
		_ = call(rpc, "Providers.Discover", protocol.Discover{Candidates: candidates}, nil)
	}
	return nil
}

// Running reports whether a runtime is listening, without starting one.
func Running(folders paths.Paths) bool {
	rpc, err := dial(folders)
	if err == nil {
		_ = rpc.Close()
	}
	return err == nil
}

// Quit ends the runtime, whatever its version, and waits until it has let go of
// the data. It reports whether there was one.
func Quit(folders paths.Paths) (bool, error) {
	rpc, err := dial(folders)
	if err != nil {
		return false, nil // nothing listens, so nothing runs
	}
	_ = call(rpc, "System.Quit", protocol.QuitRequest{}, nil) // the lock tells whether it worked
	_ = rpc.Close()
	return true, waitUntilGone(folders)
}

func waitUntilGone(folders paths.Paths) error {
	ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
	defer cancel()
	lock := flock.New(folders.Lock("runtime"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fault.New(fault.Busy, "Parley's runtime has not left yet. Its log is %s.", folders.Log()).Because(err)
	}
	return lock.Unlock()
}
