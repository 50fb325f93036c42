//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const claudeHistoryBytes = 1 << 30

// claudeHistory returns a folder for CLAUDE_CONFIG_DIR with a gigabyte of seeded history, which is kept under cache.
func claudeHistory(cache string) (string, error) {
	dir, err := filepath.Abs(filepath.Join(cache, "claude-history"))
	if _, missing := os.Stat(dir); missing == nil || err != nil {
		return dir, err
	}
	log.Print("    writing 1 GB of Claude Code history")
	w := claudeWriter{prose: newProse(searchSeed), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	for w.err = os.RemoveAll(dir + ".part"); w.written < claudeHistoryBytes && w.err == nil; {
		folder := fmt.Sprintf("/home/person/code/project-%d", w.IntN(25))
		session := w.uuid()
		w.file(claudeFile{dir: filepath.Join(dir+".part", "projects", strings.ReplaceAll(folder, "/", "-")), folder: folder, session: session}, w.around(6, 150))
	}
	if w.err != nil {
		return "", w.err
	}
	return dir, os.Rename(dir+".part", dir)
}

type claudeWriter struct {
	*prose
	now     time.Time
	written int
	err     error
}

// claudeFile is a conversation's, or with agent a sub-agent's.
type claudeFile struct {
	dir, folder, session, agent string
	out                         *bufio.Writer
	last                        string
}

// around draws a size with that median and a long tail.
func (w *claudeWriter) around(median, most int) int {
	return min(most, 1+int(float64(median)*math.Exp(1.1*w.NormFloat64())))
}

func (w *claudeWriter) uuid() string {
	return fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", w.Uint32(), w.IntN(1<<16), w.IntN(1<<12), w.IntN(1<<12), w.Int64N(1<<48))
}

func (w *claudeWriter) token(length int) string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	token := make([]byte, length)
	for i := range token {
		token[i] = letters[w.IntN(len(letters))]
	}
	return string(token)
}

// code is about that many bytes of lines, with the quotes and tabs that JSON escapes.
func (w *claudeWriter) code(size int) string {
	word := func() string { return w.english[w.latin.Uint64()] }
	var text strings.Builder
	for text.Len() < size {
		switch text.WriteString("\t\t\t"[:w.IntN(4)]); w.IntN(6) {
		case 0:
			text.WriteString("// " + w.text(40) + "\n")
		case 1:
			text.WriteString(word() + "(" + word() + `, "` + word() + "\")\n")
		case 2:
			text.WriteString("}\n")
		default:
			text.WriteString(word() + " := " + word() + "." + word() + "(" + word() + ", " + word() + ")\n")
		}
	}
	return text.String()
}

func quoted(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.TrimSuffix(out.String(), "\n")
}

func (w *claudeWriter) file(f claudeFile, turns int) {
	path := filepath.Join(f.dir, f.session+".jsonl")
	if f.agent != "" {
		path = filepath.Join(f.dir, f.session, "subagents", "agent-"+f.agent+".jsonl")
	}
	w.err = errors.Join(w.err, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.Create(path)
	if w.err = errors.Join(w.err, err); err != nil {
		return
	}
	f.out, f.last = bufio.NewWriter(file), ""
	for turn := range turns {
		w.line(&f, `{"type":"file-history-snapshot","messageId":"%[1]s","snapshot":{"messageId":"%[1]s","trackedFileBackups":{}},"isSnapshotUpdate":false}`, w.uuid())
		w.row(&f, `"type":"user","message":{"role":"user","content":`+quoted(w.text(w.around(120, 8000)))+`}`, `"permissionMode":"default",`)
		for range w.around(5, 80) {
			w.step(&f)
		}
		w.reply(&f, w.token(24), `{"type":"text","text":`+quoted(w.text(w.around(600, 10_000)))+`}`)
		if turn == 0 && f.agent == "" {
			w.line(&f, `{"type":"ai-title","aiTitle":%s,"sessionId":"%s"}`, quoted(w.text(30)), f.session)
		}
	}
	w.err = errors.Join(w.err, f.out.Flush(), file.Close())
}

// step is a call and its result, which Claude Code stores twice, and at times some words before them.
func (w *claudeWriter) step(f *claudeFile) {
	message, id := w.token(24), "toolu_"+w.token(24)
	if w.IntN(3) == 0 {
		size := w.around(300, 8000)
		w.reply(f, message, `{"type":"thinking","thinking":`+quoted(w.text(size))+`,"signature":"`+w.token(200+size*4/3)+`"}`)
	}
	if w.IntN(3) == 0 {
		w.reply(f, message, `{"type":"text","text":`+quoted(w.text(w.around(100, 2000)))+`}`)
	}
	path := quoted(f.folder + "/" + w.english[w.latin.Uint64()] + ".go")
	var tool, input, result, copied string
	switch pick := w.IntN(100); {
	case pick < 2 && f.agent == "":
		child := *f
		child.agent = fmt.Sprintf("a%016x", w.Uint64())
		w.file(child, 1)
		tool, input, result = "Agent", `{"subagent_type":"Explore","prompt":`+quoted(w.text(400))+`}`, quoted(w.text(w.around(1500, 10_000)))
		copied = `{"status":"completed","agentId":"` + child.agent + `","content":[{"type":"text","text":` + result + `}]}`
	case pick < 35:
		tool, input, result = "Read", `{"file_path":`+path+`}`, quoted(w.code(w.around(3000, 60_000)))
		copied = `{"type":"text","file":{"filePath":` + path + `,"content":` + result + `,"startLine":1}}`
	case pick < 55:
		before, after := quoted(w.code(w.around(200, 4000))), quoted(w.code(w.around(350, 8000)))
		tool, input, result = "Edit", `{"file_path":`+path+`,"old_string":`+before+`,"new_string":`+after+`}`, `"The file has been updated."`
		copied = `{"filePath":` + path + `,"oldString":` + before + `,"newString":` + after + `,"originalFile":` + quoted(w.code(w.around(5000, 60_000))) + `,"userModified":false}`
	default:
		tool, input, result = "Bash", `{"command":`+quoted(w.code(60))+`,"description":`+quoted(w.text(30))+`}`, quoted(w.code(w.around(500, 30_000)))
		copied = `{"stdout":` + result + `,"stderr":"","interrupted":false,"isImage":false}`
	}
	w.reply(f, message, `{"type":"tool_use","id":"`+id+`","name":"`+tool+`","input":`+input+`,"caller":{"type":"direct"}}`)
	w.row(f, `"type":"user","message":{"role":"user","content":[{"tool_use_id":"`+id+`","type":"tool_result","content":`+result+`}]}`,
		`"toolUseResult":`+copied+`,"sourceToolAssistantUUID":"`+f.last+`",`)
}

func (w *claudeWriter) reply(f *claudeFile, message, block string) {
	usage := fmt.Sprintf(`{"input_tokens":3,"cache_creation_input_tokens":%[1]d,"cache_read_input_tokens":%d,"output_tokens":%d,`+
		`"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":%[1]d},"service_tier":"standard"}`, w.IntN(5000), w.IntN(150_000), w.IntN(900))
	w.row(f, `"message":{"model":"claude-sonnet-4-5","id":"msg_`+message+`","type":"message","role":"assistant","content":[`+block+
		`],"stop_reason":null,"stop_sequence":null,"usage":`+usage+`},"requestId":"req_`+message+`","type":"assistant"`, "")
}

// row wraps the fields that come before its uuid and after its time, in Claude Code's own order.
func (w *claudeWriter) row(f *claudeFile, before, after string) {
	parent := "null"
	if f.last != "" {
		parent = `"` + f.last + `"`
	}
	f.last, w.now = w.uuid(), w.now.Add(time.Duration(w.around(8000, 3_600_000))*time.Millisecond)
	w.line(f, `{"parentUuid":%s,"isSidechain":%t,%s,"uuid":"%s","timestamp":"%s",%s"userType":"external","entrypoint":"cli","cwd":"%s","sessionId":"%s","version":"2.1.220","gitBranch":"main"}`,
		parent, f.agent != "", before, f.last, w.now.Format("2006-01-02T15:04:05.000Z"), after, f.folder, f.session)
}

func (w *claudeWriter) line(f *claudeFile, format string, values ...any) {
	n, _ := fmt.Fprintf(f.out, format+"\n", values...)
	w.written += n
}
