package backup

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/access"
	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/store"
)

const (
	dailiesKept = 3
	// firstLook comes after a launch has settled, and well before an idle runtime leaves.
	firstLook = 10 * time.Second
	// laterLooks stand in for a timer until midnight, which would not count a laptop's sleep.
	laterLooks = time.Hour
	// upgradeCopyLife keeps deleted text from lasting longer there than in the daily backups.
	upgradeCopyLife = dailiesKept * 24 * time.Hour
)

// Look has the daily backup made now, if it is due.
func (k *Keeper) Look() {
	select {
	case k.switched <- struct{}{}:
	default:
	}
}

func (k *Keeper) keepDaily() {
	tidy(k.Paths)
	close(k.tidied)
	for wait := firstLook; ; wait = laterLooks {
		select {
		case <-time.After(wait):
		case <-k.switched:
		case <-k.ctx.Done():
			return
		}
		if k.due() {
			k.makeDaily()
		}
		if k.problem.Load() == nil {
			expireUpgradeCopies(k.Paths)
		}
	}
}

// listed marks the dailies of another database, such as one that was moved away. They may be all that is left of it.
func (k *Keeper) listed() ([]protocol.Backup, error) {
	all := kept.List(k.Paths)
	own, err := k.Store.Identity(k.ctx)
	for i, b := range all {
		copied := paths.Paths{Data: filepath.Join(k.Paths.Backups(), b.Name)}
		all[i].Foreign = b.Kind == protocol.DailyBackup && err == nil && store.IdentityOf(k.ctx, copied.Database()) != own
	}
	return all, err
}

// dailies are those that a new one may replace.
func (k *Keeper) dailies() []protocol.Backup {
	all, err := k.listed()
	return slices.DeleteFunc(all, func(b protocol.Backup) bool { return err != nil || b.Kind != protocol.DailyBackup || b.Foreign })
}

// due goes by the calendar, so that someone who comes a little earlier than yesterday has one too.
func (k *Keeper) due() bool {
	today := time.Now().Format(time.DateOnly)
	return k.Daily() && k.worthKeeping() &&
		!slices.ContainsFunc(k.dailies(), func(b protocol.Backup) bool { return time.UnixMilli(int64(b.At)).Format(time.DateOnly) == today })
}

// worthKeeping is true of anyone's conversation, and of a team's accounts.
func (k *Keeper) worthKeeping() bool {
	if accounts, err := k.Store.Accounts(k.ctx); err != nil || len(accounts) > 1 {
		return true
	}
	return slices.ContainsFunc([]bool{false, true}, func(archived bool) bool {
		page, err := k.Store.Conversations(k.ctx, access.House, protocol.List{Archived: archived, Limit: 1})
		return err != nil || len(page.Conversations) > 0
	})
}

func (k *Keeper) makeDaily() {
	earlier := k.dailies()
	err := k.work(k.ctx, func(ctx context.Context, scratch paths.Paths) error {
		if err := k.snapshot(ctx, scratch); err != nil {
			return err
		}
		return fault.OfWrite(publish(scratch.Data, kept.NewFolder(k.Paths, protocol.DailyBackup, time.Now())))
	})
	for i := dailiesKept - 1; err == nil && i < len(earlier); i++ {
		err = k.Delete(k.ctx, earlier[i].Name)
	}
	if k.problem.Store(nil); err != nil && k.ctx.Err() == nil {
		slog.Error("make the daily backup", "error", err)
		k.problem.Store(fault.From(err))
	}
	k.Changed()
}

func expireUpgradeCopies(folders paths.Paths) {
	entries, _ := os.ReadDir(folders.Data)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, filepath.Base(folders.Database())+".v") && strings.Contains(name, ".backup") {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > upgradeCopyLife {
				_ = os.Remove(filepath.Join(folders.Data, name)) // or else the next look does
			}
		}
	}
}
