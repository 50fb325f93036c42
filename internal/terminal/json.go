package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// CopyJSON also escapes the characters that act and that JSON lets stand. They
// can only be inside strings, so the value stays the same.
func CopyJSON(to io.Writer, from io.Reader) error {
	const del = 0x7f
	in, out := bufio.NewReader(from), bufio.NewWriter(to)
	for {
		r, _, err := in.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			return out.Flush()
		case err != nil:
			return err
		case r >= del && Acts(r):
			_, err = fmt.Fprintf(out, `\u%04x`, r)
		default:
			_, err = out.WriteRune(r)
		}
		if err != nil {
			return err
		}
	}
}
