package conversation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// archiveLooks is the time between looks for idle conversations. With auto-archive off everywhere there are none.
const archiveLooks = time.Hour

// SetAutoArchive sets the wait of a sidebar folder or a project.
func (m *Manager) SetAutoArchive(ctx context.Context, owner string, rule protocol.AutoArchive) error {
	if rule.Days < 0 || rule.Days > protocol.MostIdleDays {
		return fault.BadRequest(fmt.Sprintf("auto-archive waits 1 to %d days, or 0 for never", protocol.MostIdleDays))
	}
	projects, _, err := m.Store.Projects(ctx, owner)
	if err == nil && (rule.ID == "" || m.checkFolder(ctx, owner, rule.ID) != nil) && !slices.ContainsFunc(projects, func(p agent.Project) bool { return p.ID == rule.ID }) {
		err = fault.New(fault.NotFound, "That folder or project has been deleted.")
	}
	if err == nil {
		err = m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveAutoArchive(owner, rule.ID, rule.Days) })
	}
	if err == nil {
		m.Events.Publish(owner, protocol.Event{Type: protocol.FoldersChanged})
		signal(m.archiveChanged)
	}
	return err
}

// archiveIdle is no timer in the sense of HasTimers: what falls due while Parley is closed is done at its next start.
func (m *Manager) archiveIdle() {
	for {
		rules, err := m.Store.AutoArchives(m.ctx)
		for _, rule := range rules {
			err = errors.Join(err, m.archiveSection(rule))
		}
		if err != nil && m.ctx.Err() == nil {
			slog.Error("archive idle conversations", "error", err)
		}
		var look <-chan time.Time
		if len(rules) > 0 || err != nil {
			look = time.After(archiveLooks)
		}
		select {
		case <-look:
		case <-m.archiveChanged:
		case <-m.ctx.Done():
			return
		}
	}
}

func (m *Manager) archiveSection(rule store.AutoArchive) error {
	since := timeline.Time(time.Now().Add(-time.Duration(rule.Days) * 24 * time.Hour).UnixMilli())
	ids, err := m.Store.Idle(m.ctx, rule.Owner, rule.Section, since)
	groups, groupsErr := m.Store.Groups(m.ctx, rule.Owner)
	// The sidebar shows a group's members where the group is, whatever their own folder or project.
	for _, group := range groups {
		if ids = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(group.Members, id) }); group.Folder == rule.Section {
			ids = append(ids, group.Members...)
		}
	}
	err = errors.Join(err, groupsErr)
	for i := 0; err == nil && i < len(ids); i++ {
		err = m.with(m.ctx, rule.Owner, ids[i], func(l *live, c timeline.Conversation) (err error) {
			var below []timeline.Conversation
			if c.Leads {
				below, err = m.Store.Below(m.ctx, l.owner, c)
			}
			wanted := func(c timeline.Conversation) bool { return !c.IdleSince(since) || m.Events.InFront(l.owner, c.ID) }
			if err != nil || c.Archived || slices.ContainsFunc(append(below, c), wanted) {
				return err
			}
			c.Archived = true
			return l.commit(c)
		})
		if fault.Is(err, fault.NotFound) {
			err = nil
		}
	}
	return err
}
