package plain

import (
	"bytes"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

const sampleSize = 64 << 10

// encodingOf is for a text without a byte order mark.
func encodingOf(data []byte) encoding.Encoding {
	wide := probe.NewUTF1632Probe()
	wide.MinCharsForDetection, wide.ExpectedRatio = 2, 0.2
	wide.Feed(data[:min(len(data), sampleSize)])
	switch {
	case wide.CharSetName() == consts.UTF16Le:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case wide.CharSetName() == consts.UTF16Be:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case isUTF8(data):
		return unicode.UTF8
	}

	western := probe.NewLatin1Probe()
	western.Char2Class['ß'] = probe.ASO // The library takes it for a capital, and so "Straße" for Big5.
	// The first wins a tie. With its full set, the library reads short Chinese as Cyrillic or Turkish.
	detector := probe.NewCharSetGroupProbe(consts.AllLangFilter, []probe.Probe{
		probe.NewSJISProbe(), probe.NewBig5Probe(), probe.NewGB2312Probe(), western, probe.NewEUCKRProbe(),
	})
	detector.Feed(sample(data))
	switch detector.CharSetName() {
	case consts.ShiftJis, consts.CP932:
		return japanese.ShiftJIS
	case consts.Big5:
		return traditionalchinese.Big5
	case consts.GB2312:
		return simplifiedchinese.GB18030
	case consts.EucKr:
		return korean.EUCKR
	}
	return charmap.Windows1252
}

// isUTF8 allows for a rare broken character, as where a log was cut.
func isUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	valid := bytes.ToValidUTF8(data, nil)
	return len(valid)-utf8.RuneCount(valid) > 10*(len(data)-len(valid))
}

// sample holds the lines that are not ASCII, repeated because the detector
// says nothing about a few characters.
func sample(data []byte) []byte {
	var lines []byte
	for line := range bytes.Lines(data) {
		if len(lines) < sampleSize && bytes.ContainsFunc(line, func(r rune) bool { return r >= utf8.RuneSelf }) {
			lines = append(lines, line...)
		}
	}
	lines = append(lines, '\n')
	return bytes.Repeat(lines, 1+4096/len(lines))
}
