package share

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/build/icon"
	"parley/internal/attachment"
	"parley/internal/secret"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const key = "sk-0123456789abcdef"

// delivered returns a file's name and content as a reader gets them, or nothing.
func delivered(t *testing.T, f file) string {
	if f.Open == nil {
		return ""
	}
	content, err := f.Open()
	if err != nil {
		return ""
	}
	var body strings.Builder
	require.NoError(t, content.Write(&body))
	return content.Name + ": " + body.String()
}

func TestAPDFGoesAsItIsOnlyIfItIsCleanAndHasNoKey(t *testing.T) {
	folder := t.TempDir()
	v := view{Pages: New(Options{Shelf: &attachment.Shelf{Options: attachment.Options{Folder: folder}}})}
	for _, c := range []struct{ text, part, want string }{
		{"words", "pdf", "a.pdf: cleaned"}, {"words", "", "a.pdf.txt: words"}, {"use " + key, "pdf", "a.pdf.txt: use " + secret.Mask},
	} {
		for part, content := range map[string]string{timeline.OriginalPart: "located", "pdf": "cleaned", timeline.TextPart: c.text} {
			require.NoError(t, os.WriteFile(filepath.Join(folder, part), []byte(content), 0o600))
		}
		a := timeline.Attachment{Name: "a.pdf", Content: timeline.Content{Format: timeline.PDFFormat, PDFPart: c.part}}
		assert.Equal(t, c.want, delivered(t, v.attached(a)[0]))
	}
}

func TestAToolsFileIsGivenOnlyIfItCanBeCleaned(t *testing.T) {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "parley.db"))
	require.NoError(t, err)
	defer data.Close()
	v := view{Pages: New(Options{Store: data}), Share: store.Share{Conversation: "c"}}
	given := func(name, mediaType, content string) string {
		kept, err := data.SaveFile("c", tool.File{Name: name, MIME: mediaType, Data: []byte(content)})
		require.NoError(t, err)
		return delivered(t, v.made(kept))
	}
	assert.Equal(t, "a.html.txt: use "+secret.Mask, given("a.html", "text/html; charset=utf-8", "use "+key))
	assert.Contains(t, given("a.png", "image/png", string(icon.PNG)), "a.png: \x89PNG")
	assert.Empty(t, given("b.png", "image/png", "<script>"))
	assert.Empty(t, given("a.txt", "text/plain", string(icon.PNG)))
	assert.Empty(t, given("a.zip", "application/zip", "PK"))
}

func TestAPDFWithAKeyBesideItsPagesGoesAsText(t *testing.T) {
	folder := t.TempDir()
	v := view{Pages: New(Options{Shelf: &attachment.Shelf{Options: attachment.Options{Folder: folder}}})}
	packed := func(entries, content string) string {
		var stream bytes.Buffer
		deflater := zlib.NewWriter(&stream)
		_, _ = deflater.Write([]byte(content))
		require.NoError(t, deflater.Close())
		return "<<" + entries + "/Filter/FlateDecode>>stream\n" + stream.String() + "\nendstream"
	}
	name := func(object string) string {
		for part, content := range map[string]string{"pdf": "%PDF-1.7\n1 0 obj" + object + "\nendobj", timeline.TextPart: "words"} {
			require.NoError(t, os.WriteFile(filepath.Join(folder, part), []byte(content), 0o600))
		}
		a := timeline.Attachment{Name: "a.pdf", Content: timeline.Content{Format: timeline.PDFFormat, PDFPart: "pdf"}}
		name, _, _ := strings.Cut(delivered(t, v.attached(a)[0]), ":")
		return name
	}
	for _, object := range []string{
		"<</A<</URI(https://a.test/?q=" + key + ")>>>>", `<</Title(a (b) sk\05501234\` + "\n56789abcdef)>>", fmt.Sprintf("<</Author<%x>>>", key),
		"<</Author(\xfe\xff\x00" + strings.Join(strings.Split(key, ""), "\x00") + ")>>", packed("/Type/ObjStm", "2 0 <</V(hunter22)/T(Password)>>"),
		packed("/Type/Metadata/Subtype/XML", "<a>"+key+"</a>"), packed("/Type/EmbeddedFile", key), packed("", "var a = '"+key+"'"),
		"<</Type/ObjStm/Filter/LZWDecode>>stream\nunread\nendstream",
	} {
		assert.Equal(t, "a.pdf.txt", name(object), "%q", object)
	}
	const id = "8f14e45fceea167a5a36dedd4bea2543"
	for _, object := range []string{"<</ID[<" + id + ">]/URI(https://a.test)>>", packed("", "BT <"+id+"> Tj ET"), packed("/Subtype/XML", "<xmpMM:DocumentID>"+id+"</a>")} {
		assert.Equal(t, "a.pdf", name(object), "%q", object)
	}
}
