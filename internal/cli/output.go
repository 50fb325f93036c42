package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"parley/internal/timeline"
)

// harmless shows control characters as pictures, so that text from a model cannot drive the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r == '\r':
			return -1
		case r < ' ':
			return '␀' + r
		}
		return unicode.ReplacementChar
	}, text)
}

func say(format string, args ...any) { fmt.Print(harmless(fmt.Sprintf(format, args...))) }

// remark prints a line for the person, apart from the output.
func remark(format string, args ...any) {
	fmt.Fprintln(os.Stderr, harmless(fmt.Sprintf(format, args...)))
}

// report prints value as JSON if that was asked for, and otherwise calls plain.
func (a *app) report(value any, plain func()) error {
	if !a.json {
		plain()
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// table aligns rows. Only the last column may hold wide characters.
func table(rows [][]string) {
	var text strings.Builder
	writer := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(writer, strings.Join(row, "\t"))
	}
	_ = writer.Flush()
	say("%s", text.String())
}

func noticeText(item timeline.Item) string {
	switch item.Notice {
	case timeline.Summarised:
		return fmt.Sprintf("The first %s turns were summarised to fit the model's context.", item.Values["turns"])
	case timeline.LeftOut:
		return fmt.Sprintf("The oldest %s turns were too many to summarise, and the model has not read them.", item.Values["turns"])
	case timeline.OutputLimit:
		return "The reply reached the model's output limit."
	}
	return string(item.Notice)
}
