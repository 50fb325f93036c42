package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parley/internal/client"
	"parley/internal/tui"
)

func (a *app) tui() *cobra.Command {
	var conversation string
	cmd := &cobra.Command{
		Use:   "tui [FOLDER | FILE...]",
		Short: "Open the terminal interface, on a new conversation for this folder",
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := filesToOpen(cmd, args)
			if err != nil {
				return err
			}
			return a.openTerminal(conversation, paths)
		},
	}
	cmd.Flags().StringVar(&conversation, "in", "", "open the conversation with this `ID`")
	complete(cmd, "in", a.conversationIDs)
	return cmd
}

// openTerminal works in the folder among the paths, and attaches the others.
func (a *app) openTerminal(conversation string, paths []string) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return usagef("there is no terminal to draw in; use `parley ask` in scripts, and `ssh -t` from afar")
	}
	a.client = client.New(client.Options{Paths: a.paths, Discover: true})
	options := tui.Options{Client: a.client, Paths: a.paths, Conversation: conversation}
	options.Folder, _ = os.Getwd() // one that has been deleted is no place to work
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			options.Folder = path
		} else {
			options.Files = append(options.Files, path)
		}
	}
	if options.Folder != "" {
		options.Folder, _ = filepath.EvalSymlinks(options.Folder)
	}
	return tui.Run(options)
}
