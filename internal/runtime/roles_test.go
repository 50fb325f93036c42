package runtime

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/creachadair/jrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/api"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// outcomes are what another member, a viewer, an editor and an administrator get, each as a
// fault's code, or as passes for any answer but a refusal. A stranger never gets in.
type outcomes [4]fault.Code

const passes fault.Code = ""

var (
	anyone = outcomes{}
	admins = outcomes{fault.AdminsOnly, fault.AdminsOnly, fault.AdminsOnly, passes}
	// For these, whatever belongs to another does not exist.
	itsOwner     = outcomes{fault.NotFound, fault.NotFound, fault.NotFound, fault.NotFound}
	agentsUsers  = outcomes{fault.NotFound, passes, passes, fault.NotFound}
	agentsEditor = outcomes{fault.NotFound, fault.ViewOnly, passes, fault.NotFound}
	agentsOwner  = outcomes{fault.NotFound, fault.OwnerOnly, fault.OwnerOnly, fault.NotFound}
)

// unreadable passes the check of a role and gets no further, for a method that would start a program or look for servers.
const unreadable = `[0,0,0,0,0,0,0,0,0]`

// Each $NAME is something of the starter's, a member who owns the agent that is shared with the viewer and the editor.
var methodTable = []struct {
	methods, params string
	want            outcomes
}{
	{"Accounts.Me Accounts.List Agents.List Approvals.List Archive.Rules Conversations.Active Credits.Prices", ``, anyone},
	{"Events.Subscribe Folders.List Events.Ping Providers.List Providers.Models Servers.List Serving.Address Settings.Get", ``, anyone},
	{"SignIns.Mine SignIns.RevokeOthers SignIns.Pair System.Hello System.About Tools.BuiltIn Tools.Skills Groups.List", ``, anyone},
	{"Conversations.List Credits.Ledger Usage.Report Usage.Export SignIns.ChangePassword Search.Marks System.FetchImage", `{}`, anyone},
	{"Events.Focus Conversations.Unwatch Conversations.Draft Attachments.List Conversations.Settle", `{"id":"$chat"}`, anyone},
	{"Workflows.List", ``, anyone},
	{"Search.Query", `{"text":"private","archived":true}`, anyone},
	{"Settings.Save", unreadable, anyone},
	{"Providers.SetKey", `{"provider":"mock","name":"own","key":""}`, anyone},
	{"Agents.Import", `{"text":"name: Imported"}`, anyone},
	{"Events.Next", ``, anyone},
	{"Folders.Delete", `{"id":"$folder"}`, anyone},
	{"Groups.Save", `{"name":"theirs","members":["$chat"]}`, anyone},
	{"Attachments.Remove", `{"id":"$unsent"}`, anyone},

	{"Conversations.Send", `{"agent":"$agent","text":"hello"}`, agentsUsers},
	{"Groups.Compare", `{"send":{"text":"hello"},"rivals":[{"agent":"$agent"},{"agent":"$agent"}]}`, agentsUsers},
	{"Agents.Export Agents.Duplicate", `{"id":"$agent"}`, agentsEditor},
	{"Agents.Save", `$definition`, agentsEditor},
	{"Agents.Move", `{"id":"$agent"}`, agentsOwner},
	{"Agents.Permit", `{"agent":"$agent","permission":{"holder":"everyone","level":"edit"}}`, agentsOwner},

	{"Conversations.Get Conversations.Watch Conversations.Overview Conversations.Recall Approvals.Grants Queue.List", `{"id":"$chat"}`, itsOwner},
	{"Delegations.Below Workspaces.Scratch Backups.Missing Shares.Get", `{"id":"$chat"}`, itsOwner},
	{"Conversations.Read Conversations.Fork Conversations.SaveDraft Attachments.Offer Approvals.Revoke Shares.Preview", `{"conversation":"$chat"}`, itsOwner},
	{"Changes.List Coding.SteerGoal", `{"conversation":"$chat"}`, itsOwner},
	{"Changes.Patch Changes.Preview Changes.Restore", `{"scope":{"conversation":"$chat"}}`, itsOwner},
	{"Coding.Controls Workspaces.Seat Workspaces.Find", `{"site":{"conversation":"$chat"}}`, itsOwner},
	{"Workspaces.Relocate", `{"conversation":"$chat","where":{"place":"temporary"}}`, itsOwner},
	{"Conversations.Version Conversations.Choose", `{"conversation":"$chat","position":1,"version":1}`, itsOwner},
	{"Search.Find", `{"conversation":"$chat","text":"private"}`, itsOwner},
	{"Shares.Change", `{"conversation":"$chat","public":true}`, itsOwner},
	{"Conversations.Change", `{"id":"$chat","starred":true,"archived":true}`, itsOwner},
	{"Queue.Change", `{"conversation":"$chat","action":"clear"}`, itsOwner},
	{"Attachments.Await", `{"ids":["$unsent"]}`, itsOwner},
	{"Attachments.Forecast", `{"attachments":["$sent"]}`, itsOwner},
	{"Attachments.Inspect", `{"forecast":{"attachments":["$sent"]},"attachment":"$sent"}`, itsOwner},
	{"Approvals.Decide", `{"id":"$card"}`, itsOwner},
	{"Conversations.Send", `{"conversation":"$chat","text":"hello"}`, itsOwner},
	{"Conversations.Send", `{"text":"hello","attachments":["$unsent"]}`, itsOwner},
	{"Conversations.Regenerate", `{"conversation":"$chat"}`, itsOwner},
	{"Delegations.Accept Delegations.Cancel", `{"id":"$child"}`, itsOwner},
	{"Folders.Save", `{"id":"$second","name":"taken"}`, itsOwner},
	{"Folders.Move Archive.SetRule", `{"id":"$second"}`, itsOwner},
	{"Groups.Move Groups.SetAutoContinue Groups.Dissolve", `{"id":"$group"}`, itsOwner},
	{"Workflows.SetCode", `{"project":"$project","code":"taken"}`, itsOwner},
	{"Agents.SaveProject", `{"id":"$project","name":"taken"}`, itsOwner},
	{"Agents.SetMember", `{"project":"$project","account":"viewer","member":true}`, itsOwner},
	{"Agents.SetCurrentProject Agents.DeleteProject", `{"id":"$project"}`, itsOwner},
	{"Workflows.Source Workflows.Check Workflows.Save Workflows.Change Workflows.Try Workflows.Runs Workflows.Delete", `{"id":"$workflow"}`, itsOwner},
	{"Workflows.Steps", `{"id":"$run"}`, itsOwner},
	{"Conversations.Stop Conversations.Delete", `{"id":"$chat"}`, itsOwner},
	{"Agents.Delete", `{"id":"$agent"}`, agentsOwner},
	{"SignIns.Revoke", `{"id":"$device"}`, outcomes{fault.NotFound, fault.NotFound, fault.NotFound, passes}},

	{"Backups.List Coding.Known Credits.Balances Credits.Budget History.Sources History.Progress History.Await History.Cancel", ``, admins},
	{"Providers.Presets Providers.Rejected Providers.CancelLocal Serving.Status SignIns.List System.Vitals System.Doctor", ``, admins},
	{"Accounts.Add Accounts.Change Accounts.Grant Backups.Delete Backups.Restore Changes.Commit Changes.Open", `{}`, admins},
	{"Coding.Install Coding.SetProfile Coding.SignIn Coding.LentTools Coding.CallTool Credits.Grant Credits.SetPrice Credits.SetBudget", `{}`, admins},
	{"History.Import Providers.Preview Providers.Add Providers.Update Providers.Remove Providers.Refresh Providers.Freshen", `{}`, admins},
	{"Servers.Add Servers.Update Servers.Start Servers.Log Servers.SignIn Servers.Parse Servers.Remove Serving.Hold", `{}`, admins},
	{"SignIns.Invite SignIns.RevokeAll System.RaiseWindow Tools.SetSecret Tools.Test", `{}`, admins},
	{"Workspaces.ProjectAt Workspaces.Repository Workspaces.Worktrees Workspaces.Losses Workspaces.Merge Workspaces.Remove", `{}`, admins},
	{"History.Scan Providers.Discover Providers.LocalSetup Providers.StartLocal Serving.Switch Serving.SetUp", unreadable, admins},
	{"Computer.Control Computer.Stop", ``, admins},
	{"System.Quit", `{"ifIdle":true}`, admins},
	{"Credits.Ledger", `{"account":"starter"}`, admins},
	{"System.DeclareChild", ``, anyone},
}

// belongings gives the starter one of everything, and returns what each $NAME stands for.
func belongings(w *workshop, starter, viewer, editor person) *strings.Replacer {
	t := w.t
	w.empower(starter, access.UseServer, "box", true)
	shared := must(starter.Agents.Save(agent.Agent{Name: "shared", AllowChat: true, Instructions: "for editors"}))(t)
	starter.permit("shared", viewer, agent.View)
	starter.permit("shared", editor, agent.Edit)
	must(starter.Agents.Save(agent.Agent{Name: "private lead", AllowChat: true, Servers: []string{"box"}, Delegates: []string{"shared"}}))(t)
	attach := func(name string) string {
		id := must(starter.Attachments.Offer(protocol.Attach{Files: []protocol.OfferedFile{{Name: name, Size: 7}}}))(t)[0].Attachment.ID
		starter.fetch(http.MethodPut, "/files/attachments/"+id, "private")
		return id
	}
	sent, unsent := attach("private.txt"), attach("private too.txt")
	starter.say(protocol.Send{Agent: "Assistant", Text: "private", Attachments: []string{sent}})
	chat := starter.say(protocol.Send{Agent: "private lead", Text: handing("shared", "private")})
	starter.say(protocol.Send{Conversation: chat, Text: `box__act {"private":1}`})
	must(starter.Conversations.Send(protocol.Send{Conversation: chat, Text: "private, later", At: timeline.Now() + 3_600_000}))(t)
	require.NoError(t, starter.Conversations.SaveDraft(protocol.Draft{Conversation: chat, Text: "private draft"}))
	require.NotEmpty(t, starter.hits("private"))
	flow := must(starter.Workflows.Save(protocol.WorkflowDraft{Source: "{name: private flow, tool: private, steps: [reply: private]}"}))(t)
	run := must(starter.Workflows.Try(protocol.WorkflowTrial{ID: flow.ID}))(t)
	return strings.NewReplacer(
		"$workflow", flow.ID, "$run", run.Turn.ID,
		"$chat", chat, "$child", starter.below(chat)[0].ID, "$card", must(starter.Approvals.List())(t)[0].ID, "$sent", sent, "$unsent", unsent,
		"$agent", shared.ID, "$definition", jsonOf(shared), "$device", must(starter.SignIns.Mine())(t).Devices[0].ID,
		"$project", must(starter.Agents.SaveProject(agent.Project{Name: "private project"}))(t).ID,
		"$folder", must(starter.Folders.Save(protocol.Folder{Name: "private folder"}))(t).ID,
		"$second", must(starter.Folders.Save(protocol.Folder{Name: "second private folder"}))(t).ID,
		"$group", must(starter.Groups.Save(protocol.Group{Name: "private group", Members: []string{chat}}))(t).ID,
	)
}

// connect returns a function that calls any method by its name, over a socket of its own.
func (p person) connect() func(method, params string) (answer string, code fault.Code) {
	rpc := jrpc2.NewClient(must(p.browser.Dial())(p.t), nil)
	p.t.Cleanup(func() { _ = rpc.Close() })
	return func(method, params string) (string, fault.Code) {
		var sent any
		if params != "" {
			sent = json.RawMessage(params)
		}
		response, err := rpc.Call(p.t.Context(), method, sent)
		if refusal, answered := errors.AsType[*jrpc2.Error](err); answered && refusal.Code == protocol.FaultErrorCode {
			var explained fault.Error
			require.NoError(p.t, json.Unmarshal(refusal.Data, &explained))
			return string(refusal.Data), explained.Code
		} else if err != nil {
			return "", fault.Disconnected
		}
		return response.ResultString(), passes
	}
}

func TestEveryMethodAnswersEachRoleAsItShould(t *testing.T) {
	known := map[string]bool{}
	for _, row := range methodTable {
		for method := range strings.FieldsSeq(row.methods) {
			known[method] = true
		}
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(maps.Collect(api.Services{}.Methods()))), slices.Collect(maps.Keys(known)), "give each method a row")

	w := newWorkshop(t, obedient)
	starter := w.member("starter")
	roles := []person{w.member("other"), w.member("viewer"), w.member("editor"), w.administrator("admin")}
	stranger := w.stranger()
	theirs := belongings(w, starter, roles[1], roles[2])
	var calls []func(string, string) (string, fault.Code)
	for _, role := range roles {
		calls = append(calls, role.connect())
	}
	asStarter := starter.connect()
	state := func() (all []string) {
		for _, read := range []string{
			`Conversations.List {}`, `Conversations.Read {"conversation":"$chat"}`, `Conversations.Draft {"id":"$chat"}`, `Queue.List {"id":"$chat"}`,
			`Attachments.List {}`, `Shares.Get {"id":"$chat"}`, `Approvals.List`, `Agents.List`, `Folders.List`, `Groups.List`, `Credits.Ledger {}`,
		} {
			method, params, _ := strings.Cut(read, " ")
			answer, code := asStarter(method, theirs.Replace(params))
			require.Empty(t, code, method)
			all = append(all, answer)
		}
		return all
	}
	before := state()

	refusals := []fault.Code{fault.AdminsOnly, fault.SignedOut, fault.ViewOnly, fault.OwnerOnly, fault.Disconnected, fault.Internal}
	for _, row := range methodTable {
		for method := range strings.FieldsSeq(row.methods) {
			if method == "SignIns.Revoke" {
				assert.Equal(t, before, state(), "nothing of the starter's has changed")
				assertRowsNameRealThings(t, asStarter, theirs)
			}
			params := theirs.Replace(row.params)
			status, _ := stranger.fetch(http.MethodGet, "/rpc", `{"jsonrpc":"2.0","id":1,"method":"`+method+`"}`)
			assert.Equal(t, http.StatusUnauthorized, status, method)
			for i, call := range calls {
				answer, code := call(method, params)
				if row.want[i] != passes {
					assert.Equal(t, row.want[i], code, "%s as role %d", method, i)
				} else if assert.NotContains(t, refusals, code, "%s as role %d", method, i) && row.want != admins {
					assert.NotEqual(t, fault.NotFound, code, "%s as role %d", method, i)
				}
				assert.NotContains(t, answer, "private", "%s as role %d", method, i)
				if i != 2 {
					assert.NotContains(t, answer, "for editors", "%s as role %d", method, i)
				}
			}
		}
	}
	_, err := stranger.browser.Dial()
	assert.ErrorContains(t, err, "401")
}

// assertRowsNameRealThings shows that what others could not find is there for its owner. It uses those things up.
func assertRowsNameRealThings(t *testing.T, call func(string, string) (string, fault.Code), theirs *strings.Replacer) {
	for _, row := range methodTable {
		for method := range strings.FieldsSeq(row.methods) {
			if row.want == itsOwner || row.want == agentsOwner {
				answer, code := call(method, theirs.Replace(row.params))
				assert.NotEqual(t, fault.NotFound, code, "%s as the starter: %s", method, answer)
			}
		}
	}
}

func TestFilesAndEventsReachOnlyTheStarter(t *testing.T) {
	w := newWorkshop(t, obedient)
	starter, other, admin := w.member("starter"), w.member("other"), w.administrator("admin")
	theirs := belongings(w, starter, other, admin)
	stranger := w.stranger()
	for _, path := range []string{"/files/attachments/$sent/original", "/files/attachments/$unsent/original", "/files/exports/$chat/json"} {
		for _, who := range []person{starter, other, admin, stranger} {
			_, body := who.fetch(http.MethodGet, theirs.Replace(path), "")
			assert.Equal(t, who.id == starter.id, strings.Contains(body, "private"), path)
		}
	}
	for _, route := range []string{"GET /files/backup", "PUT /files/backups/x", "PUT /files/histories/x"} {
		method, path, _ := strings.Cut(route, " ")
		status, _ := other.fetch(method, path, "")
		assert.Equal(t, http.StatusForbidden, status, route)
	}

	// Everyone hears of a new provider, and so has by then heard all that they will.
	w.addProvider("last", provider.Compatible, w.model.URL)
	for _, who := range []person{other, admin} {
		who.until(func(e protocol.Event) bool {
			assert.Empty(t, e.Conversation, e.Type)
			return e.Type == protocol.ProvidersChanged
		})
	}
}
