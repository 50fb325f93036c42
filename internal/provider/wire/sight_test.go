package wire

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/provider"
	"parley/internal/tool"
)

func withFiles(files ...tool.File) Message {
	message := say(User, "look")
	for _, file := range files {
		message.Parts = append(message.Parts, Part{Kind: File, File: &file})
	}
	return message
}

var smallPNG = tool.File{Name: "a.png", MIME: "image/png", Data: []byte("\x89PNG\r\n\x1a\n")}

func TestAUsersPictureAndPDFGoInEachFormatsOwnForm(t *testing.T) {
	for kind, wanted := range map[provider.Kind][]string{
		provider.Anthropic: {
			`{"source":{"data":"iVBORw0KGgo=","media_type":"image/png","type":"base64"},"type":"image"}`,
			`{"source":{"data":"JVBERg==","media_type":"application/pdf","type":"base64"},"type":"document"}`,
		},
		provider.OpenAI: {
			`{"detail":"auto","image_url":"data:image/png;base64,iVBORw0KGgo=","type":"input_image"}`,
			`{"file_data":"data:application/pdf;base64,JVBERg==","filename":"b.pdf","type":"input_file"}`,
		},
		provider.Gemini: {`{"inlineData":{"data":"iVBORw0KGgo=","mimeType":"image/png"}}`, `{"inlineData":{"data":"JVBERg==","mimeType":"application/pdf"}}`},
		provider.Compatible: {
			`{"image_url":{"url":"data:image/png;base64,iVBORw0KGgo="},"type":"image_url"}`,
			`{"file":{"file_data":"data:application/pdf;base64,JVBERg==","filename":"b.pdf"},"type":"file"}`,
		},
	} {
		endpoint, server := scripted(kind, answer{body: searchStreams[kind]})
		request := hello()
		request.Messages = []Message{withFiles(smallPNG, tool.File{Name: "b", MIME: PDF, Data: []byte("%PDF")})}
		_, _, _ = run(t, endpoint, request)
		for _, want := range wanted {
			assert.Contains(t, server.bodies[0], want, kind)
		}
	}
}

func TestTheOldestPicturesGiveWayAndAreNamed(t *testing.T) {
	endpoint, _ := scripted(provider.Compatible, answer{body: searchStreams[provider.Compatible]})
	request := hello()
	for i := range MostFiles + 2 {
		picture := smallPNG
		picture.Name = fmt.Sprint(i)
		request.Messages = append(request.Messages, say(Assistant, "ok"), withFiles(picture))
	}
	reply, _, err := run(t, endpoint, request)
	assert.NoError(t, err)
	assert.Equal(t, []string{"1", "0"}, reply.Withheld)
	assert.False(t, reply.Blind)
}
