package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/timeline"
)

// message joins the arguments and any piped input.
func message(args []string) (string, error) {
	text := strings.Join(args, " ")
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		piped, err := readText(os.Stdin, timeline.MaxMessage)
		if err != nil {
			return "", fmt.Errorf("read the piped input: %w", err)
		}
		if text != "" && piped != "" {
			text += "\n\n"
		}
		text += piped
	}
	return text, timeline.CheckLength(text)
}

// readText reads one byte past limit at most, so that the caller can tell that it was passed.
func readText(from io.Reader, limit int64) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), limit+1))
	if err == nil && int64(len(data)) <= limit && (!utf8.Valid(data) || slices.Contains(data, 0)) {
		err = errors.New("it is not UTF-8 text; convert it first, as with `iconv -f BIG5 -t UTF-8`")
	}
	return string(data), err
}

func readFile(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return readText(file, limit)
}
