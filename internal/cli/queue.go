package cli

import (
	"time"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (a *app) queue() *cobra.Command {
	cmd := named("queue ID", "List the messages that wait in a conversation", a.conversationIDs, func(id protocol.ID) error {
		queue, err := a.client.Queue.List(id)
		if err != nil {
			return err
		}
		c, err := a.client.Conversations.Get(id)
		if err != nil {
			return err
		}
		return a.report(queue, func() {
			var rows [][]string
			for _, q := range queue {
				when := ""
				if q.At != 0 {
					when = time.UnixMilli(int64(q.At)).Format("2006-01-02 15:04")
				}
				if q.Missed {
					when += " (missed)"
				}
				text, _ := timeline.ShortTitle(q.Text)
				rows = append(rows, []string{q.ID, when, text})
			}
			if table(rows); c.Paused && len(queue) > 0 {
				remark("The queue is paused; `parley queue resume %s` goes on.", id.ID)
			}
		})
	})
	action := func(use, short string, action protocol.QueueAction, arguments int) {
		cmd.AddCommand(&cobra.Command{
			Use: use, Short: short, Args: cobra.ExactArgs(arguments), ValidArgsFunction: firstArgument(a.conversationIDs),
			RunE: func(_ *cobra.Command, args []string) error {
				return a.client.Queue.Change(protocol.QueueChange{Conversation: args[0], ID: args[arguments-1], Action: action})
			},
		})
	}
	action("now ID MESSAGE", "Send one at once, interrupting the turn", protocol.SendNow, 2)
	action("steer ID MESSAGE", "Put one into the running turn", protocol.Steer, 2)
	action("delete ID MESSAGE", "Delete one", protocol.DeleteQueued, 2)
	action("resume ID", "Go on after a Stop or a failure", protocol.ResumeQueue, 1)
	action("clear ID", "Delete them all", protocol.ClearQueue, 1)
	return cmd
}
