package pdf_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPublicSamples(t *testing.T) {
	for name, phrase := range map[string]string{
		"japanese-vertical.pdf": "わたくしといふ現象は\n假定された有機交流電燈の",
		"table.pdf":             "| SKU-9201 |  | 780 | 778 |  | OK |",
		"scanned.pdf":           "",
	} {
		data, err := os.ReadFile(filepath.Join("../../../../shared/samples/attachments", name))
		if err != nil {
			t.Skip("the samples are not beside the repository")
		}
		if page := read(t, data).Pages[0]; !strings.Contains(page.Text, phrase) || page.Scanned != (phrase == "") {
			t.Errorf("%s: got %+v", name, page)
		}
	}
}
