package archive_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// file is stored as it is. Its header's size and checksum are filled in unless they are set.
type file struct {
	zip.FileHeader
	content string
}

func named(name, content string) file { return file{zip.FileHeader{Name: name}, content} }

func zipOf(files ...file) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		if f.CompressedSize64 = uint64(len(f.content)); f.UncompressedSize64 == 0 {
			f.UncompressedSize64 = f.CompressedSize64
		}
		if f.CRC32 == 0 {
			f.CRC32 = crc32.ChecksumIEEE([]byte(f.content))
		}
		must(must(w.CreateRaw(&f.FileHeader)).Write([]byte(f.content)))
	}
	must(0, w.Close())
	return out.Bytes()
}

// rarOf writes RAR 5 with stored members.
func rarOf(files ...file) []byte {
	const mainHeader, fileHeader, endHeader, hasData, hasChecksum, unix = 1, 2, 5, 2, 4, 1
	numbers := func(values ...uint64) (b []byte) {
		for _, value := range values {
			b = binary.AppendUvarint(b, value)
		}
		return b
	}
	checksum := func(b []byte) []byte { return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(b)) }
	block := func(parts ...[]byte) []byte {
		header := slices.Concat(parts...)
		header = append(numbers(uint64(len(header))), header...)
		return append(checksum(header), header...)
	}
	out := append([]byte("Rar!\x1a\x07\x01\x00"), block(numbers(mainHeader, 0, 0))...)
	for _, f := range files {
		size := uint64(len(f.content))
		out = append(out, block(numbers(fileHeader, hasData, size, hasChecksum, max(size, f.UncompressedSize64), 0o100644),
			checksum([]byte(f.content)), numbers(0, unix, uint64(len(f.Name))), []byte(f.Name))...)
		out = append(out, f.content...)
	}
	return append(out, block(numbers(endHeader, 0, 0))...)
}
