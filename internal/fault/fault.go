// Package fault is the error that reaches people: a code that the view
// translates, a safe English message for the command line, and a cause for the log.
package fault

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Error is safe to store and to show, except for its cause, which is never encoded.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Values fill the placeholders of the code's translation.
	Values map[string]string `json:"values,omitempty"`

	cause error
}

// New returns an error whose message should name the cause and the next step.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// With returns a copy that carries one more value.
func (e *Error) With(key, value string) *Error {
	next := *e
	next.Values = map[string]string{}
	maps.Copy(next.Values, e.Values)
	next.Values[key] = value
	return &next
}

// Because returns a copy that wraps cause.
func (e *Error) Because(cause error) *Error {
	next := *e
	next.cause = cause
	return &next
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// Is reports whether err is, or wraps, an Error with the code.
func Is(err error, code Code) bool {
	found, ok := errors.AsType[*Error](err)
	return ok && found.Code == code
}

// From returns the Error in err's chain, or an Internal one that wraps err.
func From(err error) *Error {
	if found, ok := errors.AsType[*Error](err); ok {
		return found
	}
	return New(Internal, "Something went wrong: %v. Try again; if it persists, run `parley doctor`.", err).
		With("detail", err.Error()).Because(err)
}

// BadRequest is for a call that no client of Parley's own would make.
func BadRequest(detail string) *Error {
	return New(Invalid, "The request is not valid: %s.", detail).With("detail", detail)
}

// OfStart is From for a failure to start the runtime.
func OfStart(err error) *Error {
	if found, ok := errors.AsType[*Error](err); ok {
		return found
	}
	return New(RuntimeFailed, "Parley's runtime could not start: %v. Mend that and try again; `parley doctor` shows its folders.", err).
		With("detail", err.Error()).Because(err)
}

// FullDisk is for a write that found no room.
func FullDisk(cause error) *Error {
	return New(DiskFull, "The disk is full, so this was not saved. Free some space and try again.").Because(cause)
}

// fullWords are those of Unix, Windows and git.
var fullWords = []string{"no space left on device", "quota exceeded", "not enough space on the disk", "the disk is full", "out of diskspace"}

// SaysFull reports whether an error's text is of a full disk. Programs, and libraries that do not wrap errors, leave only that to go by.
func SaysFull(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(fullWords, func(words string) bool { return strings.Contains(text, words) })
}

// OfWrite explains a failure to write one of Parley's own files, and returns nil for none.
func OfWrite(err error) error {
	if err == nil {
		return nil
	} else if SaysFull(err.Error()) {
		return FullDisk(err)
	}
	return New(StorageFailed, "Parley could not write to its data folder (%v). Check that the disk has space and can be written, then try again.", err).
		With("detail", err.Error()).Because(err)
}

// Gone is for a workspace whose folder is not there.
func Gone(folder string) *Error {
	return New(FolderMissing, "The folder %q is not there. Put it back, or choose another place.", folder).With("path", folder)
}
