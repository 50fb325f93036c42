// Package archive reads the members of zip and rar files in memory. Nothing is
// written to disk, so a member's name is only ever a label.
package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"parley/internal/fault"
)

const (
	zipType = "application/zip"
	rarType = "application/vnd.rar"

	signatureSize = 8
	maxMemberSize = 100 << 20
)

// Entry is one member of an archive.
type Entry struct {
	// Name is the member's path on one line, with "/" between folders.
	Name string
	// Size is the unpacked size in bytes.
	Size int64
	Data []byte
	// Err is the fault that keeps this one member from being read: it is
	// encrypted, past 100 MB, damaged, or unsupported as a link is.
	Err error
}

// member is what an archive's directory says of an entry.
type member struct {
	name string
	// legacyName is set where the archive does not say that name is UTF-8.
	legacyName              bool
	size                    uint64
	folder, link, encrypted bool
	// open is called at most once, and in the order of the directory.
	open func() (io.Reader, error)
}

// Sniff returns the media type of a zip or rar file, and "" for anything else.
func Sniff(data []byte) string {
	begins := func(signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }
	switch {
	case begins("PK\x03\x04"), begins("PK\x05\x06"), begins("PK\x07\x08"):
		return zipType
	case begins("Rar!\x1a\x07"):
		return rarType
	}
	return ""
}

// Walk visits the members in order, with one in memory at a time, and leaves
// out folders and what operating systems drop into them. An archive that is
// past the budget, wholly encrypted, empty or without a readable directory is
// refused before the first visit. An error from visit ends the walk and is returned.
func Walk(data []byte, b *Budget, visit func(Entry) error) error {
	files, err := admit(data, b)
	for _, m := range files {
		content, err := m.readIf(func([]byte) bool { return true })
		if err := visit(Entry{Name: m.name, Size: int64(m.size), Data: content, Err: err}); err != nil {
			return err
		}
	}
	return err
}

// Measure refuses an archive that is past the budget together with the archives directly in it, so that nothing is
// decoded in vain. It unpacks only members that begin as an archive does, and counts those that are no document.
func Measure(data []byte, isDocument func([]byte) bool) error {
	b := NewBudget()
	files, err := admit(data, b)
	for _, m := range files {
		inner, _ := m.readIf(func(start []byte) bool { return Sniff(start) != "" }) // Walk tells of a member's own fault.
		if err := RefuseTeeming(inner); err != nil {
			return err
		}
		if inner == nil || isDocument(inner) {
			continue
		}
		if _, err := admit(inner, b); errors.Is(err, ErrPastLimit) {
			return err
		}
	}
	return err
}

// admit charges the budget, and returns the members to read.
func admit(data []byte, b *Budget) ([]member, error) {
	members, err := list(data)
	if err != nil {
		return nil, err
	}
	decodeNames(members)
	files := slices.DeleteFunc(slices.Clone(members), member.isLeftOut)
	if len(files) == 0 {
		return nil, fault.Empty()
	}
	// Archivers do not encrypt a file that holds nothing.
	readable := func(m member) bool { return !m.encrypted && m.size > 0 }
	if slices.ContainsFunc(files, func(m member) bool { return m.encrypted }) && !slices.ContainsFunc(files, readable) {
		return nil, fault.Encrypted()
	}
	if err := b.take(len(files), members); err != nil {
		return nil, err
	}
	return files, nil
}

func list(data []byte) (members []member, err error) {
	defer recoverDamage(&err)
	switch Sniff(data) {
	case zipType:
		return listZip(data)
	case rarType:
		return listRar(data)
	}
	return nil, fault.Unsupported()
}

// readIf unpacks a member whose first bytes are wanted, and never more than
// the directory declared, which is what the budget was charged.
func (m member) readIf(wanted func(start []byte) bool) (content []byte, err error) {
	defer recoverDamage(&err)
	switch {
	case m.link:
		return nil, fault.Unsupported()
	case m.encrypted:
		return nil, fault.Encrypted()
	case m.size > maxMemberSize:
		return nil, fault.TooLarge("100 MB")
	}
	r, err := m.open()
	if err != nil {
		return nil, err
	}
	// Asking for one more byte reaches the end, where the checksum is compared.
	r = io.LimitReader(r, int64(m.size)+1)
	start, err := io.ReadAll(io.LimitReader(r, signatureSize))
	if err != nil {
		return nil, fault.Damaged(err)
	} else if !wanted(start) {
		return nil, nil
	}
	buffer := bytes.NewBuffer(append(make([]byte, 0, m.size+bytes.MinRead), start...))
	if _, err := buffer.ReadFrom(r); err != nil {
		return nil, fault.Damaged(err)
	}
	if uint64(buffer.Len()) != m.size {
		return nil, fault.Damaged(errors.New("the member's size is not the one declared"))
	}
	return buffer.Bytes(), nil
}

// recoverDamage keeps a decoder that trips over bad data from ending the program.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fault.Damaged(fmt.Errorf("unpack: %v", cause))
	}
}
