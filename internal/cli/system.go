package cli

import (
	"github.com/spf13/cobra"

	"parley/internal/client"
)

func (a *app) quit() *cobra.Command {
	return &cobra.Command{
		Use:   "quit",
		Short: "End the runtime and close the window",
		Long:  "End the runtime and close the window. A running reply is kept, as interrupted.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			wasRunning, err := client.Quit(a.paths)
			if !wasRunning {
				remark("Parley is not running.")
			}
			return err
		},
	}
}
