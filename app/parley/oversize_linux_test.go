package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
)

const (
	mb = 1 << 20
	gb = 1 << 30
)

// endless reads as a text, again and again.
func endless(text string) io.Reader { return &loop{text: strings.Repeat(text, 1+4096/len(text))} }

type loop struct {
	text string
	at   int
}

func (l *loop) Read(into []byte) (int, error) {
	n := copy(into, l.text[l.at:])
	l.at = (l.at + n) % len(l.text)
	return n, nil
}

// sparse writes a file that has a hole of that size between two texts.
func (u user) sparse(name, start string, hole int64, end string) string {
	u.keeps(name, start)
	file, err := os.OpenFile(filepath.Join(u.home, name), os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(u.t, err)
	defer file.Close()
	require.NoError(u.t, file.Truncate(int64(len(start))+hole))
	_, err = file.WriteString(end)
	require.NoError(u.t, err)
	return name
}

// pngDeclaring has one pixel, whatever its header says.
func pngDeclaring(width, height uint32) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
	data := file.Bytes()
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// zipOf has that many members with the same content, which is compressed once.
func zipOf(members int, extension string, content []byte) []byte {
	var packed, file bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write(content)
	_ = packer.Close()
	archive, sum := zip.NewWriter(&file), crc32.ChecksumIEEE(content)
	for n := range members {
		member, _ := archive.CreateRaw(&zip.FileHeader{
			Name: fmt.Sprint(n, extension), Method: zip.Deflate, CRC32: sum, CompressedSize64: uint64(packed.Len()), UncompressedSize64: uint64(len(content)),
		})
		_, _ = member.Write(packed.Bytes())
	}
	_ = archive.Close()
	return file.Bytes()
}

func nestedZip(levels int) []byte {
	if levels == 1 {
		return zipOf(1, ".txt", []byte("the core"))
	}
	return zipOf(1, ".zip", nestedZip(levels-1))
}

// streaming connects a provider whose every reply is that stream, and returns the arguments that ask it.
func (u user) streaming(start string, rest io.Reader) []string {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			out.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.Copy(out, io.MultiReader(strings.NewReader(start), rest))
		}
	}))
	u.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	u.ok("provider", "add", "flood", "--kind", "compatible", "--url", server.URL)
	return []string{"ask", "--model", "flood/m", "hi"}
}
