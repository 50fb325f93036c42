package decode

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/pdf/pdftest"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// pdfs is shared, so that the engine is compiled once.
var pdfs = pdf.NewReader("")

func readFile(t *testing.T, data []byte) (content timeline.Content, text string, err error) {
	r := &reading{folder: t.TempDir(), pdfs: pdfs, progress: func(float64) {}}
	err = r.whole(data)
	written, _ := os.ReadFile(filepath.Join(r.folder, timeline.TextPart))
	return r.content, string(written), err
}

func zipOf(name, content string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	member, _ := archive.Create(name)
	_, _ = io.WriteString(member, content)
	_ = archive.Close()
	return file.Bytes()
}

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.Bytes()
}

func TestOpenDocumentAndRTFAreRefusedWithTheFormatToSaveIn(t *testing.T) {
	const open = "application/vnd.oasis.opendocument."
	for want, file := range map[string][]byte{
		"RTF.*docx":          []byte(`{\rtf1\ansi Hello}`),
		"OpenDocument.*docx": zipOf("mimetype", open+"text"),
		"OpenDocument.*xlsx": zipOf("mimetype", open+"spreadsheet"),
		"OpenDocument.*pptx": zipOf("mimetype", open+"presentation"),
	} {
		_, _, err := readFile(t, file)
		assert.True(t, fault.Is(err, fault.FileOtherFormat), err)
		assert.Regexp(t, want, err)

		_, text, err := readFile(t, zipOf("member", string(file)))
		assert.NoError(t, err)
		assert.Contains(t, text, "not read: OpenDocument or RTF")
	}
}

func TestAPictureInATextIsMarkedAndCounted(t *testing.T) {
	content, text, err := readFile(t, []byte(`<img src="data:image/png;base64,`+base64.StdEncoding.EncodeToString(pngOf(900, 900))+`">`))
	require.NoError(t, err)
	assert.Equal(t, `<img src="data:image/png;base64,[Embedded picture, not read]">`, text)
	assert.Equal(t, 1, content.Unread)
}

func TestAPictureAmongAPDFsTextIsMarkedAndCounted(t *testing.T) {
	words := "BT /F1 10 Tf 100 600 Td (" + strings.Repeat("Words ", 16) + ") Tj ET "
	content, text, err := readFile(t, pdftest.File([]pdftest.Page{
		{Content: words + "q 200 0 0 150 100 300 cm /Im1 Do Q"}, {Content: words + "q 8 0 0 8 90 600 cm /Im1 Do Q"},
	}))
	require.NoError(t, err)
	assert.Regexp(t, `Words\n\[Picture]\n\n\[Page 2]\n[Words ]+$`, text)
	assert.Equal(t, 1, content.Unread)
}

func TestAPDFWithAFileThatCannotBeCleanedGoesAsText(t *testing.T) {
	page := pdftest.Page{
		Content: "BT /F1 10 Tf 100 600 Td (Words) Tj ET",
		Entries: fmt.Sprintf("/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</F(a)/EF<</F %d 0 R>>>>>>]", pdftest.FirstExtra),
	}
	for stream, part := range map[string]string{
		pdftest.Stream("/Type/EmbeddedFile", string(zipOf("photo", "x"))): "",
		pdftest.Stream("", string(zipOf("photo", "x"))):                   "",
		pdftest.Stream("/Type/EmbeddedFile", "<Invoice/>"):                timeline.OriginalPart,
	} {
		content, _, err := readFile(t, pdftest.File([]pdftest.Page{page}, stream))
		require.NoError(t, err)
		assert.Equal(t, part, content.PDFPart, "%.40q", stream)
	}
}

func TestATallPictureIsCutIntoSlicesThatKeepItsWidth(t *testing.T) {
	content, text, err := readFile(t, pngOf(600, 5000))
	require.NoError(t, err)
	require.Len(t, content.Pictures, 3)
	assert.Contains(t, text, "Pictures 1 to 3")
	height := 0
	for _, slice := range content.Pictures {
		assert.Equal(t, 600, slice.Width)
		assert.LessOrEqual(t, slice.Height, 2048)
		height += slice.Height
	}
	assert.Equal(t, 5000+2*96, height)

	for size, pictures := range map[image.Point]int{{60, 50_000}: mostSlices, {1170, 2532}: 1, {5000, 600}: 1} {
		content, _, err = readFile(t, pngOf(size.X, size.Y))
		require.NoError(t, err)
		assert.Len(t, content.Pictures, pictures, size)
	}
}

func runConvert(args ...string) (*bytes.Buffer, error) {
	command, out := ConvertCommand(), new(bytes.Buffer)
	command.SilenceUsage, command.SilenceErrors = true, true
	command.SetArgs(args)
	command.SetOut(out)
	return out, command.Execute()
}

func TestConvertWritesOnlyUnderANameThatFitsAJPEG(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("in.png", pngOf(8, 8), 0o600))
	_, err := runConvert("in.png", "out.PNG")
	assert.ErrorContains(t, err, `"out.jpg"`)
	assert.NoFileExists(t, "out.PNG")

	out, err := runConvert("in.png", "-")
	require.NoError(t, err)
	_, err = jpeg.Decode(out)
	assert.NoError(t, err)
	assert.NoFileExists(t, "-")
}

func TestConvertTellsAFolderFromAMissingFile(t *testing.T) {
	_, err := runConvert(t.TempDir(), "-")
	assert.True(t, fault.Is(err, fault.FileIsFolder), err)
	_, err = runConvert(filepath.Join(t.TempDir(), "gone.png"), "-")
	assert.True(t, fault.Is(err, fault.FileMissing), err)
}

func TestConvertReadsAPipe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no path leads to an unnamed pipe")
	}
	from, to, err := os.Pipe()
	require.NoError(t, err)
	defer from.Close()
	_, _ = to.Write(pngOf(8, 8))
	require.NoError(t, to.Close())
	_, err = runConvert(fmt.Sprint("/dev/fd/", from.Fd()), "-")
	assert.NoError(t, err)
}
