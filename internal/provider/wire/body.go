package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"parley/internal/fault"
)

// maxEvent is the size limit of an event, or of a body that is not a stream.
const maxEvent = 64 << 20

// These end a stream that would never end. Its text is copied several times on the way to the disk and the clients.
const (
	maxReply     = 128 << 20
	maxReplyText = 16 << 20
)

type boundedReader struct {
	io.Reader
	left  int
	heard *transcript
}

func (r *boundedReader) Read(p []byte) (int, error) {
	if r.left < 0 || r.heard.written > maxReplyText {
		return 0, &failure{code: fault.ReplyTooLarge}
	}
	n, err := r.Reader.Read(p)
	r.left -= n
	return n, err
}

var byteOrderMark = []byte("\xef\xbb\xbf")

// readBody feeds a response to d. It goes by the content, since servers mislabel it.
func readBody(body *bufio.Reader, d decoder) error {
	first, err := firstByte(body)
	switch {
	case err != nil:
		return err
	case first == '<':
		return &failure{code: fault.WrongAddress}
	case first != '{' && first != '[':
		return readEvents(body, d.event)
	}
	whole, err := readAll(body)
	if err != nil {
		return err
	}
	if failed := reportedIn(whole); failed != nil {
		return failed
	}
	if !json.Valid(whole) {
		return io.ErrUnexpectedEOF
	}
	return d.whole(whole)
}

func firstByte(body *bufio.Reader) (byte, error) {
	for {
		next, err := body.ReadByte()
		if err != nil {
			return 0, err
		}
		if next > ' ' && bytes.IndexByte(byteOrderMark, next) < 0 {
			return next, body.UnreadByte()
		}
	}
}

func readAll(body io.Reader) ([]byte, error) {
	whole, err := io.ReadAll(io.LimitReader(body, maxEvent+1))
	if len(whole) > maxEvent {
		return nil, &failure{code: fault.EventTooLarge}
	}
	return whole, err
}

// readEvents calls handle with the data of each server-sent event, which is
// valid only during the call, until handle or the reader fails.
func readEvents(body io.Reader, handle func(data []byte) error) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxEvent+len("data: \r\n"))
	lines.Split(lineSplitter())
	events := eventAssembler{handle: handle}
	for lines.Scan() {
		if err := events.line(lines.Bytes()); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &failure{code: fault.EventTooLarge}
	} else if failed, ok := errors.AsType[*failure](lines.Err()); ok {
		return failed
	}
	if err := events.dispatch(); err != nil {
		return err
	}
	if failed := reportedIn(events.stray); failed != nil {
		return failed
	}
	if lines.Err() == nil && !events.seen && len(events.stray) > len("event:") {
		return &failure{code: fault.WrongAddress}
	}
	return lines.Err()
}

type eventAssembler struct {
	handle    func([]byte) error
	data      []byte
	dataLines int
	seen      bool
	// stray holds lines that are no field. Gemini writes a late error so.
	stray []byte
}

func (a *eventAssembler) line(line []byte) error {
	if len(line) == 0 {
		return a.dispatch()
	}
	name, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(name) {
	case "data":
		// Some servers leave out the blank line between events.
		if a.dataLines == 1 && json.Valid(a.data) {
			if err := a.dispatch(); err != nil {
				return err
			}
		}
		if a.dataLines > 0 {
			a.data = append(a.data, '\n')
		}
		if len(a.data)+len(value) > maxEvent {
			return &failure{code: fault.EventTooLarge}
		}
		a.data = append(a.data, value...)
		a.dataLines++
	case "error": // llama-server
		return reported(0, value)
	case "", "event", "id", "retry":
	default:
		a.stray = append(a.stray, line[:min(len(line), maxErrorBody-len(a.stray))]...)
		return nil
	}
	a.seen = true
	return nil
}

func (a *eventAssembler) dispatch() error {
	data := bytes.TrimSpace(a.data)
	a.data, a.dataLines = a.data[:0], 0
	if len(data) == 0 {
		return nil
	}
	return a.handle(data)
}

// lineSplitter splits at LF, CRLF or CR. Unlike bufio.ScanLines it does not
// search a long line again each time more of it arrives.
func lineSplitter() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		from := max(start, searched)
		if at := bytes.IndexAny(data[from:], "\r\n"); at >= 0 {
			end := from + at
			searched, afterCR = 0, data[end] == '\r'
			return end + 1, data[start:end], nil
		}
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		searched = len(data)
		return 0, nil, nil
	}
}

// unmarshal is json.Unmarshal, but skips a field of an unexpected type, since
// compatible servers bend the formats in small ways.
func unmarshal(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// marshal is json.Marshal without its HTML escapes, for values that cannot fail.
func marshal(value any) json.RawMessage {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes())
}

// present reports whether a JSON value says anything.
func present(value json.RawMessage) bool {
	switch string(value) {
	case "", "null", `""`, "{}", "[]", "false":
		return false
	default:
		return true
	}
}
