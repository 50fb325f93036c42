package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	var deep, detach bool
	cmd := &cobra.Command{
		Use:   "ask [flags] TEXT",
		Short: "Send a message and stream the answer",
		Long:  "Send a message and stream the answer. Piped input is added to TEXT.\nCtrl-C stops the reply and keeps what was written.",
		Example: `  parley ask "What is a monad?"
  git diff | parley ask --deep "Review this change"
  parley ask --in ID "Go on"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if send.Text, err = message(args); err != nil {
				return err
			}
			if deep {
				send.Depth = timeline.Deep
			}
			sent, err := a.send(send)
			if err != nil {
				return err
			}
			result := answer{Conversation: sent.Conversation.ID, Status: sent.Turn.Status}
			if detach {
				return a.report(result, func() { say("%s\n", result.Conversation) })
			}
			return a.await(sent)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&send.Agent, "agent", "", "the agent that answers a new conversation")
	flags.StringVar(&send.Model, "model", "", "the model, as `PROVIDER/MODEL`")
	flags.BoolVar(&deep, "deep", false, "think longer")
	flags.StringVar(&send.Conversation, "in", "", "go on in the conversation with this `ID`")
	flags.BoolVar(&detach, "detach", false, "print the conversation's id once the message is saved, and leave")
	complete(cmd, "agent", a.agentNames)
	complete(cmd, "model", a.modelRefs)
	complete(cmd, "in", a.conversationIDs)
	return cmd
}

// message joins the arguments and any piped input.
func message(args []string) (string, error) {
	text := strings.Join(args, " ")
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		piped, err := io.ReadAll(io.LimitReader(transform.NewReader(os.Stdin, unicode.BOMOverride(transform.Nop)), timeline.MaxMessage+1))
		if err != nil {
			return "", fmt.Errorf("read the piped input: %w", err)
		}
		if text != "" && len(piped) > 0 {
			text += "\n\n"
		}
		text += string(piped)
	}
	if strings.TrimSpace(text) == "" {
		return "", usagef("ask needs a message, as TEXT or as piped input")
	}
	if err := timeline.CheckLength(text); err != nil {
		return "", err
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errors.New("the message is not UTF-8 text; convert it first, as with `iconv -f BIG5 -t UTF-8`")
	}
	return text, nil
}

// send waits its turn behind a reply that is still being written.
func (a *app) send(send protocol.Send) (protocol.Sent, error) {
	for {
		if err := a.client.Events.Subscribe(); err != nil {
			return protocol.Sent{}, err
		}
		sent, err := a.client.Conversations.Send(send)
		if !fault.Is(err, fault.Busy) {
			return sent, err
		}
		for changed := false; !changed; {
			events, err := a.client.Events.Next()
			if err != nil {
				return sent, err
			}
			for _, e := range events {
				if e.Type == protocol.Quit {
					return sent, errors.New("the message was not sent, because Parley was told to quit")
				}
				changed = changed || e.Conversation == send.Conversation || e.Type == protocol.Missed
			}
		}
	}
}
