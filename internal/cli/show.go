package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"parley/internal/child"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/words"
)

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
