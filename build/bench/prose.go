//go:build linux

package main

import (
	"math/rand/v2"
	"strings"
)

// prose writes seeded English and Chinese whose words have the frequencies of a real language.
type prose struct {
	*rand.Rand
	english, chinese []string
	latin, han       *rand.Zipf
}

func newProse(seed uint64) *prose {
	const englishWords, chineseWords, characters = 100_000, 50_000, 3500
	p := &prose{Rand: rand.New(rand.NewPCG(seed, 1))}
	p.english = strings.Fields("the to a and of is in it that for this you with file function test error can cache return")
	syllables := strings.Fields("con re in de ter al pro ex tion ing ment ly er ma ble ver sa ti po li ne un dis fi gu ra ko by sh qu st th wo ch en")
	for len(p.english) < englishWords {
		word := ""
		for range 2 + p.IntN(3) {
			word += syllables[p.IntN(len(syllables))]
		}
		p.english = append(p.english, word)
	}
	p.chinese = strings.Fields("的 是 在 了 我 可以 這個 使用 檔案 快取 問題 設定")
	for letter := rand.NewZipf(p.Rand, 1.01, 20, characters); len(p.chinese) < chineseWords; {
		word := ""
		for range 2 + p.IntN(8)/7 {
			word += string(rune(0x4E01 + 5*letter.Uint64()))
		}
		p.chinese = append(p.chinese, word)
	}
	p.latin, p.han = rand.NewZipf(p.Rand, 1.15, 2, englishWords-1), rand.NewZipf(p.Rand, 1.1, 2, chineseWords-1)
	return p
}

// text is one line of about that many bytes: English, or Chinese with English words in it.
func (p *prose) text(size int) string {
	var text strings.Builder
	for chinese := p.IntN(2) == 0; text.Len() < size; {
		switch {
		case !chinese:
			text.WriteString(p.english[p.latin.Uint64()] + []string{". ", ", ", "_", " "}[min(p.IntN(24), 3)])
		case p.IntN(12) == 0:
			text.WriteString(p.english[p.latin.Uint64()])
		default:
			text.WriteString(p.chinese[p.han.Uint64()] + []string{"。", "，", "，", ""}[min(p.IntN(16), 3)])
		}
	}
	return text.String()
}
