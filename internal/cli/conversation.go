package cli

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// pageSize asks for as much as the runtime gives at once.
const pageSize = 1000

func (a *app) list() *cobra.Command {
	var list protocol.List
	var limit int
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List conversations, newest first",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			all, err := a.newest(list, limit)
			if err != nil {
				return err
			}
			return a.report(all, func() {
				if len(all) == 0 && (list.Archived || list.Filter != "") {
					remark("No conversation matches.")
				} else if len(all) == 0 {
					remark("No conversations. Start one with `parley ask TEXT`.")
				}
				var rows [][]string
				for _, c := range all {
					rows = append(rows, []string{c.ID, time.UnixMilli(int64(c.LastMessageAt)).Format("2006-01-02 15:04"), string(c.Status), unreadMark(c) + c.Title})
				}
				table(rows)
			})
		},
	}
	cmd.Flags().BoolVar(&list.Archived, "archived", false, "list the archived conversations instead")
	cmd.Flags().StringVar(&list.Filter, "title", "", "only titles that contain this `TEXT`")
	cmd.Flags().IntVarP(&limit, "limit", "n", 0, "at most `N` conversations")
	return cmd
}

func unreadMark(c timeline.Conversation) string {
	if c.Unread > 0 {
		return "● "
	}
	return ""
}

// newest returns the limit latest conversations, or with no limit all of them.
func (a *app) newest(list protocol.List, limit int) ([]timeline.Conversation, error) {
	all := []timeline.Conversation{}
	list.Limit = pageSize
	for {
		page, err := a.client.Conversations.List(list)
		if err != nil {
			return nil, err
		}
		all = append(all, page.Conversations...)
		// Starred ones come first whatever their age, so they do not count.
		enough := limit > 0 && len(all) >= limit && !all[len(all)-limit].Starred
		if list.After = page.Next; page.Next == "" || enough {
			break
		}
	}
	slices.SortFunc(all, timeline.NewestFirst)
	if limit > 0 {
		all = all[:min(limit, len(all))]
	}
	return all, nil
}

func (a *app) stop() *cobra.Command {
	return &cobra.Command{
		Use:               "stop ID",
		Short:             "Stop a conversation's reply, and keep what it wrote",
		Long:              "Stop a conversation's reply, and keep what it wrote.\nRunning tools finish first; a second stop ends them.",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(a.conversationIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			id := protocol.ID{ID: args[0]}
			if err := a.client.Conversations.Stop(id); err != nil {
				return err
			}
			c, err := a.client.Conversations.Get(id)
			if err != nil {
				return err
			}
			return a.report(c, func() { say("%s\n", c.Status) })
		},
	}
}

func (a *app) fork() *cobra.Command {
	var fork protocol.Fork
	var cmd *cobra.Command
	cmd = named("fork ID", "Copy a conversation, and print the copy's id", a.conversationIDs, func(id protocol.ID) error {
		if fork.Conversation = id.ID; cmd.Flags().Changed("turn") && fork.Position < 1 {
			return usagef("--turn counts from 1")
		}
		c, err := a.client.Conversations.Fork(fork)
		if err != nil {
			return err
		}
		return a.report(c, func() { say("%s\n", c.ID) })
	})
	cmd.Flags().IntVar(&fork.Position, "turn", 0, "copy only the first `N` turns")
	cmd.Flags().BoolVar(&fork.Worktree, "worktree", false, "work in a new worktree, with the files as that turn left them")
	return cmd
}
