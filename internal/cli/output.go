package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"parley/internal/terminal"
)

// say and remark are how text is printed, so that none from a model, a tool or a file can drive the terminal.
func say(format string, args ...any) { fmt.Print(terminal.Harmless(fmt.Sprintf(format, args...))) }

// remark prints a line for the person, apart from the output.
func remark(format string, args ...any) {
	fmt.Fprintln(os.Stderr, terminal.Harmless(fmt.Sprintf(format, args...)))
}

// report prints value as JSON if that was asked for, and otherwise calls plain.
func (a *app) report(value any, plain func()) error {
	if !a.json {
		plain()
		return nil
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return terminal.CopyJSON(os.Stdout, &encoded)
}

// sayFile prints what another program may read back, so only a terminal gets it changed.
func sayFile(text string) error {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		text = terminal.Harmless(strings.TrimPrefix(text, "\uFEFF"))
	}
	_, err := os.Stdout.WriteString(text)
	return err
}

// table aligns rows. Only the last column may hold wide characters.
func table(rows [][]string) {
	var text strings.Builder
	writer := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	// No cell may pass for a further column or row.
	flat := strings.NewReplacer("\t", " ", "\n", " ")
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = flat.Replace(terminal.Harmless(cell))
		}
		_, _ = fmt.Fprintln(writer, strings.Join(cells, "\t"))
	}
	_ = writer.Flush()
	say("%s", text.String())
}
