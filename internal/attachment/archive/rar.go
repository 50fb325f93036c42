package archive

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"testing/fstest"
	"unicode/utf8"

	"github.com/nwaples/rardecode/v2"

	"parley/internal/fault"
)

// The decoder allocates whatever dictionary an archive asks for. WinRAR's default is 32 MB.
const maxDictionarySize = 256 << 20

func listRar(data []byte) ([]member, error) {
	// Only List reads the headers of a solid archive without unpacking it, and it wants a file system.
	const name = "archive.rar"
	limit := rardecode.MaxDictionarySize(maxDictionarySize)
	files, err := rardecode.List(name, rardecode.FileSystem(fstest.MapFS{name: {Data: data}}), limit)
	if err != nil {
		return nil, rarFault(err)
	}
	reader, err := rardecode.NewReader(bytes.NewReader(data), limit)
	if err != nil {
		return nil, rarFault(err)
	}
	stream := &rarStream{reader: reader}
	members := make([]member, len(files))
	for i, file := range files {
		if file.UnKnownSize {
			return nil, fault.Unsupported() // Packed from a pipe: the budget could not be charged.
		}
		members[i] = member{
			name:       file.Name,
			legacyName: !utf8.ValidString(file.Name),
			size:       uint64(file.UnPackedSize),
			folder:     file.IsDir,
			link:       file.LinkType != rardecode.LinkTypeNone || file.Mode()&fs.ModeSymlink != 0,
			encrypted:  file.Encrypted,
			open:       func() (io.Reader, error) { return stream.seek(i) },
		}
	}
	return members, nil
}

// rarStream moves forward only, as each member of a solid archive depends on those before it.
type rarStream struct {
	reader *rardecode.Reader
	passed int
	err    error
}

func (s *rarStream) seek(index int) (io.Reader, error) {
	for ; s.err == nil && s.passed <= index; s.passed++ {
		_, s.err = s.reader.Next()
	}
	if s.err != nil {
		return nil, rarFault(s.err)
	}
	return s.reader, nil
}

func rarFault(err error) error {
	switch {
	case errors.Is(err, rardecode.ErrArchiveEncrypted), errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return fault.Encrypted()
	case errors.Is(err, rardecode.ErrDictionaryTooLarge):
		return fault.TooLarge("a 256 MB dictionary")
	}
	return fault.Damaged(err)
}
