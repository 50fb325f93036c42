package fault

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

// Named completes the fault of a file.
func Named(name string, err error) *Error {
	named := From(err).With("name", name)
	named.Message = name + " " + named.Message
	return named
}
