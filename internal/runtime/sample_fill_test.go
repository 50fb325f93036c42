//go:build sample

package runtime

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/server/servertest"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// farOff is a time that no test will see.
var farOff = timeline.Time(time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())

func (s *sample) ok(err error) {
	s.t.Helper()
	require.NoError(s.t, err)
}

func (s *sample) put(name, text string) {
	s.ok(os.MkdirAll(filepath.Dir(filepath.Join(s.home, name)), 0o700))
	s.ok(os.WriteFile(filepath.Join(s.home, name), []byte(text), 0o600))
}

func (s *sample) begin(name string, send protocol.Send) string {
	s.Named[name] = s.say(send)
	return s.Named[name]
}

func (s *sample) stalled(name string) string {
	s.Named[name] = must(s.Conversations.Send(protocol.Send{Text: "Stall here"}))(s.t).Conversation.ID
	s.untilText(s.Named[name], "Half a sent")
	return s.Named[name]
}

func (s *sample) setUp() {
	s.set(func(settings *protocol.Settings) {
		settings.ModelTitles, settings.DailyBackup, settings.Editor = false, false, "vi"
		settings.Prompts = []protocol.Prompt{{Name: "brief", Text: "Be brief."}}
		settings.Tools.AllowedHosts, settings.Tools.Search = []string{"wiki.example"}, tool.Search{Service: tool.Brave}
		settings.Tools.Mail.Host, settings.Tools.Mail.User, settings.Tools.Mail.From = "mail.example", "owner", "owner@example.com"
	})
	s.ok(s.Tools.SetSecret(protocol.Secret{Tool: tool.SendEmail, Value: "not-a-real-mail-password"}))
	mock := must(s.Providers.Add(protocol.AddProvider{Draft: provider.Draft{Name: "mock", Kind: provider.Compatible, URL: "http://models.example", Key: "not-a-real-key"}}))(s.t)
	must(s.Providers.SetKey(protocol.NamedKey{Provider: mock.ID, Name: "spare", Key: "not-a-real-spare-key"}))(s.t)
	s.ok(s.Credits.SetPrice(protocol.PriceChange{Model: "mock/m1", Input: "1", Output: "2"}))
	s.ok(s.Credits.SetBudget(protocol.BudgetChange{Dollars: "50"}))
	must(s.Servers.Add(tool.ServerDraft{Name: "box", URL: "http://tools.example", Headers: map[string]string{"X-Token": "not-a-real-token"}}))(s.t)
	must(s.Servers.Add(tool.ServerDraft{Name: "local", Command: []string{"sh", "-c", `echo "${#TOKEN} characters" >&2`}, Env: map[string]string{"TOKEN": "not-a-real-variable"}}))(s.t)
	// The window writes these two, and its own tests read them.
	s.put("config/preferences.json", `{"theme":"dark","language":"en","sendKey":"shiftEnter","zoom":110,"depth":"deep","models":{"worker":"mock/m2"},"favourites":["mock/m1"],"sidebar":false,"collapsed":["a-folder"]}`)
	s.put("window/window.json", `{"x":40,"y":50,"width":800,"height":600,"maximised":true}`)
	s.put("config/skills/tides/SKILL.md", "---\nname: tides\ndescription: Reads tide tables.\n---\nRead the table.\n")
	must(s.Agents.Save(agent.Agent{
		Name: "worker", AllowChat: true, Instructions: "Work.", Servers: []string{"box"}, Tools: []string{tool.CurrentTime}, Skills: []string{"tides"},
		Delegates: []string{"editor"}, Keys: map[string]string{mock.ID: "spare"}, Rules: map[string]agent.Rule{tool.ReadPage: agent.Never},
	}))(s.t)
}

func (s *sample) chat() {
	id := s.begin("versions", protocol.Send{Text: "A first try", Receipt: "a-receipt"})
	s.say(protocol.Send{Conversation: id, Text: "Where is the lighthouse?", Replaces: lastTurn(s.page(id)).ID, Depth: timeline.Deep})
	must(s.Conversations.Regenerate(protocol.Regenerate{Conversation: id, Turn: lastTurn(s.page(id)).ID, Model: "mock/m2"}))(s.t)
	s.settle(id)
	s.Named["fork"] = must(s.Conversations.Fork(protocol.Fork{Conversation: id}))(s.t).ID
	must(s.Groups.Save(protocol.Group{Name: "Side by side", Members: []string{id, s.Named["fork"]}, Split: true}))(s.t)
	must(s.Shares.Change(protocol.ShareChange{Conversation: id, Public: new(true), Reasoning: new(true)}))(s.t)

	id = s.begin("files", protocol.Send{Text: "燈塔在哪裡？", Attachments: s.attach("",
		fileOf("notes.txt", []byte("Tide tables")), fileOf("dot.png", pngOf(4, 4)), fileOf("all.zip", zipOf("a.txt", "Packed")))})
	s.attach(id, fileOf("unsent.txt", []byte("Not sent yet")))
	s.ok(s.Conversations.SaveDraft(protocol.Draft{Conversation: id, Text: "A draft"}))
	s.ok(s.Conversations.SaveDraft(protocol.Draft{Text: "A new draft"}))
	// Its star keeps it out of the archive.
	folder := must(s.Folders.Save(protocol.Folder{Name: "Kept"}))(s.t)
	s.ok(s.Conversations.Change(protocol.Change{ID: id, Title: new("Papers"), Starred: new(true), Folder: &folder.ID}))
	s.ok(s.Archive.SetRule(protocol.AutoArchive{ID: folder.ID, Days: 7}))
	s.ok(s.Conversations.Change(protocol.Change{ID: s.begin("archived", protocol.Send{Text: "In the attic"}), Archived: new(true)}))

	id = s.begin("summarised", protocol.Send{Text: strings.Repeat("Long. ", 200)})
	s.then(id, "More")
	s.then(id, "Overflow now")
	s.begin("failed", protocol.Send{Text: "Refuse this"})
	id = s.stalled("queue")
	s.ok(s.Conversations.Change(protocol.Change{ID: id, Manual: new(true)}))
	must(s.Conversations.Send(protocol.Send{Conversation: id, Text: "Next", Attachments: s.attach(id, fileOf("queued.txt", []byte("A queued note")))}))(s.t)
	must(s.Conversations.Send(protocol.Send{Conversation: id, Text: "Some day", At: farOff}))(s.t)
	s.ok(s.Conversations.Stop(protocol.ID{ID: id}))
	s.settle(id)
	s.Named["imported"] = s.importFile(sampleExport).Conversation
}

func (s *sample) useTools() {
	id := s.begin("tools", protocol.Send{Agent: "worker", Text: `box__act {"n":0}`})
	s.then(id, `box__act {"n":1}`) // which supersedes the first
	s.ok(s.Approvals.Decide(protocol.Decision{ID: lastItem(s.page(id)).ID, Allow: true, Always: true}))
	s.settle(id)
	s.begin("approval", protocol.Send{Agent: "worker", Text: `box__act {"n":2}`})
	s.begin("form", protocol.Send{Agent: "worker", Task: true, Text: `ask_user {"message":"Which?","fields":[{"title":"Colour","type":"text"}]}`})
	s.Named["delegate"] = s.below(s.begin("delegation", protocol.Send{Agent: "worker", Text: handing("Editor", "Tidy this")}))[0].ID
	s.flow("{name: Greet, tool: greet, inputs: {who: text}, steps: [tool: current_time, approve: 'Go on?', reply: 'Greetings, {{ who }}']}")
	s.Named["workflow"] = s.try("greet", map[string]string{"who": "reader"})
}

func (s *sample) code() {
	s.put("projects/shop/a.txt", "one\n")
	init := exec.Command("sh", "-c", "git init -q -b main --template= && git add . && git commit -qm First")
	init.Dir = filepath.Join(s.home, "projects", "shop")
	s.ok(init.Run())
	project := must(s.Agents.SaveProject(agent.Project{Name: "shop", Instructions: "Keep it small.", Folder: init.Dir}))(s.t)
	s.ok(s.Agents.SetCurrentProject(protocol.ID{ID: project.ID}))
	command := []string{filepath.Join(s.home, "agent"), acptest.Command()[1]}
	s.ok(os.Symlink(acptest.Command()[0], command[0]))
	must(s.Agents.Save(agent.Agent{Name: "coder", AllowChat: true, Coding: &agent.Coding{Command: command}}))(s.t)
	must(s.Agents.Save(agent.Agent{Name: "known", Coding: &agent.Coding{Command: []string{"not-installed"}, Known: "qwen"}}))(s.t)
	s.ok(s.Coding.SetProfile(protocol.ProfileChange{Agent: "coder", Env: map[string]string{"TOKEN": "not-a-real-secret"}}))
	s.begin("coding", protocol.Send{
		Agent: "coder", Where: &protocol.Where{Place: timeline.Temporary}, Choices: unasked, Text: "plan Read|Write ;; edit b.txt two ;; image ;; usage ;; goal Ship it",
	})
	s.begin("worktree", protocol.Send{Agent: "coder", Where: &protocol.Where{Place: timeline.Worktree, Project: project.ID}, Choices: unasked, Text: "edit a.txt three"})
}

func (s *sample) addMember() {
	id := must(s.Accounts.Add(protocol.NewAccount{Name: "member"}))(s.t).ID
	must(s.Credits.Grant(protocol.CreditGrant{Account: id, Credits: "100", Note: "To start with"}))(s.t)
	must(s.Accounts.Grant(protocol.PowerGrant{Account: id, Power: access.Power{Kind: access.UseServer, Target: "box"}, On: true}))(s.t)
	s.ok(s.Agents.Permit(protocol.Permit{Agent: "worker", Permission: agent.Permission{Holder: agent.OnePerson, ID: id, Level: agent.View}}))
	s.ok(s.Agents.SetMember(protocol.Membership{Project: must(s.Agents.List())(s.t).CurrentProject, Account: id, Member: true}))
	theirs := *s.world
	theirs.Client = client.New(client.Options{Dial: must(servertest.Invited(s.passwordLink(id), samplePassword))(s.t).Dial})
	defer theirs.Close()
	s.ok(theirs.Events.Subscribe())
	theirs.set(func(settings *protocol.Settings) { settings.Prompts = []protocol.Prompt{{Name: "mine", Text: "Mine."}} })
	theirs.say(protocol.Send{Text: "The member's own"})
	s.ok(s.Serving.SetUp(protocol.ServingSetup{Listen: "127.0.0.1:7276"}))
}
