package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// answer is what ask prints as JSON.
type answer struct {
	Conversation string          `json:"conversation"`
	Status       timeline.Status `json:"status"`
	Text         string          `json:"text"`
	Error        *fault.Error    `json:"error,omitempty"`
}

func (a *app) ask() *cobra.Command {
	var send protocol.Send
	var deep, detach, search bool
	var approve, at string
	var files []string
	var place placing
	cmd := &cobra.Command{
		Use:   "ask [flags] TEXT",
		Short: "Send a message and stream the answer",
		Long:  "Send a message and stream the answer. Piped input is added to TEXT.\nCtrl-C stops the reply and keeps what was written.",
		Example: `  parley ask "What is a monad?"
  git diff | parley ask --deep "Review this change"
  parley ask --attach receipt.heic "What did I pay?"
  parley ask --in ID "Go on"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if approve != "" && (detach || at != "" || approve != approveAll && approve != approveNone) {
				return usagef("--approve takes all or none, and cannot go with --detach or --at")
			}
			if cmd.Flags().Changed("search") {
				send.Search = &search
			}
			if send.Text, err = message(args); err != nil {
				return err
			} else if strings.TrimSpace(send.Text) == "" && len(files) == 0 {
				return usagef("ask needs a message, as TEXT or as piped input")
			}
			if err := place.apply(&send); err != nil {
				return err
			}
			if at != "" {
				due, err := time.Parse(time.RFC3339, at)
				if err != nil || due.UnixMilli() <= 0 {
					return usagef("--at takes a time such as %s", time.Now().Add(time.Hour).Format(time.RFC3339))
				}
				send.At = timeline.Time(due.UnixMilli())
			}
			if deep {
				send.Depth = timeline.Deep
			}
			sent, err := a.sendWith(send, files)
			if err != nil {
				return err
			}
			result := answer{Conversation: sent.Conversation.ID, Status: sent.Turn.Status}
			if detach || at != "" {
				return a.report(result, func() { say("%s\n", result.Conversation) })
			}
			return a.await(sent, approve)
		},
	}
	place.declare(cmd)
	flags := cmd.Flags()
	flags.StringVar(&send.Agent, "agent", "", "the agent that answers; with --in, it takes the conversation over")
	flags.StringVar(&send.Model, "model", "", "the model, as `PROVIDER/MODEL`")
	flags.BoolVar(&deep, "deep", false, "think longer")
	flags.StringVar(&send.Conversation, "in", "", "go on in the conversation with this `ID`")
	flags.StringArrayVar(&files, "attach", nil, "a `FILE` for the model to read (repeatable)")
	flags.BoolVar(&detach, "detach", false, "print the conversation's id once the message is saved, and leave")
	flags.BoolVar(&send.Task, "task", false, "make the new conversation a task, which works on until it is done")
	flags.StringVar(&at, "at", "", "leave the message in the queue until this RFC 3339 `TIME`")
	flags.StringArrayVar(&send.Delegates, "to", nil, "delegate the message to this `AGENT` (repeatable)")
	flags.BoolVar(&search, "search", false, "let the model search the web")
	flags.StringVar(&approve, "approve", "", "answer every approval: `all` or none")
	complete(cmd, "approve", cobra.FixedCompletions([]string{approveAll, approveNone}, cobra.ShellCompDirectiveNoFileComp))
	complete(cmd, "agent", a.agentNames)
	complete(cmd, "to", a.agentNames)
	complete(cmd, "model", a.modelRefs)
	complete(cmd, "in", a.conversationIDs)
	return cmd
}

func (a *app) sendWith(send protocol.Send, files []string) (sent protocol.Sent, err error) {
	if send.Attachments, err = a.attach(files); err == nil {
		sent, err = a.client.Conversations.Send(send)
	}
	if err != nil {
		a.discard(send.Attachments)
	}
	return sent, err
}
