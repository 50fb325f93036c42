package source

import (
	"context"
	"errors"
	"io"

	"parley/internal/history"
)

// streamObjects calls each with every JSON object that lies inside so many others, until it returns false.
// It only matches braces, so one malformed object costs no other. An object is valid only during its call, and
// one past history.MaxRecord comes cut, and not whole. The error is io.ErrUnexpectedEOF if the input ends inside a value.
func streamObjects(ctx context.Context, from io.Reader, inside int, each func(object []byte, whole bool) bool) error {
	var object []byte
	var braces, brackets int
	var quoted, escaped bool
	keep := func(part []byte) {
		object = append(object, part[:min(len(part), history.MaxRecord+1-len(object))]...)
	}
	buffer := make([]byte, 64<<10)
	for ctx.Err() == nil {
		size, err := from.Read(buffer)
		start := 0
		for i, c := range buffer[:size] {
			switch {
			case escaped:
				escaped = false
			case c == '"':
				quoted = !quoted
			case quoted:
				escaped = c == '\\'
			case c == '[' && braces == 0:
				brackets++
			case c == ']' && braces == 0:
				brackets--
			case c == '{':
				if braces++; braces == inside+1 {
					start = i
				}
			case c == '}' && braces > 0:
				if braces--; braces == inside {
					if keep(buffer[start : i+1]); !each(object, len(object) <= history.MaxRecord) {
						return nil
					}
					object = object[:0]
				}
			}
		}
		if braces > inside {
			keep(buffer[start:size])
		}
		if errors.Is(err, io.EOF) && braces == 0 && brackets <= 0 {
			return nil
		} else if errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
