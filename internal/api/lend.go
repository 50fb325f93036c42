package api

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// LoanToken lets a coding agent use Parley's tools in one conversation.
func (b *Backend) LoanToken(conversation string) string {
	mac := hmac.New(sha256.New, []byte(b.LoanKey))
	mac.Write([]byte(conversation))
	return hex.EncodeToString(mac.Sum(nil))
}

// LentTools returns those of Parley's tools that a conversation's coding agent has been given.
func (s Coding) LentTools(ctx context.Context, loan protocol.Loan) (lent []protocol.LentTool, err error) {
	seat, tools, err := s.builtIn(ctx, loan)
	if err != nil {
		return nil, err
	}
	team, err := s.backend.Conversations.TeamTools(ctx, seat)
	for _, t := range append(tools, team...) {
		lent = append(lent, protocol.LentTool{Name: t.Name, Description: t.Description, Schema: string(t.Schema)})
	}
	return lent, err
}

// CallTool runs one of them during the agent's turn, after a yes unless it is harmless, and returns what came of it.
func (s Coding) CallTool(ctx context.Context, call protocol.ToolCall) (lent protocol.LentResult, _ error) {
	seat, tools, err := s.builtIn(ctx, call.Loan)
	if err != nil {
		return lent, err
	}
	asked := timeline.Call{ID: timeline.NewID(), Tool: call.Tool, Arguments: call.Arguments}
	result, err := s.backend.Conversations.Lend(ctx, seat.Owner, call.Loan.Conversation, tools, asked)
	if err != nil {
		result = tool.Result{Text: err.Error(), Failed: true}
	}
	if result.Failed {
		return lent, fault.New(fault.Rejected, "%s", result.Text)
	}
	for _, file := range result.Files {
		if strings.HasPrefix(file.MIME, "image/") {
			lent.Pictures = append(lent.Pictures, protocol.LentPicture{MIME: file.MIME, Base64: base64.StdEncoding.EncodeToString(file.Data)})
		}
	}
	lent.Text = result.Text
	return lent, nil
}

func (s Coding) builtIn(ctx context.Context, loan protocol.Loan) (seat engine.Seat, tools []tool.Tool, err error) {
	if !hmac.Equal([]byte(loan.Token), []byte(s.backend.LoanToken(loan.Conversation))) {
		return seat, nil, fault.BadRequest("these tools were not lent for that conversation")
	}
	// Every coding agent connects as the local owner, so the token alone says whose work it does.
	starter, err := s.backend.Store.Starter(ctx, loan.Conversation)
	if err != nil {
		return seat, nil, err
	}
	seat, err = s.backend.Conversations.CodingSeat(ctx, starter, protocol.Seating{Site: protocol.Site{Conversation: loan.Conversation}})
	if err != nil {
		return seat, nil, err
	}
	given := agent.Agent{Tools: seat.Agent.Agent.Tools, Rules: seat.Agent.Agent.Rules}
	tools, _ = s.backend.Tools.Open(ctx, seat.Starter, given, slices.Contains(given.Tools, tool.WebSearch))
	return seat, tools, nil
}
