// Package cli is the command line. It shows what the API returns, and holds no state.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/timeline"
	"parley/internal/version"
)

// Exit statuses, which scripts rely on.
const (
	exitFailed  = 1
	exitUsage   = 2
	exitWaiting = 3
)

// usageError is a mistake in the command line that only running it shows.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// app is what every command has.
type app struct {
	paths  paths.Paths
	client *client.Client
	json   bool
}

// Main runs the command line, with more commands added, and returns the exit status.
func Main(more ...*cobra.Command) int {
	a := &app{paths: paths.Default()}
	defer func() {
		if a.client != nil {
			a.client.Close()
		}
	}()
	cmd, err := a.root(more).ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "parley:", terminal.Harmless(err.Error()))
	if fault.Is(err, fault.DamagedDatabase) {
		a.offerBackups()
	}
	parsed := a.client != nil
	if _, usage := errors.AsType[usageError](err); usage || !parsed {
		fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
		return exitUsage
	}
	if errors.Is(err, errWaiting) {
		return exitWaiting
	}
	return exitFailed
}

// Tree returns the commands that Main would run, to be read.
func Tree(more ...*cobra.Command) *cobra.Command { return new(app).root(more) }

func (a *app) root(more []*cobra.Command) *cobra.Command {
	var quick bool
	root := &cobra.Command{
		Use:                        "parley [FILE...]",
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		Short:                      "Talk with AI models, and never lose a word",
		Long:                       "Talk with AI models, and never lose a word.\n\nWith no command, parley opens its window, with any files attached, or on a new conversation in a folder.\nWhere there is no display, it opens the terminal interface.",
		Version:                    version.Version,
		SilenceErrors:              true,
		SilenceUsage:               true,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			// Someone who sets providers up by hand has not asked for others.
			a.client = client.New(client.Options{Paths: a.paths, Discover: cmd.Name() == "ask"})
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch files, err := filesToOpen(cmd, args); {
			case err != nil:
				return err
			case quick && len(files) > 0:
				return usagef("--quick takes no files")
			case quick:
				return openWindow("--quick")
			case len(files) > timeline.MaxAttachments:
				return fault.TooMany()
			case !hasDisplay():
				return a.openTerminal("", files)
			default:
				return openWindow(files...)
			}
		},
	}
	root.Flags().BoolVar(&quick, "quick", false, "open a small composer in front of any program")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON")
	root.AddCommand(a.ask(), a.list(), a.show(), a.stop(), a.fork(), a.queue(), a.search(),
		a.importHistory(), a.approvals(), a.approve(), a.deny(), a.agent(), a.mcp(), a.provider(), a.doctor(), a.quit(), a.lend())
	root.AddCommand(a.export(), a.backup(), a.restore(), a.grant(), a.tui(), a.workflow())
	root.AddCommand(slices.Concat(a.serveCommands(), a.creditCommands(), a.shareCommands(), more)...)
	return root
}

// named is a command that acts on one thing.
func named(use, short string, names cobra.CompletionFunc, act func(protocol.ID) error) *cobra.Command {
	return &cobra.Command{
		Use:               use,
		Short:             short,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(names),
		RunE:              func(_ *cobra.Command, args []string) error { return act(protocol.ID{ID: args[0]}) },
	}
}
