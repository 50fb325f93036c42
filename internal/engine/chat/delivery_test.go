package chat

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func randomAttachment(random *rand.Rand) timeline.Attachment {
	a := timeline.Attachment{Size: random.IntN(20 << 20), Content: timeline.Content{TextSize: random.IntN(1 << random.IntN(22))}}
	for range random.IntN(2) * random.IntN(21) {
		a.Content.Pictures = append(a.Content.Pictures, timeline.Picture{Size: random.IntN(3 << 20), Width: 1 + random.IntN(2048), Height: 1500})
	}
	if random.IntN(3) == 0 {
		a.Content.PDFPart, a.Content.Pages, a.Content.Scans = "original", 1+random.IntN(400), len(a.Content.Pictures)*random.IntN(3)
	}
	return a
}

func TestDeliveryFitsAndMarksWhateverItLeavesOut(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		model := provider.Model{Blind: random.IntN(3) == 0, ReadsPDF: random.IntN(2) == 0}
		turn := &turn{capacity: 4096 << random.IntN(9)}
		turn.Model = model
		attachments := make([]timeline.Attachment, 1+random.IntN(timeline.MaxAttachments))
		for i := range attachments {
			attachments[i] = randomAttachment(random)
		}
		e := turn.enclose(attachments)
		require.LessOrEqual(t, e.used.tokens, turn.capacity*5/8+mostPictureTokens+estimate("")*len(attachments))
		require.LessOrEqual(t, e.used.files, wire.MostFiles)
		require.LessOrEqual(t, e.used.bytes, wire.AllFiles)
		for i, d := range e.deliveries {
			c := attachments[i].Content
			require.True(t, d.PDF || d.Text == c.TextSize || d.Partial)
			require.True(t, d.PDF || d.Pictures == max(len(c.Pictures), c.Scans) || d.Partial || d.Unseen)
			require.False(t, model.Blind && d.Pictures > 0 || d.PDF && !model.ReadsPDF)
		}
	}
}

func TestAServiceGetsThePlainFormOfAPictureThatItRefuses(t *testing.T) {
	webp := timeline.Picture{MIME: "image/webp", Plain: &timeline.Picture{MIME: "image/png"}}
	for preset, want := range map[string]string{provider.PresetLlamaServer: "image/png", provider.PresetOpenRouter: "image/webp"} {
		assert.Equal(t, want, pictureFor(provider.Model{PictureTypes: provider.Provider{Preset: preset}.PictureTypes()}, webp).MIME)
	}
}

func TestSearchTakesNoCharacterForSyntaxAndSaysWhereToGoOn(t *testing.T) {
	assert.Contains(t, searchText("a.*(b 中\n文", 0, ".*(B 中文", 1000), "[At byte 0]")
	assert.Contains(t, searchText("abc", 0, "a.c", 1000), "Nothing matches")
	assert.Contains(t, searchText(strings.Repeat("hit ", 100), 1000, "hit", 1<<20), "Search again with offset 1079")
}

func TestOldReadsMakeRoomForNewOnes(t *testing.T) {
	var messages []wire.Message
	for range 5 {
		read := wire.Part{Call: &wire.Call{Name: tool.ReadAttachment}, Result: &tool.Result{Text: strings.Repeat("x", 1200)}}
		messages = append(messages, wire.Message{Parts: []wire.Part{read}})
	}
	(&turn{capacity: 4096}).forgetOldReads(messages)
	for i, message := range messages {
		assert.Equal(t, i < 3, strings.Contains(message.Parts[0].Result.Text, "Dropped"), i)
	}
}
