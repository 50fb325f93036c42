package api

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const maxMembers = 12

var errNoGroup = fault.New(fault.NotFound, "That group has been dissolved.")

// Groups hold conversations of one workspace, to be seen side by side.
type Groups struct{ caller }

func (Groups) forMembers() []string {
	return []string{"List", "Save", "Move", "Dissolve", "SetAutoContinue", "Compare"}
}

// List returns them in order, with their members. A group whose members have all been deleted is left out.
func (s Groups) List(ctx context.Context) (protocol.Groups, error) {
	groups, err := s.backend.Store.Groups(ctx, s.owner)
	folders, foldersErr := s.backend.Store.Folders(ctx, s.owner)
	listed := protocol.Groups{Groups: []protocol.Group{}, Members: []timeline.Conversation{}}
	for _, group := range groups {
		members, err := s.members(ctx, &group)
		if err != nil {
			return listed, err
		}
		if !slices.ContainsFunc(folders, func(folder protocol.Folder) bool { return folder.ID == group.Folder }) {
			group.Folder = ""
		}
		if len(members) > 0 {
			listed.Groups, listed.Members = append(listed.Groups, group), append(listed.Members, members...)
		}
	}
	for _, member := range listed.Members {
		if member.Leads && err == nil {
			var below []timeline.Conversation
			below, err = s.backend.Store.Below(ctx, s.owner, member)
			listed.Members = append(listed.Members, slices.DeleteFunc(below, func(c timeline.Conversation) bool {
				return slices.ContainsFunc(listed.Members, func(other timeline.Conversation) bool { return other.ID == c.ID })
			})...)
		}
	}
	return listed, cmp.Or(err, foldersErr)
}

// members also takes the deleted ones out of the group.
func (s Groups) members(ctx context.Context, group *protocol.Group) (members []timeline.Conversation, err error) {
	var present []string
	for _, id := range group.Members {
		if c, err := s.backend.Store.Conversation(ctx, s.owner, id); err == nil && !slices.Contains(present, id) {
			members, present = append(members, c), append(present, id)
		} else if err != nil && !fault.Is(err, fault.NotFound) {
			return nil, err
		}
	}
	group.Members = present
	return members, nil
}

// Save changes a group, or with no id makes one. Its members leave any other, and with none it is dissolved.
func (s Groups) Save(ctx context.Context, group protocol.Group) (_ protocol.Group, err error) {
	if group.Name, err = agent.CleanName(group.Name); err != nil {
		return group, err
	} else if len(group.Members) > maxMembers {
		return group, fault.BadRequest("a group holds at most 12 conversations")
	}
	members, err := s.members(ctx, &group)
	if err != nil {
		return group, err
	}
	if !group.Compared && slices.ContainsFunc(members, func(c timeline.Conversation) bool { return c.Workspace.Path != members[0].Workspace.Path }) {
		return group, fault.New(fault.MixedWorkspaces, "A group holds conversations of one folder or worktree. Make a group for each.")
	}
	err = s.change(ctx, group.ID, func(all []protocol.Group, at int) []protocol.Group {
		for i := range all {
			all[i].Members = slices.DeleteFunc(all[i].Members, func(id string) bool { return slices.Contains(group.Members, id) })
		}
		if at < 0 {
			group.ID = timeline.NewID()
			return slices.Insert(all, 0, group)
		}
		return slices.Replace(all, at, at+1, group)
	})
	return group, err
}

// Move shifts a group among the others.
func (s Groups) Move(ctx context.Context, move protocol.Move) error {
	return s.change(ctx, move.ID, func(all []protocol.Group, at int) []protocol.Group { return shifted(all, at, move.By) })
}

// Dissolve removes a group. Its conversations stay.
func (s Groups) Dissolve(ctx context.Context, id protocol.ID) error {
	return s.change(ctx, id.ID, func(all []protocol.Group, _ int) []protocol.Group {
		return slices.DeleteFunc(all, func(group protocol.Group) bool { return group.ID == id.ID })
	})
}

// SetAutoContinue switches it for each of a group's tasks.
func (s Groups) SetAutoContinue(ctx context.Context, set protocol.Switch) error {
	groups, err := s.backend.Store.Groups(ctx, s.owner)
	at := slices.IndexFunc(groups, func(group protocol.Group) bool { return group.ID == set.ID })
	if at < 0 {
		return cmp.Or[error](err, errNoGroup)
	}
	members, err := s.members(ctx, &groups[at])
	for _, c := range members {
		err = errors.Join(err, s.backend.Conversations.Change(ctx, s.owner, protocol.Change{ID: c.ID, AutoContinue: &set.On}))
	}
	return err
}

// Compare sends one message to several agents or models, and returns their split group. Each that has a workspace gets its own.
func (s Groups) Compare(ctx context.Context, compare protocol.Compare) (protocol.Group, error) {
	if err := s.person(); err != nil {
		return protocol.Group{}, err
	}
	title, begun, err := s.backend.Conversations.Compare(ctx, s.owner, compare)
	if len(begun) == 0 {
		return protocol.Group{}, err
	}
	name, _ := timeline.ShortTitle(title)
	group := protocol.Group{Name: name, Split: true, Compared: true}
	for _, c := range begun {
		group.Members = append(group.Members, c.ID)
	}
	group, saveErr := s.Save(context.WithoutCancel(ctx), group)
	return group, cmp.Or(err, saveErr)
}

func (s Groups) change(ctx context.Context, id string, amend func(all []protocol.Group, at int) []protocol.Group) error {
	err := s.backend.Store.Write(ctx, func(tx *store.Tx) error {
		return tx.ChangeGroups(s.owner, func(all []protocol.Group) ([]protocol.Group, error) {
			at := slices.IndexFunc(all, func(group protocol.Group) bool { return group.ID == id })
			if at < 0 && id != "" {
				return nil, errNoGroup
			}
			return slices.DeleteFunc(amend(all, at), func(group protocol.Group) bool { return len(group.Members) == 0 }), nil
		})
	})
	if err == nil {
		s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.GroupsChanged})
	}
	return err
}

// shifted moves one of a list, if it is there, by so many places or to an end.
func shifted[T any](all []T, at, by int) []T {
	if at < 0 {
		return all
	}
	moved := all[at]
	return slices.Insert(slices.Delete(all, at, at+1), min(max(at+by, 0), len(all)-1), moved)
}
