package browser

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDestination(t *testing.T) {
	for given, want := range map[string][2]string{
		" HTTPS://WWW.Example.com:443?q=100% ": {"https://www.example.com?q=100%", "example.com"},
		"http://localhost:3000":                {"http://localhost:3000/", "localhost:3000"},
		"https://аpple.com/台灣":                 {"https://xn--pple-43d.com/台灣", "xn--pple-43d.com"},
		"http://[::1]/":                        {"http://[::1]/", "[::1]"},
		"https://www.com":                      {"https://www.com/", "www.com"},
	} {
		address, to, err := destination(given)
		require.NoError(t, err, given)
		assert.Equal(t, want, [2]string{address, to.site()})
	}
	for _, refused := range []string{
		"example.com", "file:///etc/passwd", "chrome://settings", "javascript:1//://a", "view-source:http://a.example", "http://a.example@b.example",
		`http://a.example\.b.example`, "http://169.254.169.254/", "http://[::ffff:169.254.169.254]/", "http://[fe80::1]/", "http://100.100.100.200/",
		"http://a.example/" + strings.Repeat("a", longestAddress),
	} {
		_, _, err := destination(refused)
		assert.Error(t, err, refused)
	}
}

func TestEachSystemsBrowsersAreLookedFor(t *testing.T) {
	variable := func(name string) string { return map[string]string{"ProgramFiles(x86)": `C:\x86`}[name] }
	assert.Contains(t, candidates("windows", variable), `C:\x86\Microsoft\Edge\Application\msedge.exe`)
	assert.Contains(t, candidates("darwin", variable), "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	assert.Contains(t, candidates("linux", variable), "microsoft-edge")
}

func FuzzGreet(f *testing.F) {
	f.Add([]byte("\x05\x01\x00\x05\x01\x00\x03\x09a.example\x01\xbb"))
	f.Fuzz(func(t *testing.T, sent []byte) {
		wanted, err := greet(struct {
			io.Reader
			io.Writer
		}{bytes.NewReader(sent), io.Discard})
		if err == nil {
			assert.Contains(t, string(sent), wanted.host)
		}
	})
}
