package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parley/internal/backup/kept"
	"parley/internal/protocol"
)

func (a *app) backup() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Save the database and the attachments as one file",
		Long: "Save the database and the attachments as one file, while Parley runs. FILE may be - for standard output.\n" +
			"Keys and settings are not in it. Text that you delete later stays in it.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			const address = "/files/backup"
			if args[0] == "-" && term.IsTerminal(int(os.Stdout.Fd())) {
				return usagef("a backup is not text; name a file, or pipe it to a program")
			} else if args[0] == "-" {
				return a.print(address, false)
			} else if err := a.client.Save(address, args[0]); err != nil {
				return err
			}
			return a.report(map[string]string{"path": args[0]}, func() { remark("Saved a backup as %s.", args[0]) })
		},
	}
}

func (a *app) restore() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:   "restore FILE|FOLDER|NAME",
		Short: "Replace all the data with a backup",
		Long: "Replace all the data with a backup: a file, a backup's folder, - for standard input, or the name of one that Parley keeps.\n" +
			"The backup is checked first, and the present data is set aside. Queues come back paused, and waiting cards cancelled.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if backups := kept.List(a.paths); list && len(args) == 0 {
				return a.report(backups, func() {
					if table(backupRows(backups)); len(backups) == 0 {
						remark("Parley keeps no backup yet.")
					}
				})
			} else if list || len(args) == 0 {
				return usagef("name a backup, or give --list to see those that Parley keeps")
			}
			before := kept.List(a.paths)
			if err := a.restoreFrom(args[0]); err != nil {
				return err
			}
			aside := newlyAside(before, kept.List(a.paths))
			missing, err := a.client.Backups.Missing(protocol.ID{})
			if err != nil {
				remark("The backup's files could not be checked: %v", err)
			}
			return a.report(map[string]any{"aside": aside, "missing": missing}, func() {
				if remark("Restored. Queues are paused, and waiting cards cancelled."); aside != "" {
					remark("The data from before is set aside; `parley restore %s` brings it back.", aside)
				}
				if missing.Count > 0 {
					remark("The backup lacks files that its conversations name: %s. If you have its whole folder, restore that.", fileNames(missing))
				}
			})
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the backups that Parley keeps")
	return cmd
}

func (a *app) restoreFrom(source string) error {
	if source == "-" {
		return a.client.Restore("", os.Stdin)
	}
	info, err := os.Stat(source)
	if name := filepath.Base(source); err != nil || info.IsDir() {
		found, missing := kept.Find(a.paths, name)
		if folder, _ := os.Stat(found.Data); missing == nil && (err != nil && name == source || os.SameFile(info, folder)) {
			return a.client.Restore(name, nil)
		}
		if _, err := os.Stat(filepath.Join(source, kept.DatabaseName)); err != nil {
			return fmt.Errorf("%s is not a file, a backup's folder, or a backup that Parley keeps; `parley restore --list` shows those", source)
		}
	}
	return a.client.RestorePath(source)
}

// fileNames lists the first few of them.
func fileNames(missing protocol.Missing) string {
	names := strings.Join(missing.Names, ", ")
	if more := missing.Count - len(missing.Names); more > 0 {
		return fmt.Sprintf("%s and %d more", names, more)
	}
	return names
}

func newlyAside(before, after []protocol.Backup) string {
	known := map[string]bool{}
	for _, b := range before {
		known[b.Name] = true
	}
	for _, b := range after {
		if b.Kind == protocol.ReplacedData && !known[b.Name] {
			return b.Name
		}
	}
	return ""
}

func backupRows(backups []protocol.Backup) (rows [][]string) {
	for _, b := range backups {
		rows = append(rows, []string{b.Name, time.UnixMilli(int64(b.At)).Format("2006-01-02 15:04"), fmt.Sprintf("%.1f MB", float64(b.Size)/1e6)})
	}
	return rows
}

// offerBackups follows the report of a damaged database with the commands that mend it.
func (a *app) offerBackups() {
	var offers []string
	for _, b := range kept.List(a.paths) {
		if b.Kind == protocol.DailyBackup {
			offers = append(offers, fmt.Sprintf("  parley restore %s  # as of %s", b.Name, time.UnixMilli(int64(b.At)).Format("2006-01-02 15:04")))
		}
	}
	if offers != nil {
		remark("These daily backups passed their check. Restoring one sets the damaged data aside:\n%s", strings.Join(offers, "\n"))
	}
}
