package rpc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	// MaxLine is the size of the longest message, in bytes.
	MaxLine = 64 << 20
	// maxStrays in a row is more than any banner or stack trace.
	maxStrays = 1000
)

// ErrGarbled is wrapped by the error for a peer that does not speak the protocol.
var ErrGarbled = errors.New("its output is not ACP")

// Read hands each request and notification to handle, until the input ends or handle
// fails. Lines that are no message, such as a banner, go to strays.
func (c *Conn) Read(r io.Reader, strays io.Writer, handle func(Message) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), MaxLine+len("\r\n"))
	lines.Split(linesOnce())
	for inARow := 0; lines.Scan(); {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		var m Message
		if json.Unmarshal(line, &m) == nil && (m.Version == "2.0" || m.ID != nil && (m.Result != nil || m.Error != nil)) {
			inARow = 0
			if m.Method == "" {
				c.answer(m)
			} else if err := handle(m); err != nil {
				return err
			}
			continue
		}
		_, _ = fmt.Fprintf(strays, "%s\n", line)
		// A broken message may be the response that a turn waits for.
		broken := bytes.HasPrefix(line, []byte("{")) && bytes.Contains(line, []byte(`"jsonrpc"`))
		if inARow++; inARow > maxStrays || broken || bytes.IndexByte(line, 0) >= 0 {
			return ErrGarbled
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%w: a line is longer than 64 MB", ErrGarbled)
	}
	return lines.Err()
}

// linesOnce is bufio.ScanLines, but searches no byte twice as a long line arrives in pieces.
func linesOnce() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEnd bool) (int, []byte, error) {
		if !atEnd && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEnd)
	}
}

func (c *Conn) answer(response Message) {
	id := string(bytes.Trim(response.ID, `"`))
	c.mu.Lock()
	then := c.pending[id]
	delete(c.pending, id)
	c.mu.Unlock()
	if then != nil {
		then(response)
	}
}
