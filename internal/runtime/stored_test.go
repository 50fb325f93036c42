package runtime

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/sqlfile"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Each folder there was stored by an earlier Parley, and is never changed. A release that stores more adds one:
//
//	go test -tags sample ./internal/runtime -run MakeSample
const samples = "testdata/stored"

func storedSamples(t *testing.T) []string {
	all := must(filepath.Glob(samples + "/schema-*"))(t)
	require.NotEmpty(t, all)
	return all
}

func TestEveryStoredFolderOpensWholeAndWorkGoesOn(t *testing.T) {
	for _, folder := range storedSamples(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			s := newSample(t, t.TempDir())
			require.NoError(t, json.Unmarshal(must(os.ReadFile(folder+"/facts.json"))(t), &s.facts))
			s.copyFrom(folder)
			s.open()

			answers := s.read()
			for question, then := range s.Answers {
				assert.Empty(t, lacks(answers[question], then), question)
			}
			s.hasEveryKindOfItemAndTurn()
			s.isSearchable()
			s.goesOn()
			s.hasItsSecrets()
			s.mergesItsWorktree()
			assert.True(t, must(s.System.Doctor())(t).Checks[0].OK, "the database's own check")

			kept := must(s.Backups.List())(t).Kept
			require.NoError(t, s.restore(kept[len(kept)-1].Name, ""))
			assert.Empty(t, lacks(plain(t, s.page(s.Named["files"])), s.Answers["files: timeline"]), "in the daily backup")
		})
	}
}

func (s *sample) hasEveryKindOfItemAndTurn() {
	var found []string
	for _, id := range s.Named {
		page := s.page(id)
		for _, item := range page.Items {
			found = append(found, string(item.Kind))
		}
		for _, turn := range page.Turns {
			found = append(found, string(turn.Status))
		}
	}
	assert.Subset(s.t, found, strings.Fields("user assistant reasoning plan tool approval form delegation goal notice"))
	assert.Subset(s.t, found, strings.Fields("waiting completed stopped failed interrupted superseded"))

	cut := s.page(s.Named["cut short"])
	assert.Equal(s.t, []any{timeline.Interrupted, "Half a sent"}, []any{lastTurn(cut).Status, lastItem(cut).Text})
	assert.Error(s.t, second(s.Conversations.Get(protocol.ID{ID: s.Deleted})))
}

func second[T any](_ T, err error) error { return err }

func (s *sample) isSearchable() {
	for text, name := range map[string]string{"lighthouse": "versions", "燈塔": "files", "biscuit": "imported", "half": "cut short", "attic": "archived"} {
		var in []string
		for _, hit := range must(s.Search.Query(protocol.Query{Text: text, Whole: true, SearchFilter: protocol.SearchFilter{Archived: true}}))(s.t).Hits {
			in = append(in, hit.Conversation)
		}
		assert.Contains(s.t, in, s.Named[name], text)
	}
	assert.Empty(s.t, s.hits("shredded"))
}

func (s *sample) goesOn() {
	t := s.t
	answer := func(name string, values map[string][]string) string {
		id := s.Named[name]
		require.NoError(t, s.Approvals.Decide(protocol.Decision{ID: lastItem(s.page(id)).ID, Allow: true, Values: values}))
		assert.Equal(t, timeline.Completed, lastTurn(s.settle(id)).Status, name)
		return s.reply(id)
	}
	assert.Contains(t, answer("approval", nil), `did {"n":2}`)
	assert.Equal(t, "not-a-real-token", s.toolHeader.Load(), "an MCP server's stored secret")
	assert.Contains(t, answer("form", map[string][]string{"Colour": {"green"}}), "green")
	assert.Contains(t, answer("workflow", nil), "Greetings, reader")

	s.then(s.Named["files"], "hello")
	assert.Equal(t, "Bearer not-a-real-key", s.lastRequest().Header.Get("Authorization"))
	assert.Regexp(t, `(?s)Tide tables.*data:image/png`, string(s.lastRequest().Body), "earlier attachments")
	s.then(s.Named["summarised"], "hello")
	assert.Contains(t, string(s.lastRequest().Body), "The summary.")
	assert.Contains(t, s.then(s.Named["tools"], `box__act {"n":3}`), "did", "an Always")

	queue := s.Named["queue"]
	s.act(queue, protocol.SendNow, s.queued(queue)[0].ID)
	s.settle(queue)
	assert.Contains(t, string(s.lastRequest().Body), "A queued note")

	coder := s.offer("coder").Agent
	coder.Coding.Command = acptest.Command()
	must(s.Agents.Save(coder))(t)
	// The data folder has moved, and its scratch folder with it.
	require.NoError(t, s.Workspaces.Relocate(protocol.Relocation{Conversation: s.Named["coding"], Where: protocol.Where{Place: timeline.Temporary}}))
	assert.Equal(t, "not-a-real-secret", s.then(s.Named["coding"], "env TOKEN"))
	assert.Equal(t, "two", s.then(s.Named["coding"], "read b.txt"))
	assert.Equal(t, protocol.ImportThere, must(s.scanFile(sampleExport))(t).Findings[0].Outcome)

	assert.Contains(t, s.stranger().readShared(must(s.Shares.Get(protocol.ID{ID: s.Named["versions"]}))(t).Path).Text, "lighthouse")
	browser := s.stranger().browser
	must(browser.SignIn("member", samplePassword))(t)
	member := client.New(client.Options{Dial: browser.Dial})
	defer member.Close()
	assert.Equal(t, "The member's own", must(member.Conversations.List(protocol.List{}))(t).Conversations[0].Title)
	assert.Equal(t, "mine", must(member.Settings.Get())(t).Prompts[0].Name)
}

func (s *sample) hasItsSecrets() {
	t := s.t
	s.then(s.Named["tools"], "hello")
	assert.Equal(t, "Bearer not-a-real-spare-key", s.lastRequest().Header.Get("Authorization"))
	_, _ = s.Servers.Start(protocol.ID{ID: "local"}) // which says how long its variable is, and ends
	assert.Contains(t, must(s.Servers.Log(protocol.ID{ID: "local"}))(t), "19 characters")
	assert.True(t, slices.ContainsFunc(must(s.Tools.BuiltIn())(t), func(b protocol.BuiltIn) bool { return b.Spec.Name == tool.SendEmail && b.HasSecret }))
}

func (s *sample) mergesItsWorktree() {
	t, project := s.t, must(s.Agents.List())(s.t).Projects[0]
	// The repository has moved with the data folder.
	project.Folder = filepath.Join(s.home, "projects", "shop")
	must(s.Agents.SaveProject(project))(t)
	require.NoError(t, exec.Command("git", "-C", project.Folder, "worktree", "repair", must(filepath.Glob(s.folders.Data + "/worktrees/*/*"))(t)[0]).Run())

	tree := protocol.WorktreeOf{Project: project.ID, Branch: must(s.Workspaces.Worktrees(protocol.ID{ID: project.ID}))(t)[0].Branch}
	require.NoError(t, s.Workspaces.Merge(protocol.Merging{Worktree: tree, Message: "Three", Paths: must(s.Workspaces.Losses(tree))(t).Files}))
	assert.Equal(t, "three", string(must(os.ReadFile(project.Folder+"/a.txt"))(t)))
}

func TestTheNewestStoredFolderHasARowInEveryTable(t *testing.T) {
	all, copied := storedSamples(t), filepath.Join(t.TempDir(), "parley.db")
	require.NoError(t, os.WriteFile(copied, must(os.ReadFile(all[len(all)-1]+"/data/parley.db"))(t), 0o600))
	assert.Empty(t, emptyTables(t, copied))
}

func emptyTables(t *testing.T, database string) (empty []string) {
	db := sqlfile.Connect(database, "", 1)
	defer db.Close()
	var tables string
	require.NoError(t, db.QueryRow("SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'").Scan(&tables))
	for _, table := range strings.Fields(tables) {
		if db.QueryRow(`SELECT 1 FROM "`+table+`"`).Scan(new(int)) != nil {
			empty = append(empty, table)
		}
	}
	return empty
}
