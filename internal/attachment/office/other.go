package office

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"

	"parley/internal/fault"
)

// RefuseOther returns the fault of an RTF or OpenDocument file, which would pass for text or for an archive.
func RefuseOther(data []byte) error {
	if bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return fault.OtherFormat("RTF", "docx")
	}
	switch kind, found := strings.CutPrefix(declaredType(data), "application/vnd.oasis.opendocument."); {
	case !found:
		return nil
	case strings.HasPrefix(kind, "spreadsheet"):
		return fault.OtherFormat("OpenDocument", "xlsx")
	case strings.HasPrefix(kind, "presentation"), strings.HasPrefix(kind, "graphics"):
		return fault.OtherFormat("OpenDocument", "pptx")
	}
	return fault.OtherFormat("OpenDocument", "docx")
}

// declaredType returns the media type that a zip gives itself, or "".
func declaredType(data []byte) string {
	if !isZip(data) {
		return ""
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return ""
	}
	for _, member := range archive.File {
		if member.Name != "mimetype" {
			continue
		}
		if content, err := member.Open(); err == nil {
			declared, _ := io.ReadAll(io.LimitReader(content, 100))
			return string(declared)
		}
	}
	return ""
}
