package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
)

func (u user) read(path string) string {
	text, err := os.ReadFile(path)
	require.NoError(u.t, err)
	return string(text)
}

func TestDoctorsReportHasNoSecretAndNoText(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		if said := e.Request.Messages[len(e.Request.Messages)-1].Content; strings.Contains(said, "refuse") {
			e.Fail(400, `{"error":{"code":"canary_code","message":"`+said+`"}}`)
			return
		}
		echo(e)
	}).with("MINE=canary-key", "PATH=/usr/bin:/bin", "SHELL=/canary/shell", "HTTPS_PROXY=http://canary:canary@127.0.0.1:9")
	u.keeps("config/parley/settings.json", `{"proxy":"http://canary:canary@127.0.0.1:9","prompts":[{"name":"canary","text":"canary"}]}`)
	u.keeps("state/parley/crash.log", "panic: canary(1)\n\t/canary/canary.go:1\n\ngoroutine 7 [running]:\nparley/internal/store.(*Store).Write(0x1)\n\t/canary/writer.go:40 +0x1d\n")
	u.ok("provider", "add", "canary", "--kind", "compatible", "--url", u.model.URL, "--key-env", "MINE", "--model", "canary")
	u.ok("provider", "add", "canary-lost", "--kind", "compatible", "--url", u.model.URL+"/canary/v1")
	u.ok("mcp", "add", "canary", "--env", "CANARY=canary", "--", "sh", "-c", "echo canary >&2", "canary")
	u.ok("mcp", "add", "canary-web", "--url", u.model.URL+"/canary?token=canary", "--header", "X-Canary=canary")
	u.ok("agent", "add", "canary", "--model", "canary/canary", "--instructions", "canary", "--mcp", "canary", "--mcp", "canary-web")
	u.ok("agent", "add", "canary-coder", "--acp", "--env", "CANARY=canary", "--", "sh", "-c", "echo canary >&2")
	u.ok("ask", "--agent", "canary", "--attach", u.write("canary.txt", []byte("canary")), "canary")
	assert.Contains(t, u.run("ask", "--agent", "canary", "refuse canary").err, "refuse canary")
	assert.Equal(t, 1, u.run("ask", "--agent", "canary-coder", "canary").status)
	require.Contains(t, u.read(u.folders().Log()), "canary")

	checks := decoded[[]struct {
		Name, Detail string
		OK           bool
	}](t, u.run("doctor", "--json").out)
	last := checks[len(checks)-1]
	assert.Equal(t, []any{"report", true, u.folders().Report()}, []any{last.Name, last.OK, last.Detail})
	report := u.read(last.Detail)
	for _, private := range []string{"canary", strings.ToLower(u.home), "127.0.0.1"} {
		assert.NotContains(t, strings.ToLower(report), private)
	}
	for _, fact := range []string{
		`version: \S`, `database: ok`, `compatible: ok .*key: true`, `compatible: FAILED, \w+`, `stdio: failed`, `other \(program found: true`,
		`schema version: [1-9]`, `conversations: 3`, `parley.db: [1-9]\d* bytes`, `Recent faults\n  \w+: \d`, `msg="turn failed" code=\w+`, `Write writer.go:40`,
	} {
		assert.Regexp(t, fact, report)
	}
}

func TestDoctorReportsWhyTheRuntimeCannotStart(t *testing.T) {
	u := newUser(t, echo)
	u.keeps("data/parley/parley.db", strings.Repeat("canary", 999))
	assert.Regexp(t, `ok +report +chosen.txt`, u.run("doctor", "-o", "chosen.txt").out)
	for _, report := range []string{u.read(filepath.Join(u.home, "chosen.txt")), u.ok("doctor", "-o", "-")} {
		assert.Regexp(t, `(?s)runtime: FAILED, damaged_database.*parley.db: 5994 bytes.*msg="runtime failed"`, report)
		assert.NotContains(t, report, u.home)
	}
	assert.Regexp(t, `FAILED +report .*-o FILE`, u.run("doctor", "-o", ".").out)
}

func TestDoctorNamesADamagedPageAndTheNextStep(t *testing.T) {
	u := newUser(t, echo).connected()
	u.ok("ask", strings.Repeat("filler ", 9000))
	u.ok("quit")
	// The long message runs over pages that no start reads, each of which begins with the number of the next.
	file := []byte(u.read(u.folders().Database()))
	for page := range slices.Chunk(file, 4096) {
		if bytes.Count(page, []byte("filler ")) > 500 {
			copy(page, "\x7f\xff\xff\xff")
		}
	}
	require.NoError(t, os.WriteFile(u.folders().Database(), file, 0o600))
	assert.Regexp(t, `FAILED +database .*parley restore`, u.run("doctor").out)
	assert.Contains(t, u.read(u.folders().Report()), "database: FAILED, damaged_database")
}

func TestDoctorFailsAFolderThatCannotBeWritten(t *testing.T) {
	u := newUser(t, echo)
	u.keeps("config/parley", "a file in the folder's place")
	assert.Regexp(t, `FAILED +settings .*cannot be written`, u.run("doctor").out)
}
