package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/diagnosis"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/version"
)

func (a *app) doctor() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation, the database and each provider, and write a diagnostic report",
		Long:  "Check the installation, the database and each provider, and write a diagnostic report.\n\nThe report holds no message, name, path, address or key, so it can go with a bug report.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			found := a.diagnose()
			if output == "-" {
				_, err := fmt.Print(found.Report)
				return err
			}
			checks := append(found.Checks, writeReport(cmp.Or(output, a.paths.Report()), found.Report))
			err := a.report(checks, func() {
				var rows [][]string
				for _, c := range checks {
					rows = append(rows, []string{map[bool]string{true: "ok", false: "FAILED"}[c.OK], c.Name, c.Detail})
				}
				table(rows)
			})
			if slices.ContainsFunc(checks, func(c protocol.Check) bool { return c.Code == fault.DamagedDatabase }) {
				a.offerBackups()
			}
			if slices.ContainsFunc(checks, func(c protocol.Check) bool { return !c.OK }) {
				return errors.New("some checks failed")
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the report to this file, or with - print it in place of the checks")
	return cmd
}

// diagnose makes do with the folders when no runtime answers.
func (a *app) diagnose() (found protocol.Diagnosis) {
	hello, err := a.client.System.Hello()
	if err == nil {
		found, err = a.client.System.Doctor()
	}
	if err != nil {
		found.Report = diagnosis.Report(a.paths, diagnosis.Section{Title: "Checks", Lines: []string{"runtime: " + diagnosis.Outcome(err)}})
	}
	found.Checks = append([]protocol.Check{
		{Name: "version", OK: true, Detail: version.Version},
		protocol.NewCheck("data", a.paths.Data, writable(a.paths.Data)),
		protocol.NewCheck("settings", a.paths.Config, writable(a.paths.Config)),
		{Name: "log", OK: true, Detail: a.paths.Log()},
		{Name: "window", OK: true, Detail: windowProgram()},
		protocol.NewCheck("runtime", fmt.Sprintf("process %d", hello.PID), err),
	}, found.Checks...)
	return found
}

func writable(folder string) error {
	_ = os.MkdirAll(folder, 0o700)
	probe, err := os.CreateTemp(folder, ".doctor-")
	if err != nil {
		return fmt.Errorf("%s cannot be written (%w); check its permissions, and that its disk has space", folder, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func writeReport(path, report string) protocol.Check {
	err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(report), 0o600))
	if err != nil {
		err = fmt.Errorf("%w; choose another place with -o FILE, or print it with -o -", err)
	}
	return protocol.NewCheck("report", path, err)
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
