// Package backup copies the database with the files that it names, and puts such a copy back.
//
// A copy is laid out as a data folder is, and has its name only once it is whole and checked.
// Stored files never change, so a copy shares them by hard links where it can.
package backup

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/store"
)

// Options are what a Keeper works with.
type Options struct {
	Paths paths.Paths
	Store *store.Store
	// Daily reports whether the daily backup is on, and Changed is told when List may have changed.
	Daily   func() bool
	Changed func()
}

// Keeper is safe for concurrent use.
type Keeper struct {
	Options
	ctx     context.Context
	cancel  context.CancelFunc
	all     sync.WaitGroup
	busy    atomic.Int32
	problem atomic.Pointer[fault.Error]
	// switched wakes the daily loop, and tidied is closed once what an earlier runtime left half done is gone.
	switched, tidied chan struct{}

	mu sync.Mutex
	// uploadID names the backup that was last received, which waits at upload.
	uploadID string
	upload   paths.Paths
}

// New returns a Keeper, which must be closed before its store.
func New(options Options) *Keeper {
	k := &Keeper{Options: options, switched: make(chan struct{}, 1), tidied: make(chan struct{})}
	k.ctx, k.cancel = context.WithCancel(context.Background())
	k.all.Go(k.keepDaily)
	return k
}

// Close abandons the copies that are being made.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.cancel()
	k.mu.Unlock()
	k.all.Wait()
	k.Discard()
}

// Busy reports whether a copy is being made or read.
func (k *Keeper) Busy() bool { return k.busy.Load() > 0 }

// work runs a job in a new folder, which it removes afterwards unless the job has moved it.
func (k *Keeper) work(ctx context.Context, job func(context.Context, paths.Paths) error) error {
	k.mu.Lock()
	if k.ctx.Err() != nil {
		k.mu.Unlock()
		return fault.New(fault.Disconnected, "Parley is quitting. Try again in a moment.")
	}
	k.all.Add(1)
	k.mu.Unlock()
	defer k.all.Done()
	k.busy.Add(1)
	defer k.busy.Add(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(k.ctx, cancel)()
	<-k.tidied
	return inScratch(k.Paths, func(folder paths.Paths) error { return job(ctx, folder) })
}

// List returns those in the data folder.
func (k *Keeper) List() protocol.Backups {
	all, _ := k.listed() // they are needed most when the database cannot be read
	return protocol.Backups{Kept: all, Problem: k.problem.Load()}
}

// Delete erases one of them.
func (k *Keeper) Delete(ctx context.Context, name string) error {
	defer k.Changed()
	return k.work(ctx, func(_ context.Context, scratch paths.Paths) error {
		found, err := kept.Find(k.Paths, name)
		if err != nil {
			return err
		}
		// Moved first, so that no crash leaves a part of it on offer.
		return fault.OfWrite(os.Rename(found.Data, filepath.Join(scratch.Data, name)))
	})
}

// Write makes a backup now, as one file. It writes nothing until the copy has passed its check.
func (k *Keeper) Write(ctx context.Context, to io.Writer) error {
	return k.work(ctx, func(ctx context.Context, scratch paths.Paths) error {
		if err := k.snapshot(ctx, scratch); err != nil {
			return err
		}
		return kept.Pack(to, scratch.Database(), func(string) bool { return true })
	})
}

func (k *Keeper) snapshot(ctx context.Context, into paths.Paths) error {
	if err := checkRoom(k.Paths.Database()); err != nil {
		return err
	}
	return k.Store.Snapshot(ctx, into.Database(), func(named store.Named) error { return share(ctx, named, k.Paths, into) })
}

// Receive checks a backup file, and holds it under an id for Restore.
func (k *Keeper) Receive(ctx context.Context, id string, file io.Reader) error {
	return k.work(ctx, func(ctx context.Context, scratch paths.Paths) error {
		if err := prepare(ctx, k.Paths, Source{File: file}, scratch); err != nil {
			return err
		}
		k.Discard()
		k.mu.Lock()
		defer k.mu.Unlock()
		k.uploadID, k.upload.Data = id, scratch.Data+".ready"
		return fault.OfWrite(os.Rename(scratch.Data, k.upload.Data))
	})
}

// Discard erases what Receive holds.
func (k *Keeper) Discard() {
	k.mu.Lock()
	defer k.mu.Unlock()
	_ = os.RemoveAll(k.upload.Data) // or else the next start does
	k.uploadID, k.upload.Data = "", ""
}

// Restore makes a kept or a received backup the data of the next start, which must follow at once.
func (k *Keeper) Restore(ctx context.Context, id string) error {
	return k.work(ctx, func(ctx context.Context, scratch paths.Paths) error {
		k.mu.Lock()
		received, upload := id != "" && id == k.uploadID, k.upload
		k.mu.Unlock()
		if received {
			return commit(k.Paths, upload)
		} else if err := prepare(ctx, k.Paths, Source{Name: id}, scratch); err != nil {
			return err
		}
		return commit(k.Paths, scratch)
	})
}
