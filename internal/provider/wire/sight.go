package wire

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"parley/internal/provider"
	"parley/internal/tool"
)

// These keep a request within Anthropic's and Gemini's limits once it is in base64.
const (
	largestPicture = 3_750_000
	// AllFiles is the bytes, and MostFiles the count, of the pictures and PDFs in one request.
	AllFiles  = 12 << 20
	MostFiles = 20
)

// PDF is the media type of the one kind of file, beside pictures, that a request may hold.
const PDF = "application/pdf"

// sightless holds the producers whose server has said that they take no pictures.
var sightless sync.Map

// FoundBlind reports whether a model's server has said that it takes no pictures.
func FoundBlind(p provider.Provider, id string) bool {
	_, found := sightless.Load(producerOf(p, id))
	return found
}

// fitFiles leaves in the messages the newest files that the model takes, and puts words in place of the others.
func (c *call) fitFiles(messages []Message) {
	count, size := 0, 0
	fits := func(file *tool.File) bool {
		// Anthropic refuses a picture whose stated type is not its real one.
		if file.MIME != PDF {
			file.MIME = http.DetectContentType(file.Data)
		}
		if !c.takes(*file) || count == MostFiles || size+len(file.Data) > AllFiles {
			return false
		}
		count, size = count+1, size+len(file.Data)
		return true
	}
	c.withheld = nil
	for _, message := range slices.Backward(messages) {
		for i, part := range message.Parts {
			if part.Kind == ToolCall {
				fitResult(part.Result, func(file *tool.File) bool { return file.MIME != PDF && !c.concedes(noTools) && fits(file) })
			} else if part.Kind == File && !fits(new(*part.File)) {
				message.Parts[i] = Part{Kind: Text, Text: "[It cannot be shown to you here.]"}
				c.withheld = append(c.withheld, part.File.Name)
			}
		}
	}
}

func fitResult(result *tool.Result, fits func(*tool.File) bool) {
	files := result.Files
	result.Files = nil
	for _, file := range files {
		if fitted := file; fits(&fitted) {
			result.Files = append(result.Files, fitted)
			continue
		}
		result.Text = strings.TrimLeft(result.Text+"\n", "\n") +
			fmt.Sprintf("[The file %q (%s, %d bytes) was returned, but cannot be shown to you.]", file.Name, file.MIME, len(file.Data))
	}
	if strings.TrimSpace(result.Text) == "" {
		result.Text = noOutput
		if len(result.Files) > 0 {
			result.Text = "(see the picture)"
		}
	}
}

func (c *call) takes(file tool.File) bool {
	if file.MIME == PDF {
		return true
	}
	return !c.Model.Blind && !c.concedes(noPictures) && len(file.Data) <= largestPicture && slices.Contains(c.endpoint.PictureTypes(), file.MIME)
}

// content returns a user's message as a plain string, or where it has files as a list in a format's own forms.
func (m Message) content(text func(string) object, file func(tool.File) object) any {
	if !m.holds(File) {
		return m.text()
	}
	list := make([]object, len(m.Parts))
	for i, part := range m.Parts {
		if list[i] = text(part.Text); part.Kind == File {
			list[i] = file(*part.File)
		}
	}
	return list
}
