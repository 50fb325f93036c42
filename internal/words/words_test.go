package words

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// constants reads the values of a type from its package's source, since Go cannot list them.
func constants(t *testing.T, folder, kind string) (values []string) {
	files, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, found := range regexp.MustCompile(`\s`+kind+` += "(\w+)"`).FindAllSubmatch(source, -1) {
			values = append(values, string(found[1]))
		}
	}
	require.NotEmpty(t, values)
	return values
}

func TestEveryCodeHasWordsInBothLanguages(t *testing.T) {
	for prefix, codes := range map[string][]string{"fault.": constants(t, "fault", "Code"), "notice.": constants(t, "timeline", "NoticeCode")} {
		for _, code := range codes {
			english, chinese := sentences()[English][prefix+code], sentences()[Chinese][prefix+code]
			assert.NotEmpty(t, english, prefix+code)
			translated := strings.ContainsFunc(chinese, func(r rune) bool { return unicode.Is(unicode.Han, r) })
			assert.True(t, translated || chinese != "" && placeholder().FindString(chinese) == chinese, "%s%s is %q", prefix, code, chinese)
		}
	}
}

func TestFaults(t *testing.T) {
	failed := &fault.Error{Code: fault.NotSaved, Message: "Its own words.", Values: map[string]string{"detail": "{{detail}} $1"}}
	assert.Equal(t, "Its own words.", English.Fault(failed))
	assert.Equal(t, "無法儲存檔案。請換個位置再試一次。 ({{detail}} $1)", Chinese.Fault(failed))
	assert.Equal(t, "Newer.", Chinese.Fault(&fault.Error{Code: "of_a_later_version", Message: "Newer."}))
}

func TestNotices(t *testing.T) {
	type values = map[string]string
	for _, c := range []struct {
		code   timeline.NoticeCode
		values values
		said   string
	}{
		{timeline.Summarised, values{"turns": "1"}, `^The first turn was`},
		{timeline.Summarised, values{"turns": "4"}, `^The first 4 turns were`},
		{timeline.AgentSays, values{"text": "{{name}} $1"}, `^\{\{name\}\} \$1$`},
		{timeline.ToolLeftOut, values{"name": "web_search", "code": string(fault.NotSaved)}, `^Web search was left out of this turn\. The file could not`},
		{timeline.UnknownToolsForEditor, values{"names": "a", "near": "b", "tools": "c", "more": "2"}, `: a\..*\n.*similar.*\nb\n.*\nc\nAnd 2 more`},
		{"of_a_later_version", nil, `^of_a_later_version$`},
	} {
		assert.Regexp(t, c.said, English.Notice(timeline.Item{Notice: c.code, Values: c.values}))
	}
}

func TestOnlyParleysOwnNamesAreTranslated(t *testing.T) {
	assert.Equal(t, "網路搜尋", Chinese.Tool("web_search"))
	assert.Equal(t, "post__send", Chinese.Tool("post__send"))
	assert.Equal(t, "研究員", Chinese.Starter("researcher", "name", "Researcher"))
	assert.Equal(t, "Sherlock", Chinese.Starter("researcher", "name", "Sherlock"))
}
