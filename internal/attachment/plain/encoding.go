package plain

import (
	"bytes"
	"unicode/utf8"

	"github.com/wlynxg/chardet/cda"
	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// encodings are by the detector's names, each as the superset that Windows writes.
var encodings = map[string]encoding.Encoding{
	consts.UTF8:    unicode.UTF8,
	consts.UTF16Le: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), consts.UTF16Be: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	consts.ShiftJis: japanese.ShiftJIS, consts.CP932: japanese.ShiftJIS, consts.Big5: traditionalchinese.Big5,
	consts.GB2312: simplifiedchinese.GB18030, consts.EucJp: japanese.EUCJP, consts.EucKr: korean.EUCKR, consts.ISO88591: charmap.Windows1252,
}

// decoderOf returns, for text that the detector does not know, a decoder that fails.
func decoderOf(data []byte) transform.Transformer {
	// The detector does not know UTF-8's emoji, so text that needs no decoding is not put to it.
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return transform.Nop
	}
	detector := newDetector()
	// By lines, so that it is sure of UTF-8 before it meets a broken character.
	for line := range bytes.Lines(data) {
		if detector.Feed(line) == consts.FoundItProbingState {
			break
		}
	}
	if found := encodings[detector.CharSetName()]; found != nil {
		return found.NewDecoder()
	}
	return encoding.UTF8Validator
}

// newDetector sets the library to the encodings that Parley reads, and to short texts. With
// its full set it takes short Chinese for Cyrillic or Turkish. Of two that tie, the first wins.
func newDetector() probe.CharSetGroupProbe {
	wide, narrow, western := probe.NewUTF1632Probe(), probe.NewUTF8Probe(), probe.NewLatin1Probe()
	wide.MinCharsForDetection, wide.ExpectedRatio = 2, 0.2
	western.Char2Class['ß'] = probe.ASO // not the capital that it takes it for

	big5Counts, gbkCounts := cda.NewBig5DistributionAnalysis(), cda.NewGB2312DistributionAnalysis()
	big5Counts.MinimumDataThreshold, gbkCounts.MinimumDataThreshold = 0, 0
	big5 := probe.NewMultiByteCharSetProbe(consts.Big5, "", consts.AllLangFilter, big5Counts, probe.NewCodingStateMachine(probe.Big5SmModel()))
	gbk := probe.NewMultiByteCharSetProbe(consts.GB2312, "", consts.AllLangFilter, gbkCounts, probe.NewCodingStateMachine(probe.GB2312SmModel()))
	return probe.NewCharSetGroupProbe(consts.AllLangFilter, []probe.Probe{wide, narrow, probe.NewSJISProbe(), &big5, &gbk, western, probe.NewEUCKRProbe(), probe.NewEUCJPProbe()})
}
