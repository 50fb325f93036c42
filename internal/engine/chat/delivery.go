package chat

import (
	"cmp"
	"slices"

	"parley/internal/agent"
	"parley/internal/provider"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

const (
	// Providers count about this many tokens for a picture, and for the picture of a PDF's page.
	pixelsPerToken    = 750
	mostPictureTokens = 1600
	pageTokens        = 1200
	geminiPageTokens  = 560
)

// allowance is what is left for the attachments of one message.
type allowance struct{ tokens, files, bytes int }

// takeFile always has the tokens for a first file, since a server may count far fewer than Parley does.
func (a *allowance) takeFile(tokens, bytes int) bool {
	if tokens > a.tokens && (a.files < wire.MostFiles || tokens > mostPictureTokens) || a.files == 0 || bytes > a.bytes {
		return false
	}
	a.tokens, a.files, a.bytes = a.tokens-tokens, a.files-1, a.bytes-bytes
	return true
}

// Forecast implements engine.Forecaster.
func (Engine) Forecast(_ agent.Offer, model provider.Model, attachments []timeline.Attachment) []timeline.Delivery {
	return deliver(model, contextOf(model), attachments)
}

func contextOf(model provider.Model) int { return cmp.Or(model.Context, unknownContext) }

// deliver shares half of a context among one message's attachments, the shortest first. Those
// whose text does not fit share an eighth for their starts, which leaves room to read on.
func deliver(model provider.Model, capacity int, attachments []timeline.Attachment) []timeline.Delivery {
	deliveries, order := make([]timeline.Delivery, len(attachments)), make([]int, len(attachments))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return attachments[a].Content.TextSize - attachments[b].Content.TextSize })

	left := allowance{capacity / 2, wire.MostFiles, wire.AllFiles}
	var cut []int
	for _, i := range order {
		a, d := attachments[i], &deliveries[i]
		d.Attachment = a.ID
		if d.PDF = model.ReadsPDF && a.Content.PDFPart != "" && left.takeFile(pdfTokens(model, a.Content), a.Size); d.PDF {
			continue
		}
		if tokens := tokensIn(a.Content.TextSize); tokens <= max(left.tokens, 0) {
			d.Text, left.tokens = a.Content.TextSize, left.tokens-tokens
		} else {
			cut = append(cut, i)
		}
		pictures := a.Content.Pictures
		if d.Unseen = model.Blind && len(pictures) > 0; d.Unseen {
			continue
		}
		for ; d.Pictures < len(pictures); d.Pictures++ {
			if picture := pictureFor(model, pictures[d.Pictures]); !left.takeFile(pictureTokens(picture), picture.Size) {
				break
			}
		}
		d.Partial = d.Pictures < max(len(pictures), a.Content.Scans)
	}
	for _, i := range cut {
		size := attachments[i].Content.TextSize
		deliveries[i].Text = min(size, capacity/8/len(cut)*bytesPerToken)
		deliveries[i].Partial = deliveries[i].Partial || deliveries[i].Text < size
	}
	return deliveries
}

// pictureFor returns the form of a picture that a model's service takes.
func pictureFor(model provider.Model, picture timeline.Picture) timeline.Picture {
	if picture.Plain != nil && !slices.Contains(model.PictureTypes, picture.MIME) {
		return *picture.Plain
	}
	return picture
}

func pictureTokens(picture timeline.Picture) int {
	return min(picture.Width*picture.Height/pixelsPerToken+1, mostPictureTokens)
}

func pdfTokens(model provider.Model, pdf timeline.Content) int {
	if model.Maker == "google" {
		return tokensIn(pdf.TextSize) + pdf.Pages*geminiPageTokens
	}
	return tokensIn(pdf.TextSize) + pdf.Pages*pageTokens
}

// enclosure is a message's attachments, and what the model gets of each.
type enclosure struct {
	attachments []timeline.Attachment
	deliveries  []timeline.Delivery
	// used counts up from nothing.
	used allowance
	// parts and missing are set once the files have been read from the disk.
	parts   []wire.Part
	missing []string
}

func (t *turn) enclose(attachments []timeline.Attachment) *enclosure {
	e := &enclosure{attachments: attachments, deliveries: deliver(t.Model, t.capacity, attachments)}
	for i, d := range e.deliveries {
		a := attachments[i]
		e.used.tokens += tokensIn(d.Text) + estimate(a.Name)
		if d.PDF {
			e.used = allowance{e.used.tokens + pdfTokens(t.Model, a.Content), e.used.files + 1, e.used.bytes + a.Size}
		}
		for _, picture := range a.Content.Pictures[:d.Pictures] {
			e.used = allowance{e.used.tokens + pictureTokens(picture), e.used.files + 1, e.used.bytes + picture.Size}
		}
	}
	return e
}

// names returns those of the attachments whose delivery is as wanted.
func (e *enclosure) names(wanted func(timeline.Delivery) bool) (names []string) {
	for i, d := range e.deliveries {
		if wanted(d) {
			names = append(names, e.attachments[i].Name)
		}
	}
	return names
}

func isPartial(d timeline.Delivery) bool { return d.Partial }
func isUnseen(d timeline.Delivery) bool  { return d.Unseen }
func isPDF(d timeline.Delivery) bool     { return d.PDF }
