package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider/providertest"
)

// excess is input past one of Parley's limits.
type excess struct {
	name  string
	args  func(user) []string
	input io.Reader
	// says is the limit, and what to do next.
	says string
	// copes is set where the command does its job all the same, and so exits with 0.
	copes bool
	// most is for the slow ones, which `go run ./build limits` runs. The others stay within quickly.
	most cost
}

var quickly = cost{150, 2 * time.Second}

func saying(args ...string) func(user) []string { return func(user) []string { return args } }

func attachingHole(size int64) func(user) []string {
	return func(u user) []string {
		return []string{"ask", "Read", "--attach", u.sparse("big.txt", "a", size-1, "")}
	}
}

func attaching(name string, content func() []byte) func(user) []string {
	return func(u user) []string { return []string{"ask", "Read", "--attach", u.write(name, content())} }
}

func attachingMany(count int) func(user) []string {
	return func(u user) []string {
		return append(slices.Repeat([]string{"--attach", u.write("a.txt", []byte("a"))}, count), "ask", "Read")
	}
}

func running(steps string) func(user) []string {
	return func(u user) []string {
		u.ok("workflow", "add", u.write("flow.yaml", []byte("{name: Flow, tool: flow, steps: "+steps+"}")))
		return []string{"workflow", "run", "flow"}
	}
}

func importingLine(size int64) func(user) []string {
	return func(u user) []string {
		u.sparse(".hermes/sessions/a.jsonl", `{"role":"user","content":"Before"}`+"\n"+`{"role":"user","content":"`, size, `"}`+"\n"+`{"role":"assistant","content":"After"}`+"\n")
		u.t.Cleanup(func() { assert.Contains(u.t, u.ok("search", "After"), "After") })
		return []string{"import", "--source", "hermes"}
	}
}

func codingAgent(script string) func(user) []string {
	return func(u user) []string {
		u.ok("agent", "add", "coder", "--acp", "--", "sh", "-c", script)
		return []string{"ask", "--agent", "coder", "hi"}
	}
}

func text(size int) []byte { return bytes.Repeat([]byte("a"), size) }

const textEvent = `data: {"choices":[{"delta":{"content":"`

var excesses = []excess{
	{name: "a message of 1 MB and a byte", args: saying("ask"), input: io.LimitReader(endless("a"), mb+1), says: `1 MB.*Shorten`},
	{name: "an endless message", args: saying("ask"), input: endless("字\n"), says: `1 MB.*Shorten`},
	{name: "21 attachments", args: attachingMany(21), says: `20 files\. Attach`},
	{name: "5,000 attachments", args: attachingMany(5000), says: `20 files\. Attach`},
	{name: "a file of 100 MB and a byte", args: attachingHole(100*mb + 1), says: `100 MB\. \w`},
	{name: "a file of 5 GB", args: attachingHole(5 * gb), says: `100 MB\. \w`},
	{name: "1,000 megapixels", args: attaching("a.png", func() []byte { return pngDeclaring(40_000, 25_000) }), says: `250 megapixels\. \w`},
	{name: "3 levels", args: attaching("a.zip", func() []byte { return nestedZip(3) }), says: `2 levels.*\. \w`},
	{name: "a search of 1,001 bytes", args: saying("search", string(text(1001))), says: `1,000 bytes\. Search`},
	{name: "an endless workflow", args: saying("workflow", "add", "/dev/stdin"), input: endless("# more\n"), says: `256 KB\. Use`},
	{name: "an endless agent's file", args: saying("agent", "import", "/dev/stdin"), input: endless("# more\n"), says: `MB`},

	{name: "an endless attachment", args: func(u user) []string {
		pipe := filepath.Join(u.home, "pipe")
		require.NoError(u.t, syscall.Mkfifo(pipe, 0o600))
		go func() {
			if into, err := os.OpenFile(pipe, os.O_WRONLY, 0); err == nil {
				defer into.Close()
				_, _ = io.Copy(into, endless("a"))
			}
		}()
		return []string{"ask", "Read", "--attach", pipe}
	}, says: `100 MB\. \w`, most: cost{400, 5 * time.Second}},
	{name: "a picture of 5 GB to convert", args: func(u user) []string {
		return []string{"convert", u.sparse("a.png", string(pngDeclaring(1, 1)), 5*gb, ""), "a.jpg"}
	}, says: `100 MB\. \w`, most: quickly},
	{name: "251 megapixels", args: attaching("a.png", func() []byte { return pngDeclaring(25_100, 10_000) }), says: `250 megapixels\. \w`, most: quickly},
	{name: "2,001 entries", args: attaching("a.zip", func() []byte { return zipOf(2001, ".txt", text(1)) }), says: `2,000.*\. \w`, most: quickly},
	{name: "500,000 entries", args: attaching("a.zip", func() []byte { return zipOf(500_000, ".txt", text(1)) }), says: `2,000.*\. \w`, most: cost{300, 5 * time.Second}},
	{name: "501 MB unpacked", args: attaching("a.zip", func() []byte { return zipOf(501, ".txt", text(mb)) }), says: `500 MB.*\. \w`, most: quickly},
	{name: "50 GB unpacked", args: attaching("a.zip", func() []byte { return zipOf(1000, ".txt", text(50*mb)) }), says: `500 MB.*\. \w`, most: quickly},
	{name: "50 GB unpacked, a level down", args: attaching("a.zip", func() []byte { return zipOf(125, ".zip", zipOf(8, ".txt", text(50*mb))) }), says: `500 MB.*\. \w`, most: quickly},
	{name: "200 levels", args: attaching("a.zip", func() []byte { return nestedZip(200) }), says: `2 levels.*\. \w`, most: quickly},
	{name: "a provider's line of 64 MB and a byte", args: func(u user) []string {
		return u.streaming(textEvent, io.MultiReader(io.LimitReader(endless("a"), 64*mb+1), strings.NewReader("\"}}]}\n\n")))
	}, says: `64 MB`, most: cost{400, 5 * time.Second}},
	{name: "a provider's endless line", args: func(u user) []string { return u.streaming(textEvent, endless("a")) }, says: `64 MB`, most: cost{400, 5 * time.Second}},
	{name: "a provider's endless event", args: func(u user) []string { return u.streaming("", endless("data: aaaaaaaaaaaaaaaaaaaaaaaa\n")) }, says: `64 MB`, most: cost{400, 5 * time.Second}},
	{name: "a provider's endless reply", args: func(u user) []string {
		return u.streaming("", endless(textEvent+strings.Repeat("word ", 1000)+"\"}}]}\n\n"))
	}, says: `16 MB.*\. \w`, most: cost{600, 15 * time.Second}},
	{name: "a provider's endless keep-alives", args: func(u user) []string {
		return u.streaming(textEvent+"a\"}}]}\n\n", endless(": still here\n\n"))
	}, says: `128 MB.*\. \w`, most: cost{150, 15 * time.Second}},
	{name: "a coding agent's line of 65 MB", args: codingAgent(`head -c 68157440 /dev/zero | tr '\0' a; echo; cat >/dev/null`), says: `64 MB`, most: cost{400, 5 * time.Second}},
	{name: "a coding agent's endless line", args: codingAgent(`tr '\0' a </dev/zero`), says: `64 MB`, most: cost{400, 5 * time.Second}},
	{name: "a coding agent's endless chatter", args: codingAgent(`yes`), says: `ACP`, most: quickly},
	{name: "an MCP server's endless line", args: func(u user) []string {
		u.ok("mcp", "add", "flood", "--", "sh", "-c", `tr '\0' a </dev/zero`)
		return []string{"mcp", "start", "flood"}
	}, says: `MB`, most: cost{400, 5 * time.Second}},
	{name: "a history's line of 64 MB", args: importingLine(64 * mb), copes: true, says: `1 imported`, most: cost{400, 5 * time.Second}},
	{name: "a history's line of 5 GB", args: importingLine(5 * gb), copes: true, says: `1 imported`, most: cost{400, 30 * time.Second}},
	{name: "an export's conversation of 400 MB", args: func(u user) []string {
		return []string{"import", u.write("a.json", slices.Concat([]byte(`[{"uuid":"a","chat_messages":[{"sender":"human","text":"`), text(400*mb), []byte(`"}]}]`)))}
	}, says: `64 MB`, most: cost{500, 10 * time.Second}},
	{name: "a tool's result of 1 GB", args: saying("ask", "--temporary", "--approve", "all", `call run_command {"command":"yes | head -c 1073741824"}`), copes: true, says: `heard \d{1,5} bytes`, most: cost{400, 20 * time.Second}},
	{name: "endless rounds", args: saying("ask", "keep calling current_time {}"), copes: true, says: `after 19 calls`, most: quickly},
	{name: "delegation 9 levels deep", args: func(u user) []string {
		u.ok("agent", "add", "a9")
		for n := 8; n >= 0; n-- {
			u.ok("agent", "add", fmt.Sprint("a", n), "--delegate", fmt.Sprint("a", n+1))
		}
		u.t.Cleanup(func() {
			assert.Len(u.t, decoded[[]listed](u.t, u.ok("list", "--json")), 1+1+3, "the earlier one, the root, and three levels")
		})
		return []string{"ask", "--agent", "a0", "pass to 1"}
	}, copes: true, says: `after 1 calls`, most: cost{150, 5 * time.Second}},
	{name: "10,001 steps", args: running(`[{for: n, in: 1..10000, do: [{if: "false", then: [reply: no]}]}]`), says: `10,000`, most: cost{300, 30 * time.Second}},
	{name: "a million million steps", args: running(`[{for: a, in: 1..10000, do: [{for: b, in: 1..10000, do: [{for: c, in: 1..10000, do: [{if: "false", then: [reply: no]}]}]}]}]`), says: `10,000`, most: cost{300, 30 * time.Second}},
	{name: "201 steps that ask an agent", args: running(`[{for: n, in: 1..201, do: [{ask: hi, agent: Editor}]}]`), says: `200`, most: cost{200, 20 * time.Second}},
	{name: "a value of 1 MB and a byte", args: running(`[reply: '{{ repeat("aaaaaaaaaaaaaaaa", 65536) + "a" }}']`), says: `1 MB`, most: quickly},
	{name: "a value of 10 GB", args: running(`[reply: '{{ let s = repeat("a", 100000); replace(s, "a", s) }}']`), says: `1 MB`, most: quickly},
	{name: "a value that doubles 40 times", args: running(`[reply: '{{ reduce(1..40, #acc + #acc, "a") }}']`), says: `1 MB`, most: quickly},
	{name: "a list joined into 10 GB", args: running(`[reply: '{{ let s = repeat("a", 100000); join(map(1..100000, s)) }}']`), says: `1 MB`, most: quickly},
	{name: "a list written as 10 GB", args: running(`[reply: '{{ let s = repeat("a", 100000); map(1..100000, s) }}']`), says: `1 MB`, most: quickly},
}

// caller obeys "call TOOL ARGUMENTS" once, and "keep calling TOOL ARGUMENTS" for as long as it has tools.
// "pass to N" delegates to the agent aN, with the next number.
func caller(e *providertest.Exchange) {
	defer e.Finish()
	first := slices.IndexFunc(e.Request.Messages, func(m providertest.Message) bool { return m.Role == "user" })
	asked, last := e.Request.Messages[first].Content, e.Request.Messages[len(e.Request.Messages)-1]
	if _, level, passes := strings.Cut(asked, "pass to "); passes {
		asked = fmt.Sprintf(`call delegate {"agent":"a%c","task":"pass to %c"}`, level[0], level[0]+1)
	}
	verb, call, found := strings.Cut(strings.Replace(asked, "calling ", "call ", 1), "call ")
	name, arguments, _ := strings.Cut(call, " ")
	calls := strings.Count(string(e.Request.Body), `"tool_call_id"`)
	if found && len(e.Request.Tools) > 0 && (verb == "keep " || calls == 0) {
		e.Call(fmt.Sprint("call_", calls), name, arguments)
	} else {
		e.Text(fmt.Sprintf("I heard %d bytes, after %d calls.", len(last.Content), calls))
	}
}

// withstands gives each to one runtime, which must then have what it had, and go on.
func withstands(t *testing.T, all ...excess) {
	u := newUser(t, caller).with("PATH=/usr/bin:/bin", "SHELL=/bin/sh")
	runtime, _ := u.foreground()
	earlier := decoded[answer](t, u.connected().ok("ask", "--json", "Earlier")).Conversation
	for _, e := range all {
		r, used := u.capped(cmp.Or(e.most, quickly).underRace(), runtime, e.input, e.args(u)...)
		said := r.err + r.out[max(len(r.out)-200, 0):]
		t.Logf("%s: %d MB, %v: %q", e.name, used.megabytes, used.cpu.Round(10*time.Millisecond), said[max(len(said)-160, 0):])
		assert.Equal(t, e.copes, r.status == 0, e.name)
		assert.Regexp(t, e.says, said, e.name)
	}
	u.ok("ask", "--in", earlier, "Later")
	assert.Equal(t, "Earlier", u.show(earlier).Items[0].Text)
	assert.Len(t, u.show(earlier).Items, 4)
}

func TestInputPastALimitIsRefusedWithinACap(t *testing.T) {
	withstands(t, slices.DeleteFunc(slices.Clone(excesses), func(e excess) bool { return e.most != cost{} })...)
}
