package acp

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"unicode/utf8"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/agent"
	"parley/internal/clip"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// What one message's attachments may put into a prompt. ACP does not say how much a model holds.
const (
	allText      = 200 << 10
	startOfText  = 8 << 10
	mostPictures = 20
	allPictures  = 20 << 20
)

// Forecast implements engine.Forecaster. An agent that has not run yet is taken to see pictures.
func (e *Engine) Forecast(who agent.Offer, _ provider.Model, attachments []timeline.Attachment) []timeline.Delivery {
	e.mu.Lock()
	blind := e.blind[who.Agent.ID]
	e.mu.Unlock()
	deliveries := make([]timeline.Delivery, len(attachments))
	text, pictures, bytes := allText, mostPictures, allPictures
	for i, a := range attachments {
		d := timeline.Delivery{Attachment: a.ID, Text: min(textSize(a), startOfText), Unseen: blind && len(a.Content.Pictures) > 0}
		if textSize(a) <= text {
			d.Text, text = textSize(a), text-textSize(a)
		}
		for _, picture := range a.Content.Pictures {
			if blind || pictures == 0 || picture.Size > bytes {
				break
			}
			d.Pictures, pictures, bytes = d.Pictures+1, pictures-1, bytes-picture.Size
		}
		d.Partial = d.Text < textSize(a) || !blind && d.Pictures < max(len(a.Content.Pictures), a.Content.Scans)
		deliveries[i] = d
	}
	return deliveries
}

// textSize is nothing for a picture, which has no text part.
func textSize(a timeline.Attachment) int {
	if a.Content.Format == timeline.PictureFormat {
		return 0
	}
	return a.Content.TextSize
}

// Inspect implements engine.Forecaster.
func (e *Engine) Inspect(_ provider.Model, a timeline.Attachment, d timeline.Delivery) (protocol.Inspection, error) {
	text, _, err := e.readText(a, d)
	return protocol.Inspection{Delivery: d, Text: text, Pictures: append([]timeline.Picture{}, a.Content.Pictures[:d.Pictures]...)}, err
}

func (e *Engine) readPart(a timeline.Attachment, part string, size int) (data []byte, path string, err error) {
	file, err := e.options.Open(a, part)
	if err != nil {
		return nil, "", fmt.Errorf("%s is no longer in Parley's data folder", a.Name)
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(file, int64(size)))
	return data, file.Name(), err
}

func (e *Engine) readText(a timeline.Attachment, d timeline.Delivery) (text, path string, err error) {
	if d.Text == 0 {
		return "", "", nil
	}
	data, path, err := e.readPart(a, timeline.TextPart, d.Text+utf8.UTFMax)
	return clip.Head(string(data), d.Text), path, err
}

// enclose returns the message's attachments. It takes the lock itself.
func (t *turn) enclose() (blocks []sdk.ContentBlock) {
	e := t.session.engine
	embeds := t.session.hello.AgentCapabilities.PromptCapabilities.EmbeddedContext && !t.session.isGemini()
	var partial, unseen, missing []string
	for i, d := range e.Forecast(t.job.Agent, t.job.Model, t.job.Attachments) {
		a := t.job.Attachments[i]
		own, err := e.blocksOf(a, d, embeds)
		switch {
		case err != nil:
			own, missing = []sdk.ContentBlock{sdk.TextBlock("[" + err.Error() + "]\n")}, append(missing, a.Name)
		case d.Unseen:
			unseen = append(unseen, a.Name)
		case d.Partial:
			partial = append(partial, a.Name)
		}
		blocks = append(blocks, own...)
	}
	t.noteNames(timeline.FilesInPart, partial)
	t.noteNames(timeline.PicturesUnseen, unseen)
	t.noteNames(timeline.FilesMissing, missing)
	return blocks
}

func (e *Engine) blocksOf(a timeline.Attachment, d timeline.Delivery, embeds bool) (blocks []sdk.ContentBlock, err error) {
	say := func(format string, args ...any) {
		blocks = append(blocks, sdk.TextBlock(fmt.Sprintf(format+"\n", args...)))
	}
	text, path, err := e.readText(a, d)
	if err != nil {
		return nil, err
	}
	say("[Attached: %q]", a.Name)
	if text != "" && embeds {
		contents := sdk.TextResourceContents{Uri: "attachment:///" + url.PathEscape(a.Name), Text: text}
		blocks = append(blocks, sdk.ResourceBlock(sdk.EmbeddedResourceResource{TextResourceContents: &contents}))
	} else if text != "" {
		// No file can hold a closing tag made of its own hash.
		say("<file-%s>\n%s\n</file-%[1]s>", clip.Head(a.Hash, 12), text)
	}
	if d.Text < textSize(a) {
		say("[That is the first %d of %d bytes. All of the text is in %s]", len(text), textSize(a), path)
		blocks = append(blocks, sdk.ResourceLinkBlock(a.Name, fileURI(path)))
	}
	for _, picture := range a.Content.Pictures[:d.Pictures] {
		data, _, err := e.readPart(a, picture.Part, allPictures)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, sdk.ImageBlock(base64.StdEncoding.EncodeToString(data), picture.MIME))
	}
	if all := max(len(a.Content.Pictures), a.Content.Scans); d.Pictures < all {
		say("[%d of its %d pictures are not shown. Say so if they matter.]", all-d.Pictures, all)
	}
	return blocks, nil
}
