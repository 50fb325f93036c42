package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
)

func (u user) write(name string, data []byte) string {
	require.NoError(u.t, os.WriteFile(filepath.Join(u.home, name), data, 0o600))
	return name
}

func wideBMP() []byte {
	var file bytes.Buffer
	_ = bmp.Encode(&file, image.NewGray(image.Rect(0, 0, 4096, 16)))
	return file.Bytes()
}

func TestAskAttachesFilesOrNamesEachThatIsRefused(t *testing.T) {
	u := newUser(t, echo).connected()
	notes := u.write("notes.txt", []byte("\xff\xfeH\x00i\x00 \x00\x2d\x4e"))
	said := decoded[answer](t, u.ok("ask", "--json", "--attach", notes, "--attach", u.write("wide.bmp", wideBMP())))
	assert.Contains(t, said.Text, "Hi 中")
	assert.Contains(t, u.model.Requests()[0].Messages[1].Images[0], "data:image/jpeg;base64,")
	assert.Contains(t, u.ok("show", said.Conversation), "[Attached: wide.bmp]")

	refused := u.run("ask", "--attach", notes, "--attach", "missing.pdf", "--attach", ".", "--attach", u.write("blank.txt", nil), "Read")
	assert.Equal(t, 1, refused.status)
	assert.Regexp(t, `(?s)missing.pdf does not exist.*is a folder.*blank.txt is empty`, refused.err)
	assert.Len(t, decoded[[]listed](t, u.ok("list", "--json")), 1)
}

func TestConvertWritesAJPEGAndNeverOverItsSource(t *testing.T) {
	u := newUser(t, echo)
	source := u.write("wide.bmp", wideBMP())
	u.ok("convert", source, "out.jpg")
	written, err := os.ReadFile(filepath.Join(u.home, "out.jpg"))
	require.NoError(t, err)
	size, err := jpeg.DecodeConfig(bytes.NewReader(written))
	require.NoError(t, err)
	assert.Equal(t, []int{2048, 8}, []int{size.Width, size.Height})

	assert.Contains(t, u.run("convert", source, "./"+source).err, "wide.bmp would be overwritten")
	assert.Contains(t, u.run("convert", u.write("words.png", []byte("words")), "no.jpg").err, "words.png is not a picture")
	assert.NoFileExists(t, filepath.Join(u.home, "no.jpg"))
}

func TestAWordThatIsNoFileIsAMistypedCommand(t *testing.T) {
	mistyped := newUser(t, echo).run("lisst")
	assert.Equal(t, 2, mistyped.status)
	assert.Contains(t, mistyped.err, "did you mean list")
}
