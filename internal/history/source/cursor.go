package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

var cursor = history.Source{ID: "cursor", Name: "Cursor", Scan: scanCursor}

// The editor's databases also hold its sign-in, so each query names its keys. No query lasts, since it would keep the editor from writing.
const (
	cursorItem      = "SELECT value FROM ItemTable WHERE key = ?"
	cursorValue     = "SELECT value FROM cursorDiskKV WHERE key = ?"
	cursorComposers = "composerData:"
	cursorTabs      = "workbench.panel.aichat.view.aichat.chatdata"
)

func scanCursor(ctx context.Context, home history.Home, report func(history.Found)) error {
	known := map[string]string{}
	s := newStores(ctx, func(found history.Found) {
		known[cursorSlug(found.Folder)] = found.Folder
		report(found)
	})
	user := filepath.Join(home.Config(), "Cursor", "User")
	folders := map[string]string{}
	for _, path := range s.glob(user, "workspaceStorage/*/state.vscdb") {
		s.note(inDatabase(ctx, path, func(db *database) error {
			if db.has("ItemTable") {
				scanCursorWorkspace(s, db, path, folders)
			}
			return nil
		}))
	}
	global := filepath.Join(user, "globalStorage", "state.vscdb")
	s.note(inDatabase(ctx, global, func(db *database) error {
		if db.has("cursorDiskKV") {
			scanCursorEditor(s, db, global, folders)
		}
		return nil
	}))
	scanCursorChats(s, home)
	scanCursorTranscripts(s, home, known)
	return s.err()
}

// scanCursorWorkspace notes which composers belong to a folder, and reports the chats from before there were composers.
func scanCursorWorkspace(s *stores, db *database, path string, folders map[string]string) {
	workspace, _ := readJSON(filepath.Join(filepath.Dir(path), "workspace.json"))
	folder := folderOfURI(workspace.Get("folder").Str)
	for _, id := range db.row(cursorItem, "composer.composerData").json("value").Get("allComposers.#.composerId").Array() {
		folders[strings.Clone(id.Str)] = folder
	}
	tabs := func(db *database) []gjson.Result {
		return db.row(cursorItem, cursorTabs).json("value").Get("tabs").Array()
	}
	for _, tab := range tabs(db) {
		id := strings.Clone(tab.Get("tabId").Str)
		s.addFrom(db, history.Found{
			ID: id, Title: tab.Get("chatTitle").Str, Folder: folder, Path: path, UpdatedAt: history.TimeOf(tab.Get("lastSendTime")),
			Messages: int(tab.Get(`bubbles.#(text!="")#|#`).Int() + tab.Get(`bubbles.#(type=="ai")#|#(rawText!="")#|#`).Int()), Stamp: fmt.Sprint(len(tab.Get("bubbles").Raw)),
		}, func(db *database, into *history.Transcript) error {
			for _, tab := range tabs(db) {
				if tab.Get("tabId").Str == id {
					for _, bubble := range tab.Get("bubbles").Array() {
						addCursorBubble(into, bubble)
					}
					return nil
				}
			}
			return fs.ErrNotExist
		})
	}
}

func scanCursorEditor(s *stores, db *database, path string, folders map[string]string) {
	link := func(id string, header gjson.Result) {
		folders[strings.Clone(id)] = strings.Clone(cmp.Or(header.Get("workspaceIdentifier.uri.fsPath").Str, folders[id]))
	}
	if db.has("ItemTable") {
		for _, header := range db.row(cursorItem, "composer.composerHeaders").json("value").Get("allComposers").Array() {
			link(header.Get("composerId").Str, header)
		}
	}
	if db.has("composerHeaders") {
		for row := range db.rows("SELECT * FROM " + db.view("composerHeaders", "composerId", "value")) {
			link(row["composerId"], row.json("value"))
		}
	}
	for _, row := range slices.Collect(db.rows("SELECT key FROM cursorDiskKV WHERE key > ? AND key < 'composerData;'", cursorComposers)) {
		id := strings.TrimPrefix(row["key"], cursorComposers)
		composer := db.row(cursorValue, row["key"]).json("value")
		bubbles := cursorBubbles(composer)
		if link(id, composer); len(bubbles) == 0 {
			continue
		}
		// A bubble is replaced when it changes, which gives it a new row.
		stored := db.row("SELECT count(*) AS count, max(rowid) AS newest FROM cursorDiskKV WHERE key > ? AND key < ?", "bubbleId:"+id+":", "bubbleId:"+id+";")
		if stored["count"] == "0" && composer.Get("conversation.#").Int() == 0 {
			continue
		}
		prompts := 0
		for _, bubble := range bubbles {
			if bubble.Get("type").Int() == 1 {
				prompts++
			}
		}
		s.addFrom(db, history.Found{
			ID: id, Title: composer.Get("name").Str, Folder: folders[id], Path: path,
			Parent: composer.Get("subagentInfo.parentComposerId").Str, Call: composer.Get("subagentInfo.toolCallId").Str,
			StartedAt: history.TimeOf(composer.Get("createdAt")), UpdatedAt: history.TimeOf(composer.Get("lastUpdatedAt")),
			Messages: min(max(1, 2*prompts), len(bubbles)),
			Stamp:    fmt.Sprintf("%d %s %x", len(bubbles), stored["newest"], sha256.Sum224([]byte(cursorBubble(db, id, bubbles[len(bubbles)-1]).Raw))),
		}, func(db *database, into *history.Transcript) error {
			composer := db.row(cursorValue, cursorComposers+id).json("value")
			if !composer.Exists() {
				return fs.ErrNotExist
			}
			nameCursorModel(into, composer.Get("modelConfig.modelName").Str)
			for _, header := range cursorBubbles(composer) {
				addCursorBubble(into, cursorBubble(db, id, header))
			}
			return nil
		})
	}
}

// cursorBubbles returns a composer's bubbles in order: their headers, or in older ones the bubbles themselves.
func cursorBubbles(composer gjson.Result) []gjson.Result {
	if headers := composer.Get("fullConversationHeadersOnly").Array(); len(headers) > 0 {
		return headers
	}
	return composer.Get("conversation").Array()
}

func cursorBubble(db *database, composer string, header gjson.Result) gjson.Result {
	if bubble := db.row(cursorValue, "bubbleId:"+composer+":"+header.Get("bubbleId").Str).json("value"); bubble.IsObject() {
		return bubble
	}
	return header
}

func nameCursorModel(into *history.Transcript, name string) {
	if name != "default" {
		into.Model(name)
	}
}

func addCursorBubble(into *history.Transcript, bubble gjson.Result) {
	at := cmp.Or(history.TimeOf(bubble.Get("createdAt")), history.TimeOf(bubble.Get("timingInfo.clientRpcSendTime")))
	text := cmp.Or(bubble.Get("text").Str, bubble.Get("rawText").Str)
	nameCursorModel(into, cmp.Or(bubble.Get("modelInfo.modelName").Str, bubble.Get("modelType").Str))
	if kind := bubble.Get("type").String(); kind == "1" || kind == "user" {
		if bubble.Get("images.#").Int() > 0 {
			text = joined(text, imageMark)
		}
		if !bubble.Get("isSimulatedMsg").Bool() {
			into.User(at, strip(text, cursorContext...))
		}
		return
	} else if kind != "2" && kind != "ai" {
		return
	}
	into.Reasoning(at, bubble.Get("thinking.text").Str)
	into.Answer(at, text)
	call := bubble.Get("toolFormerData")
	if call.Get("name").Str == "" {
		return
	}
	id, arguments := cmp.Or(call.Get("toolCallId").Str, bubble.Get("bubbleId").Str), jsonOf(call.Get("rawArgs"))
	if len(arguments) <= len("{}") || !gjson.Valid(arguments) {
		arguments = cmp.Or(jsonOf(call.Get("params")), arguments)
	}
	result, failure := jsonOf(call.Get("result")), jsonOf(call.Get("error"))
	// Its arguments may be only a change to the list.
	if steps := stepsOf(gjson.Get(result, "finalTodos").Raw); len(steps) > 0 {
		into.Plan(at, steps)
		return
	}
	callOrPlan(into, at, id, call.Get("name").Str, arguments)
	switch call.Get("status").Str {
	case "completed":
		into.Result(at, id, cmp.Or(gjson.Get(result, "output").Str, gjson.Get(result, "contents").Str, result), false)
	case "error", "cancelled":
		into.Result(at, id, cmp.Or(gjson.Get(failure, "clientVisibleErrorMessage").Str, failure, result), true)
	}
	into.Delegated(id, call.Get("additionalData.subagentComposerId").Str)
}
