//go:build linux && soak

package soaktest

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// newName returns a word that no other text has, nor begins with.
func (u *user) newName() string { return fmt.Sprintf("zq%016x", u.dice.Uint64()) }

func (u *user) begin() {
	th := &thread{kind: pick(u.dice, chat, chat, chat, task, task, coding, coding, tried)}
	send := protocol.Send{Agent: "Lead"}
	switch th.kind {
	case tried:
		u.tryWorkflow(th)
		return
	case task:
		send.Task, send.Where = true, &protocol.Where{Place: timeline.Temporary}
	case coding:
		send.Agent, send.Where = "Coder", &protocol.Where{Place: pick(u.dice, timeline.Local, timeline.Worktree), Dir: u.repository}
	}
	u.threads = append(u.threads, th)
	u.send(th, send)
}

func (u *user) tryWorkflow(th *thread) {
	sent, err := u.Workflows.Try(protocol.WorkflowTrial{ID: "errand", Inputs: map[string]string{"first": u.model.next(), "second": u.model.next()}})
	if u.succeeded("try a workflow", err) {
		th.id, u.threads = sent.Conversation.ID, append(u.threads, th)
	}
}

func (u *user) send(th *thread, send protocol.Send) *message {
	m := &message{name: u.newName(), doubtful: true}
	switch th.kind {
	case coding:
		m.text = fmt.Sprintf(`say %s ;; wait 30 ;; edit file%d.txt %[1]s ;; burst 20`, m.name, u.dice.IntN(5))
		if u.dice.IntN(2) == 0 { // for which the agent does not ask
			m.text += fmt.Sprintf(` ;; mcp post send {"job":%q}`, u.model.allow(u.model.next()))
		}
	case task:
		m.text = pick(u.dice, chatting, commanding, commanding) + " " + m.name
	default:
		send.Agent = "Lead" // who takes an imported one over
		m.text = pick(u.dice, chatting, chatting, posting, posting, delegating, flowing) + " " + m.name
	}
	th.messages = append(th.messages, m)
	send.Conversation, send.Text, send.Receipt = th.id, m.text, m.name
	sent, err := u.Conversations.Send(send)
	if u.succeeded("send", err) {
		if th.id, m.doubtful = sent.Conversation.ID, false; sent.Turn.Status == timeline.Queued {
			u.add("queued or scheduled")
		}
	} else if !u.dying.Load() {
		m.doubtful, m.refused = false, true
	}
	return m
}

func (u *user) sendFile(th *thread) {
	name, content := "notes.txt", []byte(strings.Repeat(u.newName()+"\n", 200))
	if u.dice.IntN(2) == 0 {
		var encoded bytes.Buffer
		assert.NoError(u.t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 50+u.dice.IntN(400), 50+u.dice.IntN(400)))))
		name, content = "photo.png", encoded.Bytes()
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	chips, err := u.Attach(protocol.NoComposer, []client.Upload{{OfferedFile: protocol.OfferedFile{Name: name, Size: len(content)}, Open: open}})
	if err == nil {
		err = u.Attachments.Await(protocol.IDs{IDs: []string{chips[0].Attachment.ID}})
	}
	if u.succeeded("attach", err) {
		u.send(th, protocol.Send{Attachments: []string{chips[0].Attachment.ID}}).file = content
	}
}

func (u *user) rename(th *thread) {
	title := u.newName()
	if u.succeeded("rename", u.Conversations.Change(protocol.Change{ID: th.id, Title: &title})) {
		th.titles = []string{title}
	} else if th.titles != nil && u.dying.Load() {
		th.titles = append(th.titles, title)
	}
}

func (u *user) fork(th *thread) {
	c, err := u.Conversations.Fork(protocol.Fork{Conversation: th.id, Position: 1})
	if u.succeeded("fork", err, fault.Busy) {
		first := slices.IndexFunc(th.messages, func(m *message) bool { return !m.refused })
		u.threads = append(u.threads, &thread{id: c.ID, kind: th.kind, forked: true, messages: []*message{new(*th.messages[first])}})
	}
}

func (u *user) importOne() {
	m := &message{name: u.newName()}
	m.text = "Once " + m.name
	path := filepath.Join(u.WorkDir(), m.name+".json")
	defer os.Remove(path)
	export := fmt.Sprintf(`[{"uuid":%q,"name":"Elsewhere","chat_messages":[{"sender":"human","text":%q},{"sender":"assistant","text":"Yes."}]}]`, m.name, m.text)
	assert.NoError(u.t, os.WriteFile(path, []byte(export), 0o600))
	// Parley keeps one upload and one scan at a time.
	if !u.importing.TryLock() {
		return
	}
	defer u.importing.Unlock()
	id, err := u.importFile(path)
	if u.succeeded("import", err, fault.ScanGone /* after a deletion */) {
		u.threads = append(u.threads, &thread{id: id, kind: chat, messages: []*message{m}})
	}
}

func (u *user) importFile(path string) (conversation string, err error) {
	upload, err := u.UploadExport(path)
	if err != nil {
		return "", err
	}
	found, err := u.History.Scan(protocol.HistoryScan{Upload: upload})
	if err == nil {
		err = u.History.Import(protocol.HistoryImport{Scan: found.Scan, Keys: []string{found.Findings[0].Key}})
	}
	if err != nil {
		return "", err
	}
	progress, err := u.History.Await()
	if err != nil {
		return "", err
	} else if cause := progress.Results[0].Cause; cause != nil {
		return "", cause
	}
	return progress.Results[0].Conversation, nil
}

// search takes turns, since a connection's new query cancels its last.
func (r *rig) search(word string, whole bool) (protocol.Hits, error) {
	r.searching.Lock()
	defer r.searching.Unlock()
	return r.Search.Query(protocol.Query{Text: word, Whole: whole, SearchFilter: protocol.SearchFilter{Archived: true}})
}

func (u *user) backUp() {
	backup, err := u.Fetch("/files/backup")
	if err == nil {
		_, err = io.Copy(io.Discard, backup)
		_ = backup.Close()
	}
	u.succeeded("back up", err)
}

// shelve checks a conversation whose work is over, and then archives or deletes it.
func (u *user) shelve(th *thread) {
	if !u.resume(th) || !u.check(th) {
		return
	}
	// An agent that is not deleted stays for ten minutes, and would count as a leak.
	if th.fate = deleted; th.kind != coding && u.dice.IntN(4) == 0 {
		th.fate = archived
	}
	u.threads, u.shelved = slices.DeleteFunc(u.threads, func(other *thread) bool { return other == th }), append(u.shelved, th)
	u.clearDoubts()
}

// clearDoubts asks what became of a message whose answer was lost, and repeats a shelving until it is acknowledged.
func (u *user) clearDoubts() (cleared bool) {
	for _, th := range u.threads {
		if last := len(th.messages) - 1; last >= 0 && th.messages[last].doubtful {
			m := th.messages[last]
			conversation, err := u.Conversations.Settle(protocol.ID{ID: m.name})
			if !u.succeeded("settle", err) {
				return false
			}
			if m.doubtful, m.refused = false, conversation == ""; !m.refused {
				th.id = conversation
			}
		}
	}
	u.threads = slices.DeleteFunc(u.threads, func(th *thread) bool { return th.id == "" })
	if len(u.shelved) == 0 {
		return true
	}
	th := u.shelved[len(u.shelved)-1]
	if !th.shelvedAt.IsZero() {
		return true
	} else if th.fate == archived {
		cleared = u.succeeded("archive", u.Conversations.Change(protocol.Change{ID: th.id, Archived: new(true)}))
	} else if err := u.Conversations.Delete(protocol.ID{ID: th.id}); fault.Is(err, fault.NotFound) || u.succeeded("delete", err) {
		cleared = true
		u.removeWorktree(th.workspace)
	}
	if cleared {
		th.shelvedAt = time.Now()
	}
	return cleared
}

// removeWorktree leaves one that a fork still works in.
func (u *user) removeWorktree(w timeline.Workspace) {
	if w.Place != timeline.Worktree || slices.ContainsFunc(u.threads, func(th *thread) bool { return th.kind == coding && isOneOf(th.workspace, w, timeline.Workspace{}) }) {
		return
	}
	which := protocol.WorktreeOf{Project: w.Project, Branch: w.Branch}
	losses, err := u.Workspaces.Losses(which)
	if which.Stamp = losses.Stamp; err == nil {
		err = u.Workspaces.Remove(which)
	}
	u.succeeded("remove a worktree", err, fault.Outdated /* when the modes of its files change */)
}
