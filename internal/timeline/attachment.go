package timeline

import "strconv"

// Limits of attaching.
const (
	MaxAttachments = 20
	MaxFile        = 100 << 20
)

// Attachment is a file that the user gave with a message. Its parts are at /files/attachments/ID/PART.
type Attachment struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int    `json:"size"`
	// Hash is the SHA-256 of its bytes, in hex.
	Hash string `json:"hash"`
	// Content is zero until the file has been read.
	Content Content `json:"content"`
}

// Content is what reading a file gave.
type Content struct {
	// Format is PictureFormat, PDFFormat, "text", "slices" of a tall picture, or the usual extension of a document or archive.
	Format string `json:"format"`
	// TextSize is the bytes of TextPart.
	TextSize int `json:"textSize,omitempty"`
	// Pages counts pages, sheets, slides or members.
	Pages    int       `json:"pages,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
	// Scans counts a PDF's or TIFF's pages that are pictures. Only the first are among Pictures.
	Scans int `json:"scans,omitempty"`
	// Unread counts what the text only lists or marks: an archive's members, or a document's pictures.
	Unread int `json:"unread,omitempty"`
	// PDFPart holds a PDF as a model may get it. It is empty for one that no provider would open.
	PDFPart string `json:"pdfPart,omitempty"`
}

// Formats that are treated apart.
const (
	PictureFormat = "picture"
	PDFFormat     = "pdf"
)

// Picture is one that a model can be shown: upright, within the limits, and with no location.
type Picture struct {
	Part string `json:"part"`
	// Label is the page or the member that it is of, and empty for the file itself.
	Label  string `json:"label,omitempty"`
	MIME   string `json:"mime"`
	Size   int    `json:"size"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Plain is a GIF or WebP as a PNG or JPEG, for a service that takes nothing else.
	Plain *Picture `json:"plain,omitempty"`
}

// Parts of an attachment, beside its pictures.
const (
	OriginalPart = "original"
	TextPart     = "text"
	PreviewPart  = "preview"
)

// PicturePart names a file's picture, counting from 1. In a PDF that is its page.
func PicturePart(number int) string { return "picture-" + strconv.Itoa(number) }

// Delivery is what one model gets of an attachment.
type Delivery struct {
	Attachment string `json:"attachment"`
	// PDF is true when the file goes as it is, and so neither as text nor as pictures.
	PDF bool `json:"pdf"`
	// Text is how many bytes it gets from the start of the text, and Pictures how many of the first pictures.
	Text     int `json:"text"`
	Pictures int `json:"pictures"`
	// Partial is true when there is more, which the model must fetch with its tool.
	Partial bool `json:"partial"`
	// Unseen is true when there are pictures, and the model has no vision.
	Unseen bool `json:"unseen"`
}

// CopiesOf returns the same files under new ids, for another message.
func CopiesOf(attachments []Attachment) (copies []Attachment) {
	for _, a := range attachments {
		a.ID = NewID()
		copies = append(copies, a)
	}
	return copies
}
