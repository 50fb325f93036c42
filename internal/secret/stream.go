package secret

import (
	"bufio"
	"errors"
	"io"
)

const (
	// margin is how far to either side of a piece a secret, or what gives it away, may reach.
	margin    = 16 << 10
	pieceSize = 256 << 10
)

// Copy is Text for a text of any length, in a little memory.
func (m Masker) Copy(to io.Writer, from io.Reader) error {
	out := bufio.NewWriterSize(to, 64<<10)
	window := make([]byte, 0, pieceSize+2*margin)
	// done is how much of the window has been written.
	for done := 0; ; {
		n, err := io.ReadFull(from, window[len(window):cap(window)])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return err
		}
		window = window[:len(window)+n]
		end := len(window)
		if !last {
			end -= margin
		}
		for _, s := range m.spans(string(window)) {
			if s.from >= done && s.from < end {
				_, _ = out.Write(window[done:s.from]) // Flush reports it
				_, _ = out.WriteString(Mask)
			}
			if s.from < end {
				done = max(done, s.to)
			}
		}
		_, _ = out.Write(window[min(done, end):end])
		if err := out.Flush(); err != nil || last {
			return err
		}
		dropped := end - margin
		window, done = window[:copy(window, window[dropped:])], max(done, end)-dropped
	}
}
