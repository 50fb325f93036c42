package source

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"parley/internal/fault"
	"parley/internal/history"
)

const chatGPTChat = `{"id":"g","title":"New chat","create_time":1767261600.5,"mapping":{
	"1":{"parent":"9","message":null},
	"2":{"parent":"1","message":{"author":{"role":"user"},"content":{"content_type":"user_editable_context","parts":["Instructions"]}}},
	"3":{"parent":"2","message":{"author":{"role":"user"},"content":{"parts":[{"content_type":"image_asset_pointer"},{"content_type":"audio_transcription","text":"誰 \"}\\"}]}}},
	"4":{"parent":"3","message":{"author":{"role":"assistant"},"create_time":1767261601,"content":{"parts":["Regenerated"]}}},
	"5":{"parent":"3","message":{"author":{"role":"assistant"},"content":{"content_type":"thoughts","thoughts":[{"content":"Hm"}]}}},
	"6":{"parent":"5","message":{"author":{"role":"assistant"},"recipient":"web","content":{"content_type":"code","text":"search()"}}},
	"7":{"parent":"6","message":{"author":{"role":"tool"},"content":{"result":"A page"}}},
	"8":{"parent":"7","message":{"author":{"role":"assistant"},"recipient":"all","create_time":1767261602,"metadata":{"model_slug":"big"},
		"content":{"parts":["\ue200entity\ue202[\"people\",\"Ada\"]\ue201.\ue200cite\ue202turn0\ue201"]}}},
	"9":{"parent":"1"}}}`

const chatGPTRead = `# g "誰 \"}\\" messages=2
model: big
user: [Image]\n誰 "}\
reasoning: Hm
tool: web search() done A page
assistant: Ada.
`

const claudeAIChat = `{"uuid":"c","name":"","chat_messages":[
	{"uuid":"1","parent_message_uuid":"00000000-0000-4000-8000-000000000000","sender":"human","text":"Edited"},
	{"uuid":"2","parent_message_uuid":"00000000-0000-4000-8000-000000000000","sender":"human","text":"Why?","attachments":[{"file_name":"","extracted_content":"Pasted"}]},
	{"uuid":"3","parent_message_uuid":"2","sender":"assistant","text":"Hm Because.","content":[{"type":"thinking","thinking":"Hm"},
		{"type":"tool_use","name":"repl","input":{}},{"type":"tool_result","is_error":true,"content":[{"type":"text","text":"No"}]},{"type":"text","text":"Because."}]},
	{"uuid":"4","parent_message_uuid":"3","sender":"human","files":[{"file_name":"a.png"}]}]}`

const claudeAIRead = `# c "Pasted Why?" messages=3
user: Pasted\nWhy?
reasoning: Hm
tool: repl {} failed No
assistant: Because.
user: [a.png]
`

func zipOf(t testing.TB, namesAndContents ...string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndContents); i += 2 {
		member, err := archive.Create(namesAndContents[i])
		require.NoError(t, err)
		_, err = io.WriteString(member, namesAndContents[i+1])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

func scanExportOf(t testing.TB, content string) (all []history.Found, err error) {
	path := filepath.Join(t.TempDir(), "export")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	err = ScanExport(t.Context(), path, t.TempDir(), func(_ history.Source, found history.Found) { all = append(all, found) })
	return all, err
}

func TestExportsAsPeopleHaveThem(t *testing.T) {
	gpt, claude := "[\r\n"+chatGPTChat+`, {"title":"Empty","mapping":{}}, {oops}]`, "["+claudeAIChat+"]"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gpt)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(gpt)
	for name, c := range map[string]struct{ content, want string }{
		"JSON": {gpt, chatGPTRead}, "marked": {"\uFEFF" + gpt, chatGPTRead}, "UTF-16": {little, chatGPTRead}, "unmarked UTF-16": {big, chatGPTRead},
		"one conversation": {claudeAIChat, claudeAIRead},
		"no conversation":  {"[ ]\n", ""},
		"old":              {`[{"uuid":"o","chat_messages":[{"sender":"human","text":"Hi"},{"sender":"assistant","text":"Yes"}]}]`, "# o \"Hi\" messages=2\nuser: Hi\nassistant: Yes\n"},
		"zipped again":     {zipOf(t, "../up/conversations.json", claude, "__MACOSX/up/._conversations.json", "x", "users.json", gpt, "sent.zip", zipOf(t, "conversations.json", gpt)), claudeAIRead},
		"shards":           {zipOf(t, "conversations-000.json", gpt, "conversations-001.json", claude, "conversations-002.json", gpt), chatGPTRead + claudeAIRead},
		"zip in zip":       {zipOf(t, "Files.zip", "x", "Activity/Conversations__user-0001.zip", zipOf(t, "conversations-000.json", gpt)), chatGPTRead},
		"cut short":        {"[" + claudeAIChat + `,{"uuid":`, claudeAIRead + "# damaged \"Claude.ai\" problem\n"},
	} {
		all, err := scanExportOf(t, c.content)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, render(t, all...), name)
	}
}

func TestWhatIsNoExportIsExplained(t *testing.T) {
	declaring := func(header zip.FileHeader) string {
		var packed strings.Builder
		archive := zip.NewWriter(&packed)
		header.Name = "conversations.json"
		_, err := archive.CreateRaw(&header)
		require.NoError(t, err)
		require.NoError(t, archive.Close())
		return packed.String()
	}
	for content, code := range map[string]fault.Code{
		"": fault.NotAnExport, "<html>{}": fault.NotAnExport, `[{"email":"a"}]`: fault.NotAnExport, zipOf(t, "a.txt", "a"): fault.NotAnExport,
		`{"data_files":[{"export_url":"x"}]}`:             fault.ExportManifest,
		zipOf(t, "conversations.json", claudeAIChat)[:90]: fault.ExportDamaged,
		`[{"mapping":`: fault.ExportDamaged,
		declaring(zip.FileHeader{UncompressedSize64: 1 << 30}): fault.ExportTooLarge,
		declaring(zip.FileHeader{Flags: 1}):                    fault.ExportLocked,
	} {
		_, err := scanExportOf(t, content)
		assert.True(t, fault.Is(err, code), "%q: %v", content, err)
	}
}

func TestPublicExportSamples(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/samples/histories/*/Downloads/*/conversations.json")
	if len(paths) == 0 {
		t.Skip("the samples are not beside the repository")
	}
	for _, path := range paths {
		var all []history.Found
		require.NoError(t, ScanExport(t.Context(), path, t.TempDir(), func(_ history.Source, found history.Found) { all = append(all, found) }))
		assert.Len(t, all, 2)
		t.Log("\n" + render(t, all...))
	}
}

func FuzzStreamObjects(f *testing.F) {
	f.Add("[" + chatGPTChat + "," + claudeAIChat + "]")
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		err := streamObjects(t.Context(), iotest.OneByteReader(strings.NewReader(text)), 0, func(object []byte, _ bool) bool {
			got = append(got, string(object))
			return true
		})
		if gjson.Valid(text) {
			require.NoError(t, err)
			for _, object := range got {
				assert.True(t, gjson.Valid(object) && strings.Contains(text, object), object)
			}
		}
	})
}

func FuzzMessages(f *testing.F) {
	f.Add(chatGPTChat)
	f.Add(claudeAIChat)
	f.Add(`{"role":"assistant","type":2,"content":"<read_file><path>a</path></read_file>","toolFormerData":{"name":"a"},"state":{"status":"error"}}`)
	f.Add(`{"role":"user","content":[{"text":"[a] Result:"},{"text":"[SYSTEM: The user has invoked the \"a\"]<task>"}]}`)
	f.Fuzz(func(_ *testing.T, text string) {
		into, record := &history.Transcript{Emit: func(history.Turn) {}}, gjson.Parse(text)
		readChatGPT(record, into)
		readClaudeAI(record, into)
		(&clineTalk{into: into}).add(0, record)
		addClineRow(into, record, true)
		addCursorBubble(into, record)
		addCursorRow(into, record)
		addOpenCodeCall(into, 0, record)
		addHermesMessage(into, dbRow{"role": "user", "content": text})
	})
}
