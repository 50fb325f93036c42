package wire

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"

	"parley/internal/tool"
)

func dataURL(file tool.File) string {
	return "data:" + file.MIME + ";base64," + base64.StdEncoding.EncodeToString(file.Data)
}

// pdfName ends in .pdf, by which OpenAI tells the type.
func pdfName(file tool.File) string { return strings.TrimSuffix(file.Name, ".pdf") + ".pdf" }

// file adds a file that the model made, from its base64.
func (t *transcript) file(mime, encoded string) {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) == 0 {
		return
	}
	if sniffed := http.DetectContentType(data); strings.HasPrefix(sniffed, "image/") {
		mime = sniffed
	}
	mime = cmp.Or(mime, "application/octet-stream")
	name := "file"
	switch format, _ := strings.CutPrefix(mime, "image/"); format {
	case "png", "jpeg", "webp", "gif":
		name = "image." + format
	}
	t.add(File).file = &tool.File{Name: name, MIME: mime, Data: data}
}

// fileAt adds the file in a data URL. Any other address is not fetched.
func (t *transcript) fileAt(address string) {
	if rest, isData := strings.CutPrefix(address, "data:"); isData {
		mime, encoded, _ := strings.Cut(rest, ";base64,")
		t.file(mime, encoded)
	}
}
