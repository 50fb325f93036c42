package plain_test

import (
	"encoding/base64"
	"encoding/hex"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/attachment/plain"
)

func fileStarting(start string, size int) []byte {
	file := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	copy(file, start)
	return file
}

func wrapped(digits, lineEnd string) string {
	return strings.TrimSuffix(regexp.MustCompile(`.{76}`).ReplaceAllString(digits, "${0}"+lineEnd), lineEnd)
}

func TestEmbeddedPicturesGiveWayToAMark(t *testing.T) {
	for size := 570; size < 630; size++ {
		photo := fileStarting("\xff\xd8\xff\xe1", size)
		digits := base64.StdEncoding.EncodeToString(photo)
		for _, c := range []struct{ before, payload, after string }{
			{`<img src="data:image/jpeg;base64,`, digits, `"> Trip`},
			{"![a](data:image/jpeg;base64,", url.QueryEscape(digits), ")"},
			{`<image href="data:;base64,`, wrapped(digits, "&#10;"), `"/>`},
			{"Content-Transfer-Encoding: base64\n\n", wrapped(digits, "\n"), "\n--000000000000abcdef\nNext"},
			{`src=3D"data:image/jpeg;base64,`, digits[:9] + "=\n" + wrapped(strings.TrimRight(digits[9:], "="), "=\n"), `">`},
			{"photo: !!binary |\n  ", wrapped(digits, "\n  "), "\nname: Ann"},
			{`{"photo":"`, strings.ReplaceAll(wrapped(digits, `\n`), "/", `\/`), `"}`},
			{`{"data":"`, base64.URLEncoding.EncodeToString(photo), `"}`},
			{strings.Repeat("a1", 32) + " ", digits, "\n2\n"},
			{"VALUES (", "0x" + hex.EncodeToString(photo), ");"},
			{`\jpegblip` + "\n", wrapped(hex.EncodeToString(photo), "\n"), "}"},
		} {
			text, pictures := plain.WithoutEmbedded(c.before + c.payload + c.after)
			assert.Equal(t, c.before+"[Embedded picture, not read]"+c.after, text)
			assert.Equal(t, 1, pictures)
		}
	}
}

func TestEmbeddedFilesThatMayHoldAPhotoGiveWayToo(t *testing.T) {
	drawing := `<svg><image href="data:;base64,` + base64.StdEncoding.EncodeToString(fileStarting("\x89PNG", 400)) + `"/></svg>`
	for _, file := range [][]byte{fileStarting("PK\x03\x04", 400), fileStarting("%PDF-1.4", 400), []byte(drawing)} {
		text, _ := plain.WithoutEmbedded("Part:\n\n" + wrapped(base64.StdEncoding.EncodeToString(file), "\n") + "\n\nRegards")
		assert.Equal(t, "Part:\n\n[Embedded file, not read]\n\nRegards", text)
	}
}

func TestOtherDigitsStay(t *testing.T) {
	for _, text := range []string{
		"-----BEGIN CERTIFICATE-----\n" + wrapped(base64.StdEncoding.EncodeToString(fileStarting("\x30\x82", 900)), "\n") + "\n-----END CERTIFICATE-----\n",
		wrapped(base64.StdEncoding.EncodeToString([]byte(strings.Repeat("Dear Ann, ", 90))), "\n"),
		wrapped(strings.Repeat("GATTACA", 500), "\n"), `A JPEG starts with "/9j/4AAQSkZJRg" or ffd8ffe0.`,
	} {
		kept, pictures := plain.WithoutEmbedded(text)
		assert.Equal(t, text, kept)
		assert.Zero(t, pictures)
	}
}

func FuzzWithoutEmbedded(f *testing.F) {
	f.Add("a," + wrapped(base64.StdEncoding.EncodeToString(fileStarting("\xff\xd8\xff", 300)), `\n`) + "=3D %2F")
	f.Fuzz(func(t *testing.T, text string) {
		if kept, _ := plain.WithoutEmbedded(text); len(kept) > len(text) {
			t.Errorf("got %q", kept)
		}
	})
}
