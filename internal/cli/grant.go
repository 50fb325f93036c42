package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/protocol"
)

func (a *app) grant() *cobra.Command {
	var revoke bool
	cmd := &cobra.Command{
		Use:   "grant PERSON (server NAME | coding AGENT | folder PROJECT | commands | email | network)",
		Short: "Let a member use one thing that is for administrators",
		Args:  cobra.RangeArgs(2, 3),
		RunE: func(_ *cobra.Command, args []string) error {
			power := access.Power{Kind: access.PowerKind(args[1]), Target: strings.Join(args[2:], "")}
			if err := power.Check(); err != nil {
				return usageError{err}
			}
			account, err := a.client.Accounts.Grant(protocol.PowerGrant{Account: args[0], Power: power, On: !revoke})
			if err != nil {
				return err
			}
			return a.report(account, func() {
				say("%s %s: %s.\n", map[bool]string{false: "Granted to", true: "Taken from"}[revoke], account.Name, strings.Join(args[1:], " "))
			})
		},
	}
	cmd.Flags().BoolVar(&revoke, "revoke", false, "take it away")
	return cmd
}

func (a *app) agentShare() *cobra.Command {
	var edit, remove, everyone bool
	var project string
	cmd := &cobra.Command{
		Use:               "share NAME (PERSON | --project NAME | --everyone)",
		Short:             "Put someone on an agent's permission list, with View",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: firstArgument(a.agentNames),
		RunE: func(_ *cobra.Command, args []string) error {
			person := strings.Join(args[1:], "")
			line := agent.Permission{Holder: agent.OnePerson, ID: cmp.Or(person, project), Level: agent.View}
			switch {
			case (person != "") == (everyone || project != ""):
				return usagef("name one person, or use --project or --everyone")
			case everyone:
				line.Holder = agent.Everyone
			case project != "":
				line.Holder = agent.ProjectMembers
			}
			if edit {
				line.Level = agent.Edit
			}
			permit := protocol.Permit{Agent: args[0], Permission: line, Remove: remove}
			if err := a.client.Agents.Permit(permit); err != nil {
				return err
			}
			return a.report(permit, func() { say("Changed who has %s.\n", args[0]) })
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&edit, "edit", false, "give Edit")
	flags.BoolVar(&remove, "remove", false, "take them off the list")
	flags.BoolVar(&everyone, "everyone", false, "everyone with an account")
	flags.StringVar(&project, "project", "", "the members of this project")
	cmd.MarkFlagsMutuallyExclusive("edit", "remove")
	cmd.MarkFlagsMutuallyExclusive("everyone", "project")
	return cmd
}
