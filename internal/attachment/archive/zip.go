package archive

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"

	"parley/internal/fault"
)

const (
	zipEncryptedFlag = 1 << 0
	zipUTF8Flag      = 1 << 11
	zipBzip2Method   = 12
	zipUnicodePathID = 0x7075
)

func listZip(data []byte) ([]member, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fault.Damaged(err)
	}
	archive.RegisterDecompressor(zipBzip2Method, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	members := make([]member, len(archive.File))
	for i, file := range archive.File {
		members[i] = member{
			name:       file.Name,
			legacyName: file.Flags&zipUTF8Flag == 0,
			size:       file.UncompressedSize64,
			folder:     file.Mode().IsDir(),
			link:       file.Mode()&fs.ModeSymlink != 0,
			encrypted:  file.Flags&zipEncryptedFlag != 0,
			open:       func() (io.Reader, error) { return openZipped(file) },
		}
		if name, ok := unicodePath(file); ok {
			members[i].name, members[i].legacyName = name, false
		}
	}
	return members, nil
}

// RefuseTeeming refuses a zip whose Zip64 record declares so many entries that merely listing them takes much memory.
func RefuseTeeming(data []byte) error {
	const recordSize, countAt, locatorSize = 56, 32, 20
	if Sniff(data) != zipType {
		return nil
	}
	at := bytes.LastIndex(data, []byte("PK\x05\x06")) - locatorSize - recordSize
	if at >= 0 && bytes.HasPrefix(data[at:], []byte("PK\x06\x06")) && binary.LittleEndian.Uint64(data[at+countAt:]) > math.MaxUint16 {
		return PastLimit(entriesLimit)
	}
	return nil
}

func openZipped(file *zip.File) (io.Reader, error) {
	r, err := file.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, fault.Unsupported()
	case err != nil:
		return nil, fault.Damaged(err)
	}
	return r, nil
}

// unicodePath reads Info-ZIP's extra field: a version, the checksum of the name
// that it stands for, and that name in UTF-8.
func unicodePath(file *zip.File) (string, bool) {
	for extra := file.Extra; len(extra) >= 4; {
		id, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-4 {
			break
		}
		field := extra[4 : 4+size]
		if id == zipUnicodePathID && size > 5 && field[0] == 1 &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[5:]), true
		}
		extra = extra[4+size:]
	}
	return "", false
}
