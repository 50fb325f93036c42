package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parley/internal/protocol"
	"parley/internal/terminal"
)

var exportFormats = []string{string(protocol.ExportMarkdown), string(protocol.ExportHTML), string(protocol.ExportJSON)}

func (a *app) export() *cobra.Command {
	var format, output string
	cmd := named("export ID", "Print a conversation as Markdown, an HTML page, or JSON that imports again", a.conversationIDs, func(id protocol.ID) error {
		if extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(output)), "."); format == "" && slices.Contains(exportFormats, extension) {
			format = extension
		} else if format == "" && a.json {
			format = string(protocol.ExportJSON)
		}
		if format = cmp.Or(format, string(protocol.ExportMarkdown)); !slices.Contains(exportFormats, format) {
			return usagef("--format is md, html or json")
		} else if _, err := a.client.Conversations.Get(id); err != nil {
			return err
		}
		// Markdown only ever names files.
		if format != string(protocol.ExportMarkdown) {
			if missing, err := a.client.Backups.Missing(id); err != nil {
				return err
			} else if missing.Count > 0 {
				remark("These files are no longer on the disk, so the export only names them: %s.", fileNames(missing))
			}
		}
		address := exportAddress(id.ID, format)
		if output != "" && output != "-" {
			return a.client.Save(address, output)
		}
		return a.print(address, format == string(protocol.ExportJSON))
	})
	cmd.Flags().StringVar(&format, "format", "", "md, html or json; by default that of the output's name, or else md")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `FILE`")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(exportFormats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// print passes a file on as it is, except to a terminal. JSON keeps its value there too.
func (a *app) print(address string, isJSON bool) error {
	file, err := a.client.Fetch(address)
	if err != nil {
		return err
	}
	defer file.Close()
	if isJSON {
		return terminal.CopyJSON(os.Stdout, file)
	} else if !term.IsTerminal(int(os.Stdout.Fd())) {
		_, err = io.Copy(os.Stdout, file)
		return err
	}
	text, err := io.ReadAll(file)
	say("%s", text)
	return err
}
