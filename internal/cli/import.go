package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parley/internal/protocol"
)

const importTick = 200 * time.Millisecond

func (a *app) importHistory() *cobra.Command {
	var source string
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Import the history of other agents, or an export",
		Long: "Import every conversation that other agents have stored on this machine, or those in FILE: an export of ChatGPT or Claude.ai, as a zip or as JSON, or a JSON export of Parley.\n\n" +
			"Nothing is imported twice or overwritten, and the agents' files are only read.\n\n" +
			"Sources: claude-code, codex, opencode, gemini-cli, cline, hermes, codebuddy, kimi-code, pi, grok, cursor,\n" +
			"deepseek-harness, zcode, antigravity; and with FILE, chatgpt and claude-ai.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, files []string) error {
			found, err := a.scan(source, files)
			if err != nil {
				return err
			}
			return a.importAll(found, dryRun)
		},
	}
	cmd.Flags().StringVar(&source, "source", "", "only the conversations of the source `NAME`")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "count what would be imported, and change nothing")
	complete(cmd, "source", func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		sources, _ := a.client.History.Sources()
		return completions(sources, func(s protocol.HistorySource) (string, string) { return s.ID, s.Name })
	})
	return cmd
}

func (a *app) scan(source string, files []string) (found protocol.Findings, err error) {
	scan := protocol.HistoryScan{Env: map[string]string{}}
	if scan.Source, err = a.sourceID(source); err != nil {
		return found, err
	}
	for _, name := range protocol.HistoryVariables {
		scan.Env[name] = os.Getenv(name)
	}
	showStatus("Scanning…")
	defer showStatus("")
	if len(files) > 0 {
		if scan.Upload, err = a.client.UploadExport(files[0]); err != nil {
			return found, err
		}
	}
	found, err = a.client.History.Scan(scan)
	if at := slices.IndexFunc(found.Findings, func(f protocol.Finding) bool { return f.Source != scan.Source }); at >= 0 && scan.Source != "" {
		return found, usagef("that export is of %s, not of %s", found.Findings[at].Source, scan.Source)
	}
	return found, err
}

// sourceID takes a source's id or its name.
func (a *app) sourceID(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	sources, err := a.client.History.Sources()
	var ids []string
	for _, source := range sources {
		if ids = append(ids, source.ID); strings.EqualFold(name, source.ID) || strings.EqualFold(name, source.Name) {
			return source.ID, nil
		}
	}
	return "", cmp.Or(err, usagef("there is no source %q; the sources are %s", name, strings.Join(ids, ", ")))
}

func (a *app) importAll(found protocol.Findings, dryRun bool) error {
	var keys []string
	var results []protocol.Finding
	for _, finding := range found.Findings {
		if finding.Cause == nil && !dryRun {
			keys = append(keys, finding.Key)
		} else {
			results = append(results, finding)
		}
	}
	var progress protocol.ImportProgress
	if len(keys) > 0 {
		var err error
		if progress, err = a.runImport(protocol.HistoryImport{Scan: found.Scan, Keys: keys}); err != nil {
			return err
		}
	}
	var counts protocol.ImportCounts
	for _, result := range append(results, progress.Results...) {
		switch result.Outcome {
		case protocol.ImportThere:
			counts.Skipped++
			continue
		case protocol.ImportMissing:
			counts.Missing++
		case protocol.ImportFailed:
			counts.Failed++
		default:
			if counts.Imported++; dryRun && !a.json {
				say("%-16s  %s\n", result.Source, result.Title)
			}
		}
		if result.Cause != nil {
			remark("%s: %s (%s): %s", result.Outcome, result.Title, cmp.Or(result.Path, result.Source), result.Cause.Message)
		}
	}
	err := a.report(counts, func() {
		switch {
		case len(found.Findings) == 0:
			say("No conversations were found.\n")
		case dryRun:
			say("%d to import, %d already there, %d that cannot be imported.\n", counts.Imported, counts.Skipped, counts.Failed+counts.Missing)
		default:
			say("%d imported, %d already there, %d missing, %d failed.\n", counts.Imported, counts.Skipped, counts.Missing, counts.Failed)
		}
	})
	if progress.Cancelled {
		return errors.New("cancelled; what was imported stays, and running it again imports the rest")
	} else if counts.Failed > 0 {
		return fmt.Errorf("%d could not be imported; see above", counts.Failed)
	}
	return err
}

// runImport makes Ctrl-C cancel the import. A second ends this program.
func (a *app) runImport(picked protocol.HistoryImport) (protocol.ImportProgress, error) {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := a.client.History.Import(picked); err != nil {
		return protocol.ImportProgress{}, err
	}
	var progress protocol.ImportProgress
	ended := make(chan error)
	go func() {
		var err error
		progress, err = a.client.History.Await()
		ended <- err
	}()
	defer showStatus("")
	for interrupt, ticks := interrupted.Done(), time.Tick(importTick); ; {
		select {
		case err := <-ended:
			return progress, err
		case <-interrupt:
			interrupt = nil
			stop()
			_ = a.client.History.Cancel()
		case <-ticks:
			if now, err := a.client.History.Progress(); err == nil {
				showStatus(fmt.Sprintf("Importing… %d of %d", now.Counts.Imported+now.Counts.Skipped+now.Counts.Missing+now.Counts.Failed, now.Total))
			}
		}
	}
}

// showStatus replaces the line that a person at a terminal is watching.
func showStatus(text string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprintf(os.Stderr, "\r%-40s\r%s", "", text)
	}
}
