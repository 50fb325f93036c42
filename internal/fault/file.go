package fault

import (
	"unicode"
	"unicode/utf8"
)

// FileCutOff is the code of an upload that did not reach its end.
const FileCutOff Code = "file_cut_off"

// The messages of a file's faults go on from its name, which Named puts first.

// TooLarge names the limit that a file is past, such as "100 MB".
func TooLarge(limit string) *Error {
	return New(FileTooLarge, "is past the limit of %s. Attach a smaller file, or a part of it.", limit).With("limit", limit)
}

// Encrypted is for a file that needs a password.
func Encrypted() *Error {
	return New(FileEncrypted, "is protected by a password. Save a copy without one, and attach that.")
}

// Empty is for a file with nothing to read in it.
func Empty() *Error { return New(FileEmpty, "is empty. Check that it was saved, and attach it again.") }

// Damaged is for a file of a known kind that cannot be read.
func Damaged(cause error) *Error {
	return New(FileDamaged, "is damaged or incomplete. Download or save it again, and attach that.").Because(cause)
}

// Unsupported is for a kind of file that Parley does not read.
func Unsupported() *Error {
	return New(FileUnsupported, "is of a kind that Parley cannot read. Save it as PDF, text or a picture, and attach that.")
}

// UnknownEncoding is for text that is in none of the encodings that Parley reads.
func UnknownEncoding() *Error {
	return New(FileEncoding, "is text in an encoding that Parley cannot read. Save it as UTF-8, and attach that.")
}

// OtherFormat is for a document of a kind that is not read, and names the extension of the nearest that is.
func OtherFormat(kind, instead string) *Error {
	return New(FileOtherFormat, "is an %s file, which Parley cannot read. Save it as %s or PDF, and attach that.", kind, instead).
		With("kind", kind).With("instead", instead)
}

// Missing is for a path that leads to nothing.
func Missing() *Error { return New(FileMissing, "does not exist. Check the path, and try again.") }

// IsFolder is for a folder given in place of a file.
func IsFolder() *Error {
	return New(FileIsFolder, "is a folder. Choose a file in it, or attach it as a zip archive.")
}

// TooHard is for a file that took a worker past its caps.
func TooHard() *Error {
	return New(FileTooHard, "takes too much time or memory to read. Attach a part of it, or save it in another format.")
}

// CutOff is for a file whose bytes did not all arrive.
func CutOff() *Error {
	return New(FileCutOff, "was cut off on its way. Check the connection, and attach it again.")
}

// Unreadable is for a folder, or a file that its sender could not open.
func Unreadable() *Error {
	return New(FileUnreadable, "could not be read. Check that it is a file which you can open, and attach it again.")
}

// OneTooMany is for a file past the count that a message holds.
func OneTooMany() *Error {
	return New(OneFileTooMany, "was not attached, since a message holds 20 files. Send it with the next one.")
}

// TooMany is for a message, and so takes no name.
func TooMany() *Error {
	return New(TooManyFiles, "A message holds at most 20 files. Attach fewer, or put them in a zip archive.")
}

// Named completes the fault of a file. One that is not about the file, such as a full disk, is a sentence already.
func Named(name string, err error) *Error {
	named := From(err).With("name", name)
	if first, _ := utf8.DecodeRuneInString(named.Message); unicode.IsUpper(first) {
		name += ":"
	}
	named.Message = name + " " + named.Message
	return named
}
