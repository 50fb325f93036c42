package wire

import (
	"bufio"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
)

// splitWhole is what thinkSplitter must equal, however its input is cut.
func splitWhole(text string) (thought, answer string) {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, blank), thinkOpen)
	if !found {
		if strings.TrimLeft(text, blank) == "" {
			return "", ""
		}
		return "", text
	}
	thought, answer, _ = strings.Cut(rest, thinkClose)
	return strings.TrimLeft(thought, blank), strings.TrimLeft(answer, blank)
}

func checkSplit(t *testing.T, text string, random *rand.Rand) {
	got := map[PartKind]string{}
	splitter := thinkSplitter{write: func(kind PartKind, piece string) { got[kind] += piece }}
	for rest := text; rest != ""; {
		size := 1 + random.IntN(min(len(rest), 9))
		splitter.add(rest[:size])
		rest = rest[size:]
	}
	splitter.flush()
	thought, answer := splitWhole(text)
	require.Equal(t, []string{thought, answer}, []string{got[Reasoning], got[Text]}, "%q", text)
}

func TestThinkSplitDoesNotDependOnChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{thinkOpen, thinkOpen, thinkClose, "<", "</th", "<thi", " ", "\n", "a", "想"}
	for range 5000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkSplit(t, text.String(), random)
	}
}

func FuzzThinkSplitter(f *testing.F) {
	f.Add("\n<think>a</think>b<think>", uint64(1))
	f.Fuzz(func(t *testing.T, text string, seed uint64) { checkSplit(t, text, rand.New(rand.NewPCG(seed, 0))) })
}

// trickle reads a few bytes at a time.
type trickle struct {
	io.Reader
	size func() int
}

func (r trickle) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), r.size())]) }

func TestEventsSurviveAnyFraming(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		newline := []string{"\n", "\r\n", "\r"}[random.IntN(3)]
		var want, got []string
		var stream strings.Builder
		for range 1 + random.IntN(5) {
			data := "x" + strings.Repeat("字: y\nz", random.IntN(4))
			want = append(want, data)
			framing := []string{"", ": note\n", "event: e\n", "id: 1\n\n"}[random.IntN(4)]
			stream.WriteString(framing + "data: " + strings.ReplaceAll(data, "\n", "\ndata:") + "\n\n")
		}
		body := trickle{strings.NewReader(strings.ReplaceAll(stream.String(), "\n", newline)), func() int { return 1 + random.IntN(12) }}
		require.NoError(t, readEvents(body, func(data []byte) error {
			got = append(got, string(data))
			return nil
		}))
		require.Equal(t, want, got)
	}
}

func TestEventSizeLimit(t *testing.T) {
	long := strings.Repeat("a", 2<<20)
	reply, err := parse(t, provider.Compatible, chatDeltas(`{"content":"`+long+`"}`))
	require.NoError(t, err)
	assert.Len(t, textOf(reply, Text), len(long))

	if testing.Short() {
		return
	}
	for _, piece := range []string{long, long + "\ndata: "} {
		body := []io.Reader{strings.NewReader("data: ")}
		for range maxEvent/len(long) + 1 {
			body = append(body, strings.NewReader(piece))
		}
		err = readEvents(io.MultiReader(body...), func([]byte) error { return nil })
		assert.Equal(t, fault.EventTooLarge, asFailure(err).code)
	}
}

func FuzzDecode(f *testing.F) {
	for _, stream := range fixtures {
		f.Add(stream.whole())
	}
	f.Add(chatDeltas(`{"tool_calls":[{"index":1,"id":"a","function":{"arguments":"{"}}],"content":[{"text":"<think>"}]}`))
	f.Add(`[{"error":{"code":429,"details":[{"retryDelay":"1s"}],"message":"` + testKey + `"}}]`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, kind := range kinds {
			sink := &listener{}
			heard := &transcript{sink: sink}
			err := decode(bufio.NewReader(strings.NewReader(body)), formats[kind].read(heard), heard)
			sink.requireAgrees(t, heard.reply("producer", nil, err == nil))
			if err != nil {
				require.NotContains(t, asFailure(err).explain(Endpoint{Key: testKey}, "", "m").Message, testKey)
			}
		}
	})
}
