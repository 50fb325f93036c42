// Package words says faults and notices in the view's own sentences, for the terminal.
package words

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"maps"
	"regexp"
	"strings"
	"sync"

	"parley/internal/fault"
	"parley/internal/timeline"
)

//go:embed words_gen.json
var generated []byte

var (
	sentences = sync.OnceValue(func() (all map[Language]map[string]string) {
		if err := json.Unmarshal(generated, &all); err != nil {
			panic(err)
		}
		return all
	})
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{(\w+)[^}]*\}\}`) })
)

// Language is named as in the view's preferences.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-TW"
)

// Say fills in the view's sentence with that key, and is empty if there is none.
func (l Language) Say(key string, values map[string]string) string {
	sentence := sentences()[l][key]
	if values["count"] == "1" {
		sentence = cmp.Or(sentences()[l][key+"_one"], sentence)
	}
	return placeholder().ReplaceAllStringFunc(sentence, func(found string) string { return values[placeholder().FindStringSubmatch(found)[1]] })
}

// Fault says what went wrong. Its own message is in English, and names commands where the view's names buttons.
func (l Language) Fault(f *fault.Error) string {
	if l == English && f.Message != "" {
		return f.Message
	}
	values := with(f.Values, "limit", cmp.Or(l.Say("limits.of"+strings.Map(wordsOnly, f.Values["limit"]), nil), f.Values["limit"]))
	sentence := cmp.Or(l.Say("fault."+string(f.Code), values), f.Message)
	if detail := f.Values["detail"]; detail != "" {
		return sentence + " (" + detail + ")"
	}
	return sentence
}

// Tool returns a built-in tool's title, and any other's name.
func (l Language) Tool(name string) string { return cmp.Or(l.Say("builtIn."+name+".title", nil), name) }

// Starter translates the name or description of an agent that Parley ships with, for as long as that is unchanged.
func (l Language) Starter(id, field, text string) string {
	id, _, _ = strings.Cut(id, "-")
	if key := "starters." + id + "." + field; l != English && text != "" && English.Say(key, nil) == text {
		return l.Say(key, nil)
	}
	return text
}

// Notice says what a notice's item does, on as many lines as that takes.
func (l Language) Notice(item timeline.Item) string {
	values := with(item.Values, "count", cmp.Or(item.Values["turns"], item.Values["calls"]))
	if values["name"] = l.Tool(values["name"]); values["code"] != "" {
		values["why"] = l.Fault(&fault.Error{Code: fault.Code(values["code"]), Values: with(values, "provider", values["name"])})
	}
	lines := []string{cmp.Or(l.Say("notice."+string(item.Notice), values), string(item.Notice))}
	for _, list := range []string{"near", "tools"} {
		if values[list] != "" {
			lines = append(lines, l.Say("notice."+list, nil), values[list])
		}
	}
	if more := values["more"]; more != "" && more != "0" {
		lines = append(lines, l.Say("notice.moreTools", map[string]string{"count": more}))
	}
	return strings.Join(lines, "\n")
}

func with(values map[string]string, key, value string) map[string]string {
	more := map[string]string{}
	maps.Copy(more, values)
	more[key] = value
	return more
}

func wordsOnly(r rune) rune {
	if strings.ContainsRune(" ,:", r) {
		return -1
	}
	return r
}
