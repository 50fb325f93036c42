package plain

import (
	"bytes"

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
	consts.UTF16Le: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), consts.UTF16Be: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	consts.ShiftJis: japanese.ShiftJIS, consts.CP932: japanese.ShiftJIS, consts.EucJp: japanese.EUCJP,
	consts.Big5: traditionalchinese.Big5, consts.GB2312: simplifiedchinese.GB18030, consts.EucKr: korean.EUCKR,
}

// decoderOf returns, for an encoding that is not known, a decoder that fails.
func decoderOf(data []byte) transform.Transformer {
	sample, hasZero := data[:min(len(data), sampleSize)], bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0
	if hasZero {
		wide := probe.NewUTF1632Probe()
		wide.MinCharsForDetection, wide.ExpectedRatio = 2, 0.2
		if wide.Feed(sample); encodings[wide.CharSetName()] != nil {
			return encodings[wide.CharSetName()].NewDecoder()
		}
	}
	// The detector gives up on UTF-8 at an emoji, or at one broken character.
	if isMostlyUTF8(data) {
		return unicode.UTF8.NewDecoder()
	}
	sample = sampleOf(data)
	counts := cda.NewGB2312DistributionAnalysis()
	gbk := probe.NewMultiByteCharSetProbe(consts.GB2312, "", consts.AllLangFilter, wholeGBK{counts}, probe.NewCodingStateMachine(probe.GB2312SmModel()))
	// With its full set, the library takes short Chinese for Cyrillic or Latin. Of two that tie, the first wins.
	detector := probe.NewCharSetGroupProbe(consts.AllLangFilter,
		[]probe.Probe{probe.NewBig5Probe(), probe.NewSJISProbe(), &gbk, probe.NewEUCKRProbe(), probe.NewEUCJPProbe()})
	detector.Feed(sample)
	switch found := encodings[detector.CharSetName()]; {
	case detector.GetConfidence() <= counts.SureNo && !hasRun(sample, 3): // accents stand alone or in pairs
		return charmap.Windows1252.NewDecoder()
	case found != nil:
		return found.NewDecoder()
	}
	return encoding.UTF8Validator
}

// wholeGBK counts what GBK added to GB2312 as rare. The library skips it, and so takes Big5 names for GBK.
type wholeGBK struct{ cda.Analyzer }

func (a wholeGBK) Feed(char []byte, size int) {
	if size != 2 || char[1] > 0xa0 {
		a.Analyzer.Feed(char, size)
		return
	}
	for range 4 {
		a.Analyzer.Feed([]byte("\xf7\xfe"), size)
	}
}
