package main

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestAskListShow(t *testing.T) {
	u := newUser(t, echo).connected()
	assert.Equal(t, "Echo: 你好 there\n", u.ok("ask", "你好", "there"))
	second := decoded[answer](t, u.ok("ask", "--json", "--model", "mock/m2", "--deep", "second"))
	assert.Equal(t, answer{second.Conversation, "completed", "Echo: second"}, second)
	u.ok("ask", "--in", second.Conversation, "third")

	list := decoded[[]listed](t, u.ok("list", "--json"))
	require.Len(t, list, 2)
	assert.Equal(t, listed{second.Conversation, "second", "completed", new("")}, list[0])
	assert.Contains(t, u.ok("list"), "你好 there")
	assert.NotContains(t, u.ok("list", "-n", "1"), "你好")
	assert.Contains(t, u.run("list", "--archived").err, "No conversation matches")

	elsewhere := u.command("list")
	u.ok("quit")
	elsewhere.Dir = t.TempDir()
	elsewhere.Path = filepath.Join(elsewhere.Dir, "parley")
	require.NoError(t, os.Link(program, elsewhere.Path))
	found, err := elsewhere.Output()
	require.NoError(t, err)
	assert.Contains(t, string(found), "你好 there", "a moved program, run in another folder, has the same data")

	items := u.show(second.Conversation).Items
	require.Len(t, items, 6)
	assert.Equal(t, []string{"user", "reasoning", "assistant", "Echo: third"}, []string{items[0].Kind, items[1].Kind, items[2].Kind, items[5].Text})
	assert.Contains(t, u.ok("show", second.Conversation), "## You\n\nthird\n\n## m2\n\nEcho: third\n")
}

func TestPipedInputIsAddedHoweverItWasSaved(t *testing.T) {
	u := newUser(t, echo).connected()
	for _, saved := range []string{"字", "\xef\xbb\xbf字", "\xff\xfe\x57\x5b"} {
		assert.Equal(t, result{out: "Echo: Read:\n\n字\n"}, u.pipe(saved, "ask", "Read:"))
	}
	assert.Contains(t, u.pipe("\xa6\x72", "ask").err, "not UTF-8")
	assert.Contains(t, u.pipe(strings.Repeat("x", 2<<20), "ask").err, "at most 1 MB")
}

func TestControlSequencesAreShownHarmless(t *testing.T) {
	u := newUser(t, echo).connected()
	const hostile = "\x1b]0;title\x07\u009b2J"
	out := u.ok("ask", hostile) + u.ok("list")
	out += u.ok("show", decoded[[]listed](t, u.ok("list", "--json"))[0].ID)
	assert.False(t, strings.ContainsAny(out, "\x1b\x07\u009b"), "%q", out)
}

func TestExitStatuses(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) { e.Text("half") })
	for _, wrong := range []string{"", "tui", "nonsense", "ask", "ask --nonsense x", "show", "provider nonsense", "provider add x", "provider add x --kind y --url z", "provider add groq --key-env UNSET"} {
		assert.Equal(t, 2, u.run(strings.Fields(wrong)...).status, wrong)
	}
	for failing, advice := range map[string]string{"ask hi": "provider", "show nothing": "parley list", "stop nothing": "parley list", "--quick": "no display"} {
		r := u.run(strings.Fields(failing)...)
		assert.Equal(t, 1, r.status, failing)
		assert.Contains(t, r.err, advice)
	}
	cut := u.connected().run("ask", "--json", "hi")
	assert.Equal(t, 1, cut.status)
	said := decoded[answer](t, cut.out)
	assert.Equal(t, answer{said.Conversation, "failed", "half"}, said)
}

func TestStopQuitAndCtrlCEndAnAsk(t *testing.T) {
	u := newUser(t, echo).connected()
	for _, c := range []struct {
		end  func(ask *os.Process, id string)
		want timeline.Status
	}{
		{func(_ *os.Process, id string) { assert.Equal(t, "stopped\n", u.ok("stop", id)) }, timeline.Stopped},
		{func(ask *os.Process, _ string) { assert.NoError(t, ask.Signal(os.Interrupt)) }, timeline.Stopped},
		{func(*os.Process, string) { u.ok("quit") }, timeline.Interrupted},
	} {
		ask := u.command("ask", "stall")
		out, err := ask.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, ask.Start())
		_, err = bufio.NewReader(out).Peek(len("Echo: stall"))
		require.NoError(t, err, "the answer streams before it ends")
		id := decoded[[]listed](t, u.ok("list", "--json"))[0].ID

		c.end(ask.Process, id)
		assert.EqualError(t, ask.Wait(), "exit status 1")
		assert.Equal(t, c.want == timeline.Stopped, client.Running(u.folders()))
		after := u.show(id)
		assert.Equal(t, c.want, after.Status)
		assert.Equal(t, "Echo: stall", after.Items[2].Text)
	}
}

func TestTwentyCommandsAtOnceAllSucceed(t *testing.T) {
	// There is neither a runtime nor a provider yet, so they also race to start one and to find the key.
	u := newUser(t, echo)
	u = u.with("OPENAI_API_KEY=sk-test-key", "OPENAI_BASE_URL="+u.model.URL+"/v1")
	atOnce := func(args ...string) {
		var all sync.WaitGroup
		for i := range 20 {
			all.Go(func() {
				assert.Equal(t, result{out: fmt.Sprintf("Echo: %d\n", i)}, u.run(append([]string{"ask", fmt.Sprint(i)}, args...)...))
			})
		}
		all.Wait()
	}
	atOnce()
	list := decoded[[]listed](t, u.ok("list", "--json"))
	assert.Len(t, list, 20)
	assert.Len(t, decoded[[]any](t, u.ok("provider", "list", "--json")), 1)

	atOnce("--in", list[0].ID)
	assert.Len(t, u.show(list[0].ID).Items, 21*3)
}

func TestRemovedProviderIsNotFoundAgain(t *testing.T) {
	u := newUser(t, echo)
	u = u.with("OPENAI_API_KEY=sk-test-key", "OPENAI_BASE_URL="+u.model.URL+"/v1")
	u.ok("ask", "hi")
	u.ok("provider", "remove", "openai")
	assert.Equal(t, 1, u.run("ask", "hi").status)
}

func TestKeyIsInOneFileAndEveryFileIsPrivate(t *testing.T) {
	const key = "sk-very-secret-0123456789"
	u := newUser(t, func(e *providertest.Exchange) {
		e.Fail(401, fmt.Sprintf(`{"error":{"message":"Wrong key %s"}}`, e.Request.Header.Get("Authorization")))
	})
	u.ok("list") // so that the runtime does not come from the command that has the variable
	printed := u.with("MINE="+key).ok("provider", "add", "mock", "--json", "--kind", "compatible", "--url", u.model.URL, "--key-env", "MINE")
	asked := u.run("ask", "--json", "hi")
	assert.Equal(t, "Bearer "+key, u.model.Requests()[0].Header.Get("Authorization"))
	printed += asked.out + asked.err + u.ok("show", "--json", decoded[answer](t, asked.out).Conversation) + u.ok("doctor") + u.ok("provider", "list", "--json")
	assert.NotContains(t, printed, key)

	var holders []string
	for _, dir := range []string{u.folders().Data, u.folders().Config, u.folders().State} {
		require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			require.NoError(t, err)
			info, err := entry.Info()
			if os.IsNotExist(err) {
				return nil // the runtime is up, so that its sockets and logs are checked too, and a journal comes and goes
			}
			require.NoError(t, err)
			assert.Zero(t, info.Mode().Perm()&0o077, path)
			if content, _ := os.ReadFile(path); strings.Contains(string(content), key) {
				holders = append(holders, path)
			}
			return nil
		}))
	}
	assert.Equal(t, []string{u.folders().Keys()}, holders)
	assert.FileExists(t, u.folders().Log())
}

func TestHelpAndCompletion(t *testing.T) {
	u := newUser(t, echo).connected()
	for _, name := range []string{"ask", "list", "show", "stop", "provider", "doctor", "quit", "completion"} {
		assert.Contains(t, u.ok("--help"), "\n  "+name)
	}
	assert.Contains(t, u.ok("completion", "bash"), "__complete")
	assert.Contains(t, u.ok("__complete", "ask", "--model", ""), "mock/m2")
	assert.Contains(t, u.ok("__complete", "provider", "remove", ""), "mock")
	id := u.detach("a title")
	assert.Contains(t, u.ok("__complete", "show", ""), id+"\ta title")
}

func TestDoctorNamesWhatIsWrong(t *testing.T) {
	u := newUser(t, echo).connected()
	assert.Regexp(t, `ok +provider mock .*models: 2`, u.ok("doctor"))
	u.ok("provider", "add", "lost", "--kind", "compatible", "--url", u.model.URL+"/nowhere/v1")
	assert.Regexp(t, `FAILED +provider lost .*/nowhere/v1`, u.run("doctor").out)

	u.ok("quit")
	require.NoError(t, os.WriteFile(u.folders().Database(), []byte(strings.Repeat("damage", 999)), 0o600))
	r := u.run("doctor")
	assert.Equal(t, 1, r.status)
	assert.Regexp(t, `FAILED +runtime .*is damaged`, r.out)
}

func TestAnotherVersionReplacesOnlyAnIdleRuntime(t *testing.T) {
	u := newUser(t, echo).connected()
	newer := u.with("TEST_VERSION=newer")
	id := u.detach("stall")
	refused := newer.run("list")
	assert.Equal(t, 1, refused.status)
	assert.Contains(t, refused.err, "still in use")

	u.ok("stop", id)
	assert.Eventually(t, func() bool { return newer.run("list").status == 0 }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, timeline.Stopped, newer.show(id).Status)
}

func TestDataFolderTooLongForASocket(t *testing.T) {
	u := newUser(t, echo)
	u.env = append(u.env, "XDG_DATA_HOME="+filepath.Join(u.home, strings.Repeat("長", 60)))
	defer u.ok("quit")
	assert.Equal(t, "Echo: hi\n", u.connected().ok("ask", "hi"))
}
