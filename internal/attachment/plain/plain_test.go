package plain_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"parley/internal/attachment/plain"
	"parley/internal/fault"
)

var texts = map[string][]string{
	"big5": {
		"你好", "會議記錄.txt", "姓名,電話\n王小明,0912345678\n", "明天下午三點開會，請準時。", "許功蓋",
		"// 計算總和\nint sum(int a, int b) { return a + b; }\n", "日期,摘要,支出,餘額\n2024/01/05,房租,18000,42123\n",
	},
	"gb18030": {
		"你好", "会议记录.txt", "姓名,电话\n王小明,13912345678\n", "明天下午三点开会，请准时。🍎", "這是繁體字的會議記錄，請大家準時參加。",
		"// 计算总和\nint sum(int a, int b) { return a + b; }\n", "日期,摘要,支出,余额\n2024/01/05,房租,18000,42123\n",
	},
	"shift_jis": {
		"氏名,電話\n山田太郎,09012345678\n", "明日の午後三時に会議があります。", "①会議は㈱で行います。",
		"こんにちは、世界", "id,name\n1,東京\n2,大阪\n", "# テスト\nprint(1)\n",
	},
	"euc-kr":       {"내일 오후 세 시에 회의가 있습니다."},
	"windows-1252": {"café", "Müller;Straße;Köln\n", "It’s a “quoted” word — really.", "Temp 20°C ±1", "item,cost\ntea,£3\nCafé crème,3 €\n", "São Paulo,ação\n", "It’s “yes”—“no”, isn’t it? We’ll see.", "1,Österreich\n2,Égypte\n", "Nécessite l’intervention «\u00a0été\u00a0»"},
	"utf-16le":     {"\ufeff中文🍎", "\ufeffa", "name\tcity\n王小明\t台北\n"},
	"utf-16be":     {"\ufeff中文🍎", "plain words"},
	"utf-8":        {"\ufeffid,名\n", "é", "~{a~} \x1b[1mbold\x1b[0m", "{\"a\": \"<b>\"}\n\n"},
}

func wantText(t *testing.T, data, want string) {
	t.Helper()
	if got, err := plain.Read([]byte(data)); got != want || err != nil {
		t.Errorf("%.60q reads as %.60q (%v)", want, got, err)
	}
}

func TestShortAndLongTextsReadInEveryEncoding(t *testing.T) {
	for name, samples := range texts {
		encoding, err := htmlindex.Get(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range samples {
			words := strings.TrimPrefix(sample, "\ufeff")
			for _, text := range []string{sample, sample + strings.Repeat("\n"+words, 300), sample + strings.Repeat("\n1,2,3", 20_000) + "\n" + words} {
				saved, err := encoding.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				wantText(t, saved, strings.TrimPrefix(text, "\ufeff"))
			}
		}
	}
}

func TestValidUTF8IsNeverMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := "a"
		for range random.IntN(8) {
			text += string(' ' + random.Int32N([]int32{0x60, 0x800, 0x20000}[random.IntN(3)]))
		}
		wantText(t, text, text)
	}
}

func TestBlemishesDoNotSpoilAText(t *testing.T) {
	wantText(t, "one\rtwo\r\n\x1a", "one\ntwo\n")
	wantText(t, "明天下午三點開會，請準時參加。\xe6\x98", "明天下午三點開會，請準時參加。\uFFFD")
}

func TestOneBrokenCharacterLeavesTheRestUTF8(t *testing.T) {
	for _, line := range []string{"今天開會討論預算。\n", "明日の会議です。\n"} {
		for _, lines := range [][2]int{{1, 500}, {500, 500}} {
			before, after := strings.Repeat(line, lines[0]), strings.Repeat(line, lines[1])
			wantText(t, before+"\xe6\x98"+after, before+"\uFFFD"+after)
		}
	}
	wantText(t, "\xef\xbb\xbfa\xe6\x98", "a\uFFFD")
}

func TestAnUnknownEncodingIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"windows-1251": "Привет, как дела? Это тестовый файл для проверки.", "windows-1253": "Καλημέρα, πώς είστε σήμερα;",
	} {
		encoding, _ := htmlindex.Get(name)
		saved, _ := encoding.NewEncoder().String(text)
		if got, err := plain.Read([]byte(saved)); !fault.Is(err, fault.FileEncoding) {
			t.Errorf("%s gave %q and %v", name, got, err)
		}
	}
}

func TestBinaryAndBlankFilesAreRefused(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for data, code := range map[string]fault.Code{
		"": fault.FileEmpty, " \r\n\t": fault.FileEmpty, "\xef\xbb\xbf": fault.FileEmpty, "\xff\xfe \x00": fault.FileEmpty,
		string(noise): fault.FileUnsupported, "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x03\x00>\x00": fault.FileUnsupported,
	} {
		if text, err := plain.Read([]byte(data)); !fault.Is(err, code) {
			t.Errorf("%.20q gave %.20q and %v, want %s", data, text, err, code)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"\xa4\xa4\xa4\xe5", "\x82\xb1\x82\xf1\r\n", "\xff\xfea\x00", "\xef\xbb\xbfa\xff", "\x81\x30\x81\x30"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := plain.Read(data); !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Errorf("got %q", text)
		}
	})
}
