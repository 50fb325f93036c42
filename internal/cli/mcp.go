package cli

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/tool"
)

func (a *app) mcp() *cobra.Command {
	list := a.mcpList()
	cmd := &cobra.Command{Use: "mcp", Short: "Add, list and remove MCP servers", Args: cobra.NoArgs, RunE: list.RunE}
	cmd.AddCommand(a.mcpAdd(), list,
		named("remove NAME", "Remove a server, also from the agents that use it", a.serverNames, func(id protocol.ID) error {
			return a.client.Servers.Remove(id)
		}),
		named("start NAME", "Start a server afresh, and list its tools", a.serverNames, a.startServer),
		named("log NAME", "Print the end of a server's log", a.serverNames, func(id protocol.ID) error {
			log, err := a.client.Servers.Log(id)
			say("%s", log)
			return err
		}),
		named("sign-in NAME", "Print the page at which to sign in to a server", a.serverNames, func(id protocol.ID) error {
			page, err := a.client.Servers.SignIn(id)
			if err == nil {
				say("Open this in a browser on this machine:\n%s\n", page)
			}
			return err
		}))
	return cmd
}

func (a *app) mcpAdd() *cobra.Command {
	var draft tool.ServerDraft
	var env, headers []string
	cmd := &cobra.Command{
		Use:   "add NAME (--url URL | -- COMMAND...)",
		Short: "Add a server, which starts when an agent first needs it",
		Example: `  parley mcp add memory -- npx -y @modelcontextprotocol/server-memory
  parley mcp add tracker --url https://mcp.example.com/mcp`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			draft.Name, draft.Command = args[0], args[1:]
			if (draft.URL == "") == (len(draft.Command) == 0) {
				return usagef("give either --url, or a command after --")
			}
			if draft.URL == "" {
				// The runtime has no current folder, and the command may name files by this one.
				draft.Dir, err = os.Getwd()
			}
			var envErr, headerErr error
			draft.Env, envErr = pairs("--env", env)
			draft.Headers, headerErr = pairs("--header", headers)
			if err = cmp.Or(err, envErr, headerErr); err != nil {
				return err
			}
			added, err := a.client.Servers.Add(draft)
			if err != nil {
				return err
			}
			return a.report(added, func() { say("Added %s. Give it to an agent with `parley agent add NAME --mcp %[1]s`.\n", added.Name) })
		},
	}
	cmd.Flags().StringVar(&draft.URL, "url", "", "the address of a streamable HTTP or SSE server")
	cmd.Flags().StringArrayVar(&env, "env", nil, "a variable for the command, as `KEY=VALUE` (repeatable)")
	cmd.Flags().StringArrayVar(&headers, "header", nil, "a header for the address, as `KEY=VALUE` (repeatable)")
	return cmd
}

func pairs(flag string, given []string) (map[string]string, error) {
	all := map[string]string{}
	for _, pair := range given {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, usagef("%s takes KEY=VALUE", flag)
		}
		all[key] = value
	}
	return all, nil
}

func (a *app) mcpList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the servers and their state",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			servers, err := a.client.Servers.List()
			if err != nil {
				return err
			}
			return a.report(servers, func() {
				if len(servers) == 0 {
					remark("No MCP servers. Add one with `parley mcp add`.")
					return
				}
				rows := [][]string{{"NAME", "STATE", "TOOLS", "WHERE"}}
				for _, s := range servers {
					rows = append(rows, []string{s.Name, string(s.State), strconv.Itoa(len(s.Tools)), cmp.Or(s.URL, strings.Join(s.Command, " "))})
				}
				table(rows)
			})
		},
	}
}

func (a *app) startServer(id protocol.ID) error {
	server, err := a.client.Servers.Start(id)
	if err != nil {
		return err
	} else if server.Error != nil {
		return server.Error
	}
	return a.report(server, func() {
		for _, spec := range server.Tools {
			say("%s\n", spec.Name)
		}
	})
}
