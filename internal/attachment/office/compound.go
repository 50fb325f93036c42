package office

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
)

// compound is the top level of a compound file. Embedded objects lie below it.
type compound struct {
	streams map[string]*mscfb.File
	size    int
}

// dualStorage holds the newer of the two copies in a file saved for both PowerPoint 95 and 97.
const dualStorage = "PP97_DUALSTORAGE"

func isCompound(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
}

func openCompound(data []byte) compound {
	reader, err := mscfb.New(bytes.NewReader(data))
	check(err)
	file := compound{streams: map[string]*mscfb.File{}, size: len(data)}
	for _, entry := range reader.File {
		name := strings.ToLower(entry.Name)
		if len(entry.Path) == 0 && !file.has(name) || slices.Equal(entry.Path, []string{dualStorage}) {
			file.streams[name] = entry
		}
	}
	return file
}

func (c compound) has(name string) bool { return c.streams[strings.ToLower(name)] != nil }

// stream reads a stream, once. One that is absent is empty.
func (c compound) stream(name string) blob {
	entry := c.streams[strings.ToLower(name)]
	if entry == nil {
		return nil
	}
	if entry.Size > int64(c.size) {
		panic(damaged("stream %s is longer than the file", name))
	}
	data := make(blob, entry.Size)
	_, err := io.ReadFull(entry, data)
	check(err)
	return data
}
