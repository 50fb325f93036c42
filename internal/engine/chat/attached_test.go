package chat

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/timeline"
)

func TestAPDFThatLosesItsPicturesBringsTheReader(t *testing.T) {
	for name, c := range map[string]struct {
		unread                  int
		readsPDF, blind, offers bool
	}{
		"as text": {unread: 1, offers: true}, "as it is": {unread: 1, readsPDF: true}, "no vision": {unread: 1, blind: true}, "no pictures": {},
	} {
		asked := turn{past: new(past)}
		asked.capacity, asked.Model.ReadsPDF, asked.Model.Blind = 100_000, c.readsPDF, c.blind
		content := timeline.Content{Format: timeline.PDFFormat, PDFPart: timeline.OriginalPart, Pages: 1, TextSize: 100, Unread: c.unread}
		asked.enclosure = asked.enclose([]timeline.Attachment{{Content: content}})
		assert.Equal(t, c.offers, asked.needsReader(), name)
	}
}
