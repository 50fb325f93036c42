package pdf

import (
	"bytes"
	"compress/zlib"
	"encoding/ascii85"
	"encoding/hex"
	"io"
	"iter"
	"regexp"
	"slices"
	"sync"
)

// mostUnpacked bounds one stream's content, against decompression bombs.
const mostUnpacked = 128 << 20

// stream is a stream's dictionary and the place of its stored bytes.
type stream struct {
	dictionary []byte
	from, to   int
}

// streams finds streams by their keywords, so it also finds those of earlier revisions, which no table lists.
func streams(data []byte) iter.Seq[stream] {
	return func(yield func(stream) bool) {
		for at, previous := 0, 0; ; {
			found := bytes.Index(data[at:], []byte("stream"))
			if found < 0 {
				return
			}
			before := data[at : at+found]
			at += found + len("stream")
			if !bytes.HasSuffix(bytes.TrimRight(before, " \t\r\n"), []byte(">>")) {
				continue
			}
			dictionary := data[previous:at]
			dictionary = dictionary[max(0, bytes.LastIndex(dictionary, []byte("endobj"))):]
			for _, skipped := range []byte(" \r\n") {
				if at < len(data) && data[at] == skipped {
					at++
				}
			}
			stored, _, _ := bytes.Cut(data[at:], []byte("endstream"))
			// The line's end before the keyword is outside the stream's stated length.
			stored = bytes.TrimSuffix(bytes.TrimSuffix(stored, []byte("\n")), []byte("\r"))
			if !yield(stream{dictionary, at, at + len(stored)}) {
				return
			}
			at += len(stored)
			previous = at
		}
	}
}

// isFile goes by two entries, since an attached file needs neither.
func (s stream) isFile() bool {
	return bytes.Contains(s.dictionary, []byte("/EmbeddedFile")) || bytes.Contains(s.dictionary, []byte("/Params"))
}

var wrappingFilter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(?:Flate|ASCII85|ASCIIHex|LZW|RunLength)Decode`)
})

// unwrap undoes the filters around a picture, an attached file or XMP. Other streams stay as they are stored.
func (s stream) unwrap(stored []byte) (content []byte, filters []string, ok bool) {
	has := func(name string) bool { return bytes.Contains(s.dictionary, []byte(name)) }
	isPicture := has("/DCTDecode") || has("/JPXDecode")
	if !isPicture && !has("/XML") && !s.isFile() {
		return stored, nil, true
	}
	return s.unpack(stored, mostUnpacked)
}

// unpack undoes a stream's filters, unless that gives most bytes or more.
func (s stream) unpack(stored []byte, most int) (content []byte, filters []string, ok bool) {
	content, filters = stored, wrappingFilter().FindAllString(string(s.dictionary), 4)
	for _, filter := range filters {
		var decoder io.Reader
		switch filter {
		case "/FlateDecode":
			inflater, err := zlib.NewReader(bytes.NewReader(content))
			if err != nil {
				return nil, nil, len(content) == 0
			}
			decoder = inflater
		case "/ASCII85Decode":
			digits, _, _ := bytes.Cut(bytes.TrimPrefix(content, []byte("<~")), []byte("~"))
			decoder = ascii85.NewDecoder(bytes.NewReader(digits))
		case "/ASCIIHexDecode":
			digits, _, _ := bytes.Cut(content, []byte(">"))
			decoder = hex.NewDecoder(bytes.NewReader(bytes.Join(bytes.Fields(digits), nil)))
		default:
			return nil, nil, false
		}
		// Viewers show what they get of a stream that breaks off.
		if content, _ = io.ReadAll(io.LimitReader(decoder, int64(most))); len(content) == most {
			return nil, nil, false
		}
	}
	return content, filters, true
}

// wrap applies the filters that unwrap undid. Each marks its own end, so padding may follow.
func wrap(content []byte, filters []string) []byte {
	for _, filter := range slices.Backward(filters) {
		switch filter {
		case "/FlateDecode":
			var packed bytes.Buffer
			deflater, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // A buffer does not fail.
			_, _ = deflater.Write(content)
			_ = deflater.Close()
			content = packed.Bytes()
		case "/ASCII85Decode":
			digits := make([]byte, ascii85.MaxEncodedLen(len(content)))
			content = append(digits[:ascii85.Encode(digits, content)], "~>"...)
		case "/ASCIIHexDecode":
			content = append(hex.AppendEncode(nil, content), '>')
		}
	}
	return content
}
