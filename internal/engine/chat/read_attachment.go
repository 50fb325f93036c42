package chat

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const (
	// around is the bytes shown on each side of a hit.
	around        = 160
	mostHits      = 20
	longestSearch = 500
)

//go:embed read_attachment.md
var readAttachmentDescription string

var readAttachmentSpec = tool.Spec{
	Name:        tool.ReadAttachment,
	Description: strings.TrimSpace(readAttachmentDescription),
	Schema: json.RawMessage(`{"type":"object","properties":{"file":{"type":"string"},"offset":{"type":"integer","minimum":0},` +
		`"search":{"type":"string"},"picture":{"type":"integer","minimum":0}},"required":["file"],"additionalProperties":false}`),
}

func (t *turn) readAttachment(ctx context.Context, arguments json.RawMessage) (tool.Result, error) {
	var asked struct {
		File, Search    string
		Offset, Picture int
	}
	if err := json.Unmarshal(arguments, &asked); err != nil {
		return tool.Result{}, err
	}
	all, err := t.History.Attachments(ctx, t.Turn.Position)
	if err != nil {
		return tool.Result{}, err
	}
	slices.Reverse(all) // of two with one name, the newer is meant
	at := slices.IndexFunc(all, func(a timeline.Attachment) bool {
		return handleOf(a) == strings.TrimPrefix(asked.File, "file-") || a.Name == asked.File
	})
	if at < 0 {
		return tool.Result{}, errors.New("no such file is attached to this conversation")
	}
	// A read leaves room in the context for others, and for its own hint in a result.
	a, size := all[at], min(t.capacity/8*bytesPerToken, engine.MaxResult-1024)
	switch {
	case asked.Picture > 0 || a.Content.Format == timeline.PictureFormat:
		return t.showPicture(ctx, a, max(asked.Picture, 1))
	case asked.Offset >= a.Content.TextSize:
		return tool.Result{}, fmt.Errorf("the file's text has only %d bytes", a.Content.TextSize)
	case strings.TrimSpace(asked.Search) != "":
		text, err := t.readText(a, asked.Offset, a.Content.TextSize)
		return tool.Result{Text: searchText(text, asked.Offset, clip.Prefix(asked.Search, longestSearch), size)}, err
	}
	text, err := t.readText(a, asked.Offset, size)
	if end := asked.Offset + len(text); end < a.Content.TextSize {
		text += "\n\n" + cutAt(a, end)
	}
	return tool.Result{Text: strings.ToValidUTF8(text, "")}, err
}

// searchText finds a phrase whatever its case, and wherever lines break it. The text starts at base.
func searchText(text string, base int, phrase string, size int) string {
	var letters []string
	for _, r := range strings.Join(strings.Fields(phrase), "") {
		letters = append(letters, regexp.QuoteMeta(string(r)))
	}
	pattern := regexp.MustCompile(`(?i)` + strings.Join(letters, `[\s\p{Z}]*`))
	var found strings.Builder
	for from, hits := 0, 0; ; hits++ {
		hit := pattern.FindStringIndex(text[from:])
		switch {
		case hit == nil && hits == 0:
			return "Nothing matches. Try fewer or other words."
		case hit == nil:
			return found.String() + "[There are no more matches.]"
		case hits == mostHits || hits > 0 && found.Len()+3*around > size:
			return found.String() + fmt.Sprintf("[There are more matches. Search again with offset %d.]", base+from)
		}
		start, end := max(from+hit[0]-around, from), min(from+hit[1]+around, len(text))
		fmt.Fprintf(&found, "[At byte %d]\n%s\n\n", base+start, clip.Head(text[start:end], size))
		from += hit[1]
	}
}

func (t *turn) showPicture(ctx context.Context, a timeline.Attachment, number int) (_ tool.Result, err error) {
	var picture timeline.Picture
	switch at := slices.IndexFunc(a.Content.Pictures, func(p timeline.Picture) bool { return p.Part == timeline.PicturePart(number) }); {
	case t.Model.Blind:
		err = errors.New("you cannot see pictures")
	case at >= 0:
		picture = pictureFor(t.Model, a.Content.Pictures[at])
	case (a.Content.Format == timeline.PDFFormat || a.Content.Scans > 0) && number <= a.Content.Pages:
		picture, err = t.Files.DrawPage(ctx, a, number)
	default:
		err = errors.New("the file has no picture or page with that number")
	}
	if err != nil {
		return tool.Result{}, err
	}
	data, err := t.readPart(a, picture.Part, 0, wire.AllFiles)
	name := picture.Part + "." + strings.TrimPrefix(picture.MIME, "image/")
	return tool.Result{Files: []tool.File{{Name: name, MIME: picture.MIME, Data: data}}}, err
}

// forgetOldReads drops from a request the text that the model read first, once its reads take a quarter of the context.
func (t *turn) forgetOldReads(messages []wire.Message) {
	tokens := 0
	for age, message := range slices.Backward(messages) {
		for _, part := range message.Parts {
			if part.Call == nil || part.Call.Name != tool.ReadAttachment {
				continue
			}
			if tokens += weighResult(part.Result); tokens > t.capacity/4 && age < len(messages)-1 {
				*part.Result = tool.Result{Text: "[Dropped to make room. Read it again if you need it.]"}
			}
		}
	}
}
