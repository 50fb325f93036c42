package archive

import (
	"path"
	"strings"
	"unicode"

	"parley/internal/attachment/plain"
)

// decodeNames decodes the legacy names together: they share one encoding, and
// a single name is often too short to tell it.
func decodeNames(members []member) {
	var legacy []*member
	var joined []byte
	for i := range members {
		m := &members[i]
		if m.legacyName && !strings.ContainsAny(m.name, "\r\n") {
			legacy = append(legacy, m)
			joined = append(append(joined, m.name...), '\n')
		}
	}
	text, err := plain.Read(joined)
	if names := strings.Split(text, "\n"); err == nil && len(names) == len(legacy)+1 {
		for i, m := range legacy {
			m.name = names[i]
		}
	}
	for i := range members {
		members[i].name = strings.Map(tidy, members[i].name)
	}
}

// tidy comes after decoding, as Big5 and Shift-JIS have a backslash inside some characters.
func tidy(r rune) rune {
	switch {
	case r == '\\':
		return '/'
	case unicode.IsControl(r):
		return ' '
	}
	return r
}

func (m member) isLeftOut() bool {
	base := strings.ToLower(path.Base(m.name))
	return m.folder || strings.HasSuffix(m.name, "/") || strings.Contains("/"+m.name, "/__MACOSX/") ||
		base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini"
}
