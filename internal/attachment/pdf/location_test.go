package pdf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"parley/internal/attachment/pdf/pdftest"
)

const (
	place = "48,51.5N"
	xmp   = `<x:xmpmeta><rdf:RDF><rdf:Description dc:title="Kept" exif:GPSLatitude='` + place + `'>` +
		`<exif:GPSLongitude>` + place + `</exif:GPSLongitude><photoshop:City/><dc:rights>Kept</dc:rights>` +
		`<ext:LocationShown><rdf:Bag><rdf:li>` + place + `</rdf:li></rdf:Bag></ext:LocationShown></rdf:Description></rdf:RDF></x:xmpmeta>`
)

func photo(segments ...string) []byte {
	var bare bytes.Buffer
	_ = jpeg.Encode(&bare, image.NewGray(image.Rect(0, 0, 8, 8)), nil)
	file := []byte{0xff, 0xd8}
	for _, segment := range segments {
		file = append(binary.BigEndian.AppendUint16(append(file, 0xff, 0xe1), uint16(2+len(segment))), segment...)
	}
	return append(file, bare.Bytes()[2:]...)
}

func holding(content []byte, last string, filters ...string) []byte {
	entries := "/Filter[" + strings.Join(filters, "") + "]" + last
	return pdftest.File([]pdftest.Page{{}}, pdftest.Stream(entries, string(wrap(content, filters))))
}

func TestLocationsGoAndOffsetsStay(t *testing.T) {
	located := photo("Exif\x00\x00"+place, "http://ns.adobe.com/xap/1.0/\x00"+xmp)
	const jp2 = "\x00\x00\x00\x0cjP  \r\n\x87\n"
	for name, c := range map[string]struct {
		data, kept []byte
	}{
		"a JPEG":            {holding(located, "/DCTDecode"), photo()},
		"a deflated JPEG":   {holding(located, "/DCTDecode", "/FlateDecode"), photo()},
		"a JPEG in ASCII85": {holding(located, "/DCTDecode", "/ASCII85Decode", "/FlateDecode"), photo()},
		"a JPEG in hex":     {holding(located, "/DCTDecode", "/ASCIIHexDecode"), photo()},
		"an attached JPEG":  {holding(located, "/Type/EmbeddedFile", "/FlateDecode"), photo()},
		"a JPEG 2000":       {holding([]byte(jp2+"\x00\x00\x00\x10uuid"+place+"\x00\x00\x00\x00jp2cKept"), "/JPXDecode"), []byte("jp2cKept")},
		"XMP":               {holding([]byte(xmp), "/Subtype/XML"), []byte("<dc:rights>Kept</dc:rights>")},
		"deflated XMP":      {holding([]byte(xmp), "/Subtype/XML", "/FlateDecode"), []byte(`dc:title="Kept"`)},
	} {
		original := slices.Clone(c.data)
		clean, changed := WithoutLocation(c.data)
		if !changed || len(clean) != len(original) || !bytes.Equal(c.data, original) {
			t.Errorf("%s: changed is %v, and %d bytes became %d", name, changed, len(original), len(clean))
			continue
		}
		s := slices.Collect(streams(clean))[1]
		content, _, _ := s.unwrap(clean[s.from:s.to])
		if bytes.Contains(content, []byte(place)) || !bytes.Contains(content, c.kept) {
			t.Errorf("%s: got %q", name, content)
		}
		if !bytes.Equal(clean[:s.from], original[:s.from]) || !bytes.Equal(clean[s.to:], original[s.to:]) {
			t.Errorf("%s: bytes outside the stream changed", name)
		}
	}
}

func TestFilesWithoutLocationStayAsTheyAre(t *testing.T) {
	for _, data := range [][]byte{pdftest.Text("exif:GPSLatitude='1' stream"), pdftest.Scan(1), holding(photo(), "/DCTDecode", "/FlateDecode")} {
		if clean, changed := WithoutLocation(data); changed || !bytes.Equal(clean, data) {
			t.Errorf("changed %q", data)
		}
	}
}

func TestPictureThatCannotBeCleanedWithholdsTheFile(t *testing.T) {
	if clean, changed := WithoutLocation(holding(photo(), "/DCTDecode", "/LZWDecode")); clean != nil || !changed {
		t.Errorf("got %d bytes", len(clean))
	}
}

func TestAnAttachedFileThatMayHoldAPhotoWithholdsTheFile(t *testing.T) {
	page := `<img src="data:image/jpeg;base64,` + base64.StdEncoding.EncodeToString(photo("Exif\x00\x00"+place)) + `">`
	for file, withheld := range map[string]bool{
		"PK\x03\x04\x14\x00" + place: true, "\x89PNG\r\n\x1a\n\x00" + place: true, page: true, string(pdftest.Scan(1)): true, "<Invoice/>": false,
	} {
		for _, entry := range []string{"/Type/EmbeddedFile", "/Params<<>>"} {
			if clean, _ := WithoutLocation(holding([]byte(file), entry, "/FlateDecode")); (clean == nil) != withheld {
				t.Errorf("%.20q with %s: withheld is %v", file, entry, !withheld)
			}
		}
	}
}

func FuzzWithoutLocation(f *testing.F) {
	f.Add(holding(photo("Exif\x00\x00"+place), "/DCTDecode"))
	f.Add(holding(photo(xmp), "/DCTDecode", "/ASCII85Decode"))
	f.Add(holding([]byte(xmp), "/XML"))
	f.Add(holding([]byte("\x00\x00\x00\x0cjP  \r\n\x87\n\x00\x00\x00\x01uuid"+place), "/JPXDecode"))
	f.Fuzz(func(t *testing.T, data []byte) {
		Is(data)
		if clean, changed := WithoutLocation(data); clean != nil && len(clean) != len(data) || !changed && !bytes.Equal(clean, data) {
			t.Errorf("got %q, %v", clean, changed)
		}
	})
}
