package cli

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"os"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/version"
)

func (a *app) lend() *cobra.Command {
	return &cobra.Command{
		Use:    protocol.LendCommand + " ID",
		Short:  "Serve Parley's tools to a conversation's coding agent, over MCP",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// It starts no runtime: that would have the agent's environment, and would not know the token.
			a.client = client.New(client.Options{Paths: a.paths, Program: os.DevNull})
			loan := protocol.Loan{Conversation: args[0], Token: os.Getenv(protocol.LoanVariable)}
			tools, err := a.client.Coding.LentTools(loan)
			if err != nil {
				return err
			}
			server := sdk.NewServer(&sdk.Implementation{Name: "parley", Version: version.Version}, nil)
			for _, t := range tools {
				server.AddTool(&sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: json.RawMessage(t.Schema)},
					func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
						ctx, done := context.WithCancel(ctx)
						defer done()
						go showLife(ctx, request)
						call := protocol.ToolCall{Loan: loan, Tool: t.Name, Arguments: cmp.Or(string(request.Params.Arguments), "{}")}
						result, err := a.client.Coding.CallTool(call)
						if err != nil {
							result.Text = err.Error()
						}
						content := []sdk.Content{&sdk.TextContent{Text: result.Text}}
						for _, picture := range result.Pictures {
							data, _ := base64.StdEncoding.DecodeString(picture.Base64)
							content = append(content, &sdk.ImageContent{MIMEType: picture.MIME, Data: data})
						}
						return &sdk.CallToolResult{IsError: err != nil, Content: content}, nil
					})
			}
			return server.Run(cmd.Context(), &sdk.StdioTransport{})
		},
	}
}

// showLife reports progress until ctx ends, since some agents give up on a silent call.
func showLife(ctx context.Context, request *sdk.CallToolRequest) {
	token := request.Params.GetProgressToken()
	for beat := 1.0; token != nil; beat++ {
		select {
		case <-time.After(10 * time.Second):
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: beat})
		case <-ctx.Done():
			return
		}
	}
}
