package source

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
	"parley/internal/history"
)

// The exports have no usual place, and so no Scan.
var (
	ChatGPT  = history.Source{ID: "chatgpt", Name: "ChatGPT"}
	ClaudeAI = history.Source{ID: "claude-ai", Name: "Claude.ai"}
)

// An export may unpack to so many times its size, plus an allowance, up to a ceiling. Real ones reach about ten times.
const (
	unpackRatio     = 100
	unpackAllowance = 128 << 20
	unpackCeiling   = 16 << 30
	archiveLevels   = 3
)

var exportMember = regexp.MustCompile(`(?i)^conversations([-_ ()\d]|copy|副本|拷貝|複製)*\.json$`)

// ScanExport reports the conversations of a ChatGPT or Claude.ai export, as a zip or as JSON. It copies them into scratchDir,
// where their Reads need them to stay. Of one that is damaged in part it reports the rest, and the loss as a Problem.
func ScanExport(ctx context.Context, path, scratchDir string, report func(history.Source, history.Found)) error {
	file, err := openFile(path)
	if err != nil {
		return notAnExport().Because(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	kept, err := os.CreateTemp(scratchDir, "conversations")
	if err != nil {
		return fault.OfWrite(err)
	}
	defer kept.Close()
	e := &export{ctx: ctx, scratchDir: scratchDir, kept: kept, report: report, seen: map[string]bool{}, room: min(unpackCeiling, unpackAllowance+unpackRatio*info.Size())}
	err = e.scanFile(file, info.Size(), 1)
	_, explained := errors.AsType[*fault.Error](err)
	damaged := fault.New(fault.ExportDamaged, "The export is damaged or incomplete. Download it again, and choose that.").Because(err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case explained:
		return err
	case err != nil && len(e.seen) > 0:
		report(e.source, history.Found{ID: "damaged", Title: e.source.Name, Problem: damaged, Read: func(context.Context, *history.Transcript) error { return damaged }})
		return nil
	case err != nil:
		return damaged
	case e.recognised:
		return nil
	case e.manifest:
		return fault.New(fault.ExportManifest, "This is Claude's list of downloads, and holds no conversations. Open its link to conversations-000.zip in your browser, and choose that file.")
	}
	return notAnExport()
}

func notAnExport() *fault.Error {
	return fault.New(fault.NotAnExport, "This is not an export of ChatGPT or Claude.ai. Choose the zip that they sent you, or the conversations.json in it.")
}

type export struct {
	ctx        context.Context
	scratchDir string
	report     func(history.Source, history.Found)
	source     history.Source
	kept       *os.File
	keptSize   int64
	// room is how many more bytes may be unpacked.
	room                 int64
	seen                 map[string]bool
	recognised, manifest bool
}

func (e *export) scanFile(file *os.File, size int64, level int) error {
	var start [2]byte
	if _, _ = file.ReadAt(start[:], 0); string(start[:]) != "PK" {
		return e.scanJSON(io.NewSectionReader(file, 0, size))
	}
	archive, err := zip.NewReader(file, size)
	// No name in it is used as a path.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	members := func(is func(name string) bool) []*zip.File {
		return slices.DeleteFunc(slices.Clone(archive.File), func(member *zip.File) bool {
			name := strings.ToLower(path.Base(strings.ReplaceAll(member.Name, `\`, "/")))
			return strings.HasPrefix(name, "._") || !is(name)
		})
	}
	chosen := members(exportMember.MatchString)
	// Beside conversations, a zip is one of their attachments.
	if len(chosen) == 0 && level < archiveLevels {
		if chosen = members(func(name string) bool { return path.Ext(name) == ".zip" && strings.Contains(name, "conversations") }); len(chosen) == 0 {
			chosen = members(func(name string) bool { return path.Ext(name) == ".zip" })
		}
	}
	e.manifest = e.manifest || len(members(func(name string) bool { return strings.HasPrefix(name, "manifest-") })) > 0
	// The zip reader holds each member to the size that it declares.
	for _, member := range chosen {
		if member.UncompressedSize64 > uint64(e.room) {
			return fault.New(fault.ExportTooLarge, "The zip unpacks to more than 16 GB, or 100 times its size. Unpack it yourself, and choose its conversations.json.")
		}
		e.room -= int64(member.UncompressedSize64)
	}
	for _, member := range chosen {
		// One bad shard does not cost the others.
		err = cmp.Or(e.scanMember(member, level), err)
	}
	if errors.Is(err, zip.ErrInsecurePath) {
		return nil
	}
	return err
}

func (e *export) scanMember(member *zip.File, level int) error {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return fault.New(fault.ExportLocked, "The zip is protected by a password. Unpack it yourself, and choose its conversations.json.")
	}
	content, err := member.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if !strings.EqualFold(path.Ext(member.Name), ".zip") {
		return e.scanJSON(content)
	}
	inner, err := os.CreateTemp(e.scratchDir, "archive")
	if err != nil {
		return fault.OfWrite(err)
	}
	defer os.Remove(inner.Name())
	defer inner.Close()
	for size := int64(0); e.ctx.Err() == nil; {
		copied, err := io.CopyN(inner, content, 16<<20)
		if size += copied; errors.Is(err, io.EOF) {
			return e.scanFile(inner, size, level+1)
		} else if _, writing := errors.AsType[*os.PathError](err); writing {
			return fault.OfWrite(err)
		} else if err != nil {
			return err
		}
	}
	return e.ctx.Err()
}

func (e *export) scanJSON(from io.Reader) error {
	raw := bufio.NewReader(from)
	fallback := encoding.Nop
	// JSON begins with ASCII, which shows UTF-16 even where it has no mark.
	if start, _ := raw.Peek(2); len(start) == 2 && start[1] == 0 {
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if len(start) == 2 && start[0] == 0 {
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text := bufio.NewReader(transform.NewReader(raw, unicode.BOMOverride(fallback.NewDecoder())))
	start, err := text.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if start = bytes.Join(bytes.Fields(start), nil); string(start) == "[]" {
		e.recognised = true
	} else if !startsWith(string(start), `[{`, `{"`) {
		return nil
	}
	var failed error
	err = streamObjects(e.ctx, text, 0, func(object []byte, whole bool) bool {
		failed = e.add(object, whole)
		return failed == nil
	})
	return cmp.Or(failed, err)
}

func (e *export) add(object []byte, whole bool) error {
	record := gjson.ParseBytes(object)
	source, read, found := ClaudeAI, readClaudeAI, history.Found{}
	switch {
	case record.Get("chat_messages").Exists():
		found = history.Found{
			ID: record.Get("uuid").Str, Title: record.Get("name").Str,
			StartedAt: history.TimeOf(record.Get("created_at")), UpdatedAt: history.TimeOf(record.Get("updated_at")),
		}
	case record.Get("mapping").IsObject():
		source, read, found = ChatGPT, readChatGPT, history.Found{
			ID: cmp.Or(record.Get("conversation_id").Str, record.Get("id").Str), Title: record.Get("title").Str,
			StartedAt: history.TimeOf(record.Get("create_time")), UpdatedAt: history.TimeOf(record.Get("update_time")),
		}
		if found.Title == "New chat" {
			found.Title = ""
		}
	default:
		e.manifest = e.manifest || record.Get("data_files").IsArray()
		return nil
	}
	e.recognised, e.source = true, source
	_ = survey(&found, func(into *history.Transcript) error {
		read(record, into)
		return nil
	})
	found.ID = strings.Clone(cmp.Or(found.ID, fmt.Sprint(found.StartedAt, " ", found.Title)))
	if e.seen[found.ID] || whole && found.Messages == 0 {
		return nil
	}
	e.seen[found.ID] = true
	found.UpdatedAt = max(found.UpdatedAt, found.StartedAt)
	found.Stamp = fmt.Sprint(found.UpdatedAt, found.Messages)
	if !whole {
		object, found.Problem = nil, fault.New(fault.HistoryTooLong, "It is longer than 64 MB, the most that is imported as one record. It can still be read where it came from.")
	}
	name, offset, size := e.kept.Name(), e.keptSize, len(object)
	if _, err := e.kept.Write(object); err != nil {
		return fault.OfWrite(err)
	}
	e.keptSize += int64(size)
	found.Read = func(_ context.Context, into *history.Transcript) error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		object := make([]byte, size)
		if _, err = file.ReadAt(object, offset); err == nil {
			read(gjson.ParseBytes(object), into)
		}
		return cmp.Or(found.Problem, err)
	}
	e.report(source, found)
	return nil
}
