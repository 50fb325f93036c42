package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func marked(q Query, text string) string {
	if !q.Matches(Fold(nil, text)) {
		return ""
	}
	for _, span := range slices.Backward(q.Spans(text)) {
		text = text[:span.Start] + "[" + text[span.Start:span.End] + "]" + text[span.End:]
	}
	return text
}

// indexed reports whether an index would offer the text for the query.
func indexed(q Query, text string) bool {
	has := strings.Fields(string(Tokens(nil, Fold(nil, text))))
	tokens, starts := q.Clues()
	return !slices.ContainsFunc(tokens, func(token string) bool { return !slices.Contains(has, token) }) &&
		!slices.ContainsFunc(starts, func(start string) bool {
			return !slices.ContainsFunc(has, func(token string) bool { return strings.HasPrefix(token, start) })
		})
}

func TestWhatAQueryMatches(t *testing.T) {
	for query, want := range map[string]string{
		"快":                   "用[快]取",
		"取":                   "用快[取]",
		"快取":                  "使用[快取]機制",
		"重構":                  "請幫我[重構]parser模組",
		"parser":              "請幫我重構[parser]模組",
		"redis":               "使用[Redis]快取",
		"redis快":              "使用[Redis快]取",
		"ねこ":                  "くろ[ねこ]です",
		"ガイド":                 "[ｶﾞｲﾄﾞ]ブック",
		"한국":                  "[한국]어",
		"conf":                "the [conf]iguration, unconfined",
		"name":                "user_[name]_id",
		"user_na":             "get_[user_na]me",
		"CAFE":                "un [café] noir, [cafe\u0301]",
		"strasse":             "[Straße]",
		"ａｐｉ":                 "the [API]",
		"api 2":               "[ＡＰＩ]　[２]",
		`"rate limit"`:        "a [rate\n limit], not rate limits",
		`“quick fox”`:         "the **[quick** fox]",
		`"rate lim`:           "[rate lim]its",
		`don't`:               "[don’t]",
		"c++":                 "[C++] and C",
		"*":                   "a [*] b",
		`"`:                   `5["] disk`,
		`5"`:                  `[5"] disk`,
		"a OR b NOT":          "[not] [b] [or] [a]",
		"title:x -y (z)":      "[title:x] [-y] [(z)]",
		"100%":                "[100%] of 100",
		"🚀":                   "go[🚀]",
		"0123456789abcdef012": "[0123456789abcdef012]345",
	} {
		text := strings.NewReplacer("[", "", "]", "").Replace(want)
		assert.Equal(t, want, marked(Parse(query), text), query)
		assert.True(t, indexed(Parse(query), text), query)
	}
	for query, text := range map[string]string{
		"figur": "configuration", "快取": "快速取得", `"rate limit"`: "limit the rate", "a OR b": "a", "か": "が", "c++": "c", "x*": "xylophone",
		"0123456789abcdef012": "0123456789abcdef999",
	} {
		assert.Empty(t, marked(Parse(query), text), query)
	}
	assert.Equal(t, `con[Figur]ation`, marked(Literal("figur"), "conFiguration"))
	assert.Equal(t, 2, Literal(`"a b`).Count(Fold(nil, `"A b" "a  bc a b`)))
}

func checkAgreement(t *testing.T, query, text string) {
	q := Parse(query)
	if len(q) == 0 || !q.Matches(Fold(nil, text)) {
		return
	}
	require.True(t, indexed(q, text), "%q in %q", query, text)
	end := 0
	for _, span := range q.Spans(text) {
		require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(text), "%q in %q", query, text)
		end = span.End
	}
	require.NotZero(t, end)
}

func TestTheIndexOffersEveryMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	pieces := []string{"a", "B", "é", "\u0301", "ß", "ﬁ", " ", " ", "_", `"`, "*", "中", "文", "か", "ｶ", "ﾞ", "１", "㍿", "abcdefghijklmno", "\x00", "\xff"}
	for range 20_000 {
		parts := make([]string, 1+random.IntN(8))
		for i := range parts {
			parts[i] = pieces[random.IntN(len(pieces))]
		}
		from := random.IntN(len(parts))
		query := strings.Join(parts[from:from+1+random.IntN(len(parts)-from)], "")
		checkAgreement(t, query, strings.Join(parts, ""))
		checkAgreement(t, `"`+query+`"`, strings.Join(parts, ""))
	}
}

func FuzzQuery(f *testing.F) {
	f.Add(`"a 中" b_c`, "A 中文 b_cd")
	f.Fuzz(checkAgreement)
}
