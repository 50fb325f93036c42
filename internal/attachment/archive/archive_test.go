package archive_test

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"parley/internal/attachment/archive"
	"parley/internal/fault"
)

var packers = map[string]func(...file) []byte{"application/zip": zipOf, "application/vnd.rar": rarOf}

// walk gives "name=content" for each member, or "name!code" for one that cannot be read.
func walk(data []byte, budget *archive.Budget) (members []string, err error) {
	err = archive.Walk(data, budget, func(e archive.Entry) error {
		if e.Err != nil {
			members = append(members, e.Name+"!"+string(fault.From(e.Err).Code))
		} else {
			members = append(members, e.Name+"="+string(e.Data))
		}
		return nil
	})
	return members, err
}

func wantMembers(t *testing.T, data []byte, want ...string) {
	t.Helper()
	if got, err := walk(data, archive.NewBudget()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func wantRefusal(t *testing.T, data []byte, budget *archive.Budget, want *fault.Error) {
	t.Helper()
	if got, err := walk(data, budget); err == nil || err.Error() != want.Error() || len(got) > 0 {
		t.Errorf("got %d members and %v, want %v", len(got), err, want)
	}
}

func TestMembersComeInOrderWithoutLitter(t *testing.T) {
	for mediaType, pack := range packers {
		data := pack(named("z.txt", "last"), named("docs/", ""), named("__MACOSX/._z.txt", "x"), named("docs/.DS_Store", "x"),
			named("Thumbs.db", "x"), named(`docs\a.txt`, "first"), named("../two\nlines", ""))
		if got := archive.Sniff(data); got != mediaType {
			t.Errorf("%s passed for %q", mediaType, got)
		}
		wantMembers(t, data, "z.txt=last", "docs/a.txt=first", "../two lines=")
	}
}

func TestLegacyNamesRead(t *testing.T) {
	for encoding, names := range map[string][]string{
		"big5": {"會議記錄.txt", "功能/說明.txt"}, "gbk": {"会议记录.txt", "谢谢.txt"}, "shift_jis": {"議事録.txt", "予定表.txt"}, "utf-8": {"é.txt", "中.txt"},
	} {
		encoder := must(htmlindex.Get(encoding)).NewEncoder()
		wantMembers(t, zipOf(named(must(encoder.String(names[0])), ""), named(must(encoder.String(names[1])), "")), names[0]+"=", names[1]+"=")
	}
}

func TestUnicodePathHoldsUnlessTheMemberWasRenamed(t *testing.T) {
	extra := append(binary.LittleEndian.AppendUint32([]byte("\x75\x70\x08\x00\x01"), crc32.ChecksumIEEE([]byte("?"))), "中"...)
	wantMembers(t, zipOf(file{zip.FileHeader{Name: "?", Extra: extra}, ""}, file{zip.FileHeader{Name: "new", Extra: extra}, ""}), "中=", "new=")
}

func TestOneBadMemberDoesNotCostTheOthers(t *testing.T) {
	link := named("link", "/etc/hosts")
	link.SetMode(fs.ModeSymlink)
	wantMembers(t, zipOf(link,
		file{zip.FileHeader{Name: "locked", Flags: 1}, "x"},
		file{zip.FileHeader{Name: "huge", UncompressedSize64: 101 << 20}, "x"},
		file{zip.FileHeader{Name: "understated", UncompressedSize64: 1}, "more than that"},
		file{zip.FileHeader{Name: "changed", CRC32: 1}, "x"},
		file{zip.FileHeader{Name: "lzma", Method: 14}, "x"},
		named("good", "words"),
	), "link!"+string(fault.FileUnsupported), "locked!"+string(fault.FileEncrypted), "huge!"+string(fault.FileTooLarge),
		"understated!"+string(fault.FileDamaged), "changed!"+string(fault.FileDamaged), "lzma!"+string(fault.FileUnsupported), "good=words")
}

func TestBudgetIsSharedAndRefusesBeforeUnpacking(t *testing.T) {
	var many []file
	for i := range 1001 {
		many = append(many, named(strconv.Itoa(i), ""))
	}
	large := file{zip.FileHeader{Name: "large", UncompressedSize64: 300 << 20}, "x"}
	for _, pack := range packers {
		budget := archive.NewBudget()
		must(walk(pack(many...), budget))
		wantRefusal(t, pack(many...), budget, fault.TooLarge("2,000 entries"))
		wantRefusal(t, pack(large, large), budget, fault.TooLarge("500 MB unpacked"))
		must(walk(pack(many[:999]...), budget))
	}
}

func TestMeasureCountsTheArchivesInOneButNoDocuments(t *testing.T) {
	large := file{zip.FileHeader{Name: "large", UncompressedSize64: 300 << 20}, "x"}
	for _, outer := range packers {
		for _, inner := range packers {
			nested, words, broken := named("no extension", string(inner(large))), named("a.txt", "some words to pass over"), named("b.zip", "PK\x03\x04")
			for _, c := range []struct {
				data              []byte
				document, refused bool
			}{
				{data: outer(words, nested, broken, words)},
				{data: outer(words, nested, broken, words, nested), refused: true},
				{data: outer(nested, nested), document: true},
			} {
				err := archive.Measure(c.data, func([]byte) bool { return c.document })
				if c.refused && !errors.Is(err, archive.ErrPastLimit) || !c.refused && err != nil {
					t.Errorf("as a document %v, to be refused %v: %v", c.document, c.refused, err)
				}
			}
		}
	}
}

func TestArchivesThatCannotBeReadNameTheCause(t *testing.T) {
	wantRefusal(t, zipOf(named("blank", ""), file{zip.FileHeader{Name: "locked", Flags: 1}, "x"}), archive.NewBudget(), fault.Encrypted())
	wantRefusal(t, []byte("words"), archive.NewBudget(), fault.Unsupported())
	for _, pack := range packers {
		wantRefusal(t, pack(), archive.NewBudget(), fault.Empty())
		whole := pack(named("a", strings.Repeat("a", 200)), named("b", strings.Repeat("b", 200)))
		for _, size := range []int{12, 100, 300} {
			wantRefusal(t, whole[:size], archive.NewBudget(), fault.Damaged(nil))
		}
	}
}

func TestVisitorEndsTheWalk(t *testing.T) {
	stop, visits := errors.New("stop"), 0
	err := archive.Walk(zipOf(named("a", "a"), named("b", "b")), archive.NewBudget(), func(archive.Entry) error { visits++; return stop })
	if !errors.Is(err, stop) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

func TestPublicSamplesRead(t *testing.T) {
	sample := func(name string) []byte {
		data, err := os.ReadFile("../../../../shared/samples/attachments/" + name)
		if err != nil {
			t.Skip("the samples are not here")
		}
		return data
	}
	for name, phrase := range map[string]string{"v4-subdirs.rar": "üȵĩöḋè", "v5-solid.rar": "stest2.txt=000", "big5-names.zip": "會議記錄.txt="} {
		if got, err := walk(sample(name), archive.NewBudget()); !strings.Contains(strings.Join(got, ""), phrase) {
			t.Errorf("%s lacks %q: %v", name, phrase, err)
		}
	}
	wantRefusal(t, sample("v5-password.rar"), archive.NewBudget(), fault.Encrypted())
}

func FuzzWalk(f *testing.F) {
	for _, pack := range packers {
		f.Add(pack(named("a/\xa4\xa4.txt", "words"), file{zip.FileHeader{Name: "b", Extra: []byte("\x75\x70\x06\x00\x01abcde")}, "b"}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := walk(data, archive.NewBudget())
		for _, err := range []error{err, archive.Measure(data, func([]byte) bool { return false })} {
			if err != nil && fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
		}
	})
}
