package plain

import (
	"bytes"
	"cmp"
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
)

// encodings are by the detector's names, each as the superset that Windows writes.
var encodings = map[string]encoding.Encoding{
	consts.UTF16Le: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), consts.UTF16Be: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	consts.ShiftJis: japanese.ShiftJIS, consts.CP932: japanese.ShiftJIS, consts.Big5: traditionalchinese.Big5,
	consts.GB2312: simplifiedchinese.GB18030, consts.EucKr: korean.EUCKR, consts.ISO88591: charmap.Windows1252,
}

func encodingOf(data []byte) encoding.Encoding {
	// The detector does not know UTF-8's emoji, so text that needs no decoding is not put to it.
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return unicode.UTF8
	}
	detector := newDetector()
	detector.Feed(data)
	return cmp.Or(encodings[detector.CharSetName()], unicode.UTF8)
}

// newDetector sets the library to the encodings that Parley reads, and to short texts. With
// its full set it takes short Chinese for Cyrillic or Turkish. Of two that tie, the first wins.
func newDetector() probe.CharSetGroupProbe {
	wide, narrow, western := probe.NewUTF1632Probe(), probe.NewUTF8Probe(), probe.NewLatin1Probe()
	wide.MinCharsForDetection, wide.ExpectedRatio = 2, 0.2
	narrow.OneCharProb = 0.001
	western.Char2Class['ß'] = probe.ASO // not the capital that it takes it for

	big5Counts, gbkCounts := cda.NewBig5DistributionAnalysis(), cda.NewGB2312DistributionAnalysis()
	big5Counts.MinimumDataThreshold, gbkCounts.MinimumDataThreshold = 0, 0
	big5 := probe.NewMultiByteCharSetProbe(consts.Big5, "", consts.AllLangFilter, big5Counts, probe.NewCodingStateMachine(probe.Big5SmModel()))
	gbk := probe.NewMultiByteCharSetProbe(consts.GB2312, "", consts.AllLangFilter, gbkCounts, probe.NewCodingStateMachine(probe.GB2312SmModel()))
	return probe.NewCharSetGroupProbe(consts.AllLangFilter, []probe.Probe{wide, narrow, probe.NewSJISProbe(), &big5, &gbk, western, probe.NewEUCKRProbe()})
}
