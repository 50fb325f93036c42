package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// The values of --approve.
const (
	approveAll  = "all"
	approveNone = "none"
)

var errWaiting = errors.New("the reply waits for an approval; see `parley approvals`")

// approval is what approvals prints as JSON.
type approval struct {
	ID           string           `json:"id"`
	Conversation string           `json:"conversation"`
	Tool         string           `json:"tool"`
	Arguments    json.RawMessage  `json:"arguments"`
	ExpiresAt    timeline.Time    `json:"expiresAt"`
	Effect       *timeline.Effect `json:"effect,omitempty"`
	Scopes       []string         `json:"scopes,omitempty"`
	Form         *timeline.Form   `json:"form,omitempty"`
}

func describe(card protocol.Pending) string {
	if form := card.Card.Form; form != nil {
		return describeForm(*form)
	} else if e := card.Call.Effect; e != nil && (e.Command != "" || len(e.Diffs) > 0) {
		return card.Call.Tool + describeEffect(*e)
	}
	if card.Call.Tool == tool.SendEmail {
		return card.Call.Tool + "\n" + asEmail(card.Call.Arguments)
	}
	var arguments bytes.Buffer
	_ = json.Indent(&arguments, []byte(card.Call.Arguments), "", "  ") // they have passed their schema
	if e := card.Call.Effect; e != nil {
		summary := ""
		if e.Summary != "" {
			summary = fmt.Sprintf("%q ", e.Summary)
		}
		return card.Call.Tool + " " + summary + arguments.String() + describeEffect(*e)
	}
	return card.Call.Tool + " " + arguments.String()
}

// asEmail indents the body, so that no line of it can pass for a header or for Parley's own.
func asEmail(arguments string) string {
	var mail struct {
		To, Cc, Bcc   []string
		Subject, Body string
	}
	if json.Unmarshal([]byte(arguments), &mail) != nil {
		return arguments
	}
	var text strings.Builder
	for i, values := range [][]string{mail.To, mail.Cc, mail.Bcc, {mail.Subject}} {
		if len(values) > 0 {
			fmt.Fprintf(&text, "%s: %s\n", []string{"To", "Cc", "Bcc", "Subject"}[i], strings.Join(strings.Fields(strings.Join(values, ", ")), " "))
		}
	}
	return text.String() + "\n    " + strings.ReplaceAll(mail.Body, "\n", "\n    ")
}

func (a *app) approvals() *cobra.Command {
	return &cobra.Command{
		Use:               "approvals",
		Short:             "List the tool calls that wait for your yes",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			cards, err := a.client.Approvals.List()
			if err != nil {
				return err
			}
			listed := make([]approval, len(cards))
			for i, card := range cards {
				listed[i] = approval{card.ID, card.Conversation, card.Call.Tool, json.RawMessage("{}"), card.ExpiresAt, card.Call.Effect, card.Card.Scopes, card.Card.Form}
				if json.Valid([]byte(card.Call.Arguments)) {
					listed[i].Arguments = json.RawMessage(card.Call.Arguments)
				}
			}
			return a.report(listed, func() {
				if len(cards) == 0 {
					remark("Nothing waits.")
				}
				roster, _ := a.client.Agents.List() // without which a card is only unnamed
				for _, card := range cards {
					say("%s  from %s, in %q\n%s\n\n", card.ID, cmp.Or(roster.ToContinue(card.Agent).Agent.Name, roster.Names[card.Agent], "an agent"), card.Title, describe(card))
				}
			})
		},
	}
}

func (a *app) decide(use, short string, decision *protocol.Decision) *cobra.Command {
	return &cobra.Command{
		Use:               use,
		Short:             short,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(a.cardIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			decision.ID = args[0]
			return a.client.Approvals.Decide(*decision)
		},
	}
}

func (a *app) approve() *cobra.Command {
	decision := protocol.Decision{Allow: true}
	cmd := a.decide("approve ID", "Let a waiting tool call run", &decision)
	cmd.Flags().BoolVar(&decision.Always, "always", false, "allow this tool, or this exact command, for the rest of its conversation")
	cmd.Flags().StringVar(&decision.Scope, "scope", "", "with --always, another of the scopes that approvals --json lists, such as '$ go test …'")
	var values []string
	cmd.Flags().StringArrayVar(&values, "value", nil, "a form's field, as `NAME=VALUE` (repeatable)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		decision.Values = map[string][]string{}
		for _, pair := range values {
			name, value, found := strings.Cut(pair, "=")
			if decision.Values[name] = append(decision.Values[name], value); !found {
				return usagef("--value takes NAME=VALUE")
			}
		}
		return nil
	}
	return cmd
}

func (a *app) deny() *cobra.Command {
	var decision protocol.Decision
	cmd := a.decide("deny ID", "Refuse a waiting tool call", &decision)
	cmd.Flags().StringVar(&decision.Reason, "reason", "", "tell the model why")
	return cmd
}

// answerCards answers a conversation's cards as approve says, or else asks the
// person at the terminal. It reports false when nobody can answer.
func (a *app) answerCards(conversation, approve string) (bool, error) {
	if approve == "" && (!term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd()))) {
		return false, nil
	}
	for {
		cards, err := a.client.Approvals.List()
		at := slices.IndexFunc(cards, func(card protocol.Pending) bool { return isOf(card, conversation) })
		if at < 0 {
			return err == nil, err
		}
		if approve == approveAll && cards[at].Card.Form != nil {
			return false, nil // a yes fills in no form
		}
		decision := protocol.Decision{Allow: approve == approveAll}
		if approve == "" {
			if decision, err = askPerson(cards[at]); err != nil {
				return false, nil // the input has ended, and the card still waits
			}
		}
		decision.ID = cards[at].ID
		if err := a.client.Approvals.Decide(decision); fault.Is(err, fault.BadField) {
			remark("%s", err)
		} else if err != nil && !fault.Is(err, fault.AlreadyDecided) {
			return false, err
		}
		if approve == "" {
			return true, nil // so that the reply shows before the next question
		}
	}
}

// isOf counts a card of a delegated task as its parents' too.
func isOf(card protocol.Pending, conversation string) bool {
	return card.Conversation == conversation || slices.Contains(card.Above, conversation)
}

// askPerson takes only a whole answer, so that a line typed ahead decides nothing.
func askPerson(card protocol.Pending) (protocol.Decision, error) {
	input := bufio.NewReader(os.Stdin)
	if form := card.Card.Form; form != nil {
		return fillIn(*form, input)
	}
	remark("\nThe agent wants to use %s", describe(card))
	yeses, always := []string{"y", "yes"}, ""
	if len(card.Card.Scopes) > 0 {
		yeses, always = append(yeses, "a", "always"), "a = always in this conversation, "
	}
	for {
		fmt.Fprintf(os.Stderr, "Allow? y = yes, %sn [reason] = no: ", always)
		line, err := input.ReadString('\n')
		answer, reason, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch answer = strings.ToLower(answer); {
		case err != nil:
			return protocol.Decision{}, err
		case answer == "n" || answer == "no":
			return protocol.Decision{Reason: reason}, nil
		case reason == "" && slices.Contains(yeses, answer):
			return protocol.Decision{Allow: true, Always: answer[0] == 'a'}, nil
		}
	}
}
