package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/version"
)

func (a *app) doctor() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation, the database and each provider",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			checks := []protocol.Check{
				{Name: "version", OK: true, Detail: version.Version},
				{Name: "data", OK: true, Detail: a.paths.Data},
				{Name: "settings", OK: true, Detail: a.paths.Config},
				{Name: "log", OK: true, Detail: a.paths.Log()},
				{Name: "window", OK: true, Detail: windowProgram()},
			}
			hello, err := a.client.System.Hello()
			var found []protocol.Check
			if err == nil {
				found, err = a.client.System.Doctor()
			}
			checks = append(checks, protocol.NewCheck("runtime", fmt.Sprintf("process %d", hello.PID), err))
			checks = append(checks, found...)
			err = a.report(checks, func() {
				var rows [][]string
				for _, c := range checks {
					rows = append(rows, []string{map[bool]string{true: "ok", false: "FAILED"}[c.OK], c.Name, c.Detail})
				}
				table(rows)
			})
			if slices.ContainsFunc(checks, func(c protocol.Check) bool { return !c.OK }) {
				return errors.New("some checks failed")
			}
			return err
		},
	}
}

func windowProgram() string {
	program, err := client.Beside("parley-desktop")
	if err == nil {
		_, err = os.Stat(program)
	}
	if err != nil {
		return "not installed; the commands work without it"
	}
	return program
}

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
