//go:build linux && windowtest

package windowtest_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"parley/internal/windowtest"
)

func TestAPageIsPreviewedAndSavedWithNoServer(t *testing.T) {
	p := setUp(t, "PASSWORD=swordfish")
	var asked struct{ Conversation string }
	must(t, json.Unmarshal([]byte(p.run("ask", "--json", "Plans")), &asked))
	window := p.open("--conversation", asked.Conversation)
	must(t, window.Click(`[aria-label="Share conversation"]`, windowtest.LeftButton))
	must(t, window.Await(shows(`[role="dialog"]`, "there is no link yet")))
	must(t, window.Await(windowtest.Element("iframe")+`.contentDocument.body.textContent.includes("PASSWORD=••••••")`))

	must(t, window.Click(`[role="dialog"] .lucide-file-code`, windowtest.LeftButton))
	p.awaitDialog(window)
	p.acceptDialog(fileHolds(filepath.Join(p.WorkDir(), "Plans.html"), "PASSWORD=••••••"))
}
