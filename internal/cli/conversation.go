package cli

import (
	"cmp"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/child"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/words"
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
				if len(all) == 0 {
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

// transcript is what show prints as JSON.
type transcript struct {
	timeline.Conversation
	Turns []timeline.Turn `json:"turns"`
	Items []timeline.Item `json:"items"`
}

func (a *app) show() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             "Print a conversation",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(a.conversationIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			whole, err := a.transcript(args[0])
			if err != nil {
				return err
			}
			// A script that polls with --json, or an agent, is not the person reading it.
			if whole.Unread > 0 && !a.json && os.Getenv(child.Marker) == "" {
				_ = a.client.Conversations.Change(protocol.Change{ID: whole.ID, Read: true}) // a full disk must not keep it from showing
			}
			return a.report(whole, whole.print)
		},
	}
}

func (a *app) transcript(id string) (whole transcript, err error) {
	if whole.Conversation, err = a.client.Conversations.Get(protocol.ID{ID: id}); err != nil {
		return whole, err
	}
	whole.Turns, whole.Items = []timeline.Turn{}, []timeline.Item{}
	for after := (timeline.Cursor{}); ; {
		page, err := a.client.Conversations.Read(protocol.Read{Conversation: id, After: &after, Limit: pageSize})
		if err != nil {
			return whole, err
		}
		for _, turn := range page.Turns {
			if turn.Position > after.Position {
				whole.Turns = append(whole.Turns, turn)
			}
		}
		// A running turn always comes whole, so it replaces what the page before had of it.
		if len(page.Items) > 0 && page.First.Position == after.Position && page.First.Seq <= after.Seq {
			whole.Items = slices.DeleteFunc(whole.Items, func(item timeline.Item) bool { return item.Turn == page.Items[0].Turn })
		}
		whole.Items = append(whole.Items, page.Items...)
		if !page.HasLater {
			return whole, nil
		}
		after = page.Last
	}
}

func (t transcript) print() {
	say("# %s\n", t.Title)
	items := t.Items
	for _, turn := range t.Turns {
		for ; len(items) > 0 && items[0].Turn == turn.ID; items = items[1:] {
			switch item := items[0]; item.Kind {
			case timeline.User:
				say("\n## You\n\n%s\n", item.Text)
				for _, a := range item.Attachments {
					say("[Attached: %s]\n", a.Name)
				}
			case timeline.Assistant:
				say("\n## %s\n\n%s\n", cmp.Or(turn.ModelName, turn.AgentName), item.Text)
			case timeline.Tool:
				say("\n[%s %s: %s]\n", item.Call.Tool, item.Call.Arguments, item.Call.State)
			case timeline.DelegationItem:
				say("\n[%s %s: %s, in %s]\n%s\n", item.Call.Tool, item.Call.Arguments, item.Call.State, item.Values[timeline.ChildValue], item.Text)
			case timeline.Plan:
				for _, step := range item.Steps {
					say("[%s] %s\n", step.State, step.Text)
				}
			case timeline.GoalItem:
				say("\n[goal %s: %s]\n", item.Goal.Phase, item.Goal.Objective)
			case timeline.Notice:
				say("\n[%s]\n", words.English.Notice(item))
			}
		}
		if turn.Error != nil {
			say("\n[%s: %s]\n", turn.Status, turn.Error.Message)
		} else if turn.Status != timeline.Completed {
			say("\n[%s]\n", turn.Status)
		}
	}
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
