package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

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
			loan := protocol.Loan{Conversation: args[0], Token: os.Getenv(protocol.LoanVariable)}
			tools, err := a.client.Coding.LentTools(loan)
			if err != nil {
				return err
			}
			server := sdk.NewServer(&sdk.Implementation{Name: "parley", Version: version.Version}, nil)
			for _, t := range tools {
				server.AddTool(&sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: json.RawMessage(t.Schema)},
					func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
						call := protocol.ToolCall{Loan: loan, Tool: t.Name, Arguments: cmp.Or(string(request.Params.Arguments), "{}")}
						text, err := a.client.Coding.CallTool(call)
						if err != nil {
							text = err.Error()
						}
						return &sdk.CallToolResult{IsError: err != nil, Content: []sdk.Content{&sdk.TextContent{Text: text}}}, nil
					})
			}
			return server.Run(cmd.Context(), &sdk.StdioTransport{})
		},
	}
}
