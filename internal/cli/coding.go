package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
)

func (a *app) agentInstall() *cobra.Command {
	return &cobra.Command{
		Use:   "install [ID]",
		Short: "Install a known coding agent with npm, or list them",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				added, err := a.client.Coding.Install(protocol.ID{ID: args[0]})
				if err != nil {
					return err
				}
				return a.report(added, func() { say("Added %s.\n", added.Name) })
			}
			known, err := a.client.Coding.Known()
			if err != nil {
				return err
			}
			return a.report(known, func() {
				rows := [][]string{{"ID", "PACKAGE", "AGENT"}}
				for _, k := range known {
					if rows = append(rows, []string{k.ID, k.Package, ""}); k.Agent != nil {
						rows[len(rows)-1][2] = k.Agent.Name
					}
				}
				table(rows)
			})
		},
	}
}

func (a *app) agentProfile() *cobra.Command {
	var change protocol.ProfileChange
	var env []string
	cmd := &cobra.Command{
		Use:               "profile AGENT NAME",
		Short:             "Give a coding agent another account or endpoint",
		Example:           `  parley agent profile Claude work --env "CLAUDE_CONFIG_DIR=$HOME/.claude-work"`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: firstArgument(a.agentNames),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			change.Agent, change.Name = args[0], args[1]
			if change.Env, err = pairs("--env", env); err != nil {
				return err
			}
			return a.client.Coding.SetProfile(change)
		},
	}
	cmd.Flags().StringArrayVar(&env, "env", nil, "a variable, as `KEY=VALUE` (repeatable)")
	cmd.Flags().BoolVar(&change.Remove, "remove", false, "remove the profile, and forget its values")
	return cmd
}

// resolved makes the files that a command names by a relative path absolute, since it will run in other folders.
func resolved(command []string) []string {
	for i, word := range command {
		isPath := strings.ContainsAny(word, `/\`) || i > 0 && filepath.Ext(word) != ""
		if info, err := os.Stat(word); err == nil && isPath && !info.IsDir() {
			if absolute, err := filepath.Abs(word); err == nil {
				command[i] = absolute
			}
		}
	}
	return command
}
