package cli

import "github.com/spf13/cobra"

func (a *app) creditCommands() []*cobra.Command { return nil }
