package runtime

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// facts are kept beside a stored folder.
type facts struct {
	// Named are the ids of its conversations, and Deleted that of one which was being erased.
	Named   map[string]string
	Deleted string
	// Day is when it was made.
	Day string
	// Empty are the folders that git cannot keep.
	Empty []string
	// Answers are what read gave, in the runtime that stored it.
	Answers map[string]any
}

// passing are the fields that tell of the present, rather than of what is stored.
var passing = []string{"expiresAt"}

// read asks the API for everything. When a later API has another shape, bring it back to this one here.
func (s *sample) read() map[string]any {
	answers := map[string]any{}
	note := func(question string) func(any, error) {
		return func(answer any, err error) {
			require.NoError(s.t, err, question)
			answers[question] = lasting(plain(s.t, answer))
		}
	}
	noteFile := func(address string) {
		answers[address] = fmt.Sprintf("%x", sha256.Sum256([]byte(s.fetch(address))))
	}
	for name, id := range s.Named {
		if name == "cut short" { // which opening changes
			continue
		}
		of, page := protocol.ID{ID: id}, s.page(id)
		note(name + ": summary")(s.Conversations.Get(of))
		note(name+": timeline")(page, nil)
		note(name + ": queue")(s.Queue.List(of))
		note(name + ": draft")(s.Conversations.Draft(of))
		note(name + ": unsent files")(s.Attachments.List(of))
		note(name + ": grants")(s.Approvals.Grants(of))
		for _, turn := range page.Turns {
			for version := 1; turn.Versions > 1 && version <= turn.Versions; version++ {
				note(fmt.Sprint(name, ": version ", turn.Position, ".", version))(s.Conversations.Version(protocol.Version{Conversation: id, Position: turn.Position, Version: version}))
			}
		}
		for _, item := range page.Items {
			for _, a := range item.Attachments {
				noteFile("/files/attachments/" + a.ID + "/" + timeline.OriginalPart)
			}
			for _, file := range item.Files {
				noteFile("/files/" + id + "/" + file.ID)
			}
		}
	}
	roster, flows := must(s.Agents.List())(s.t), must(s.Workflows.List())(s.t)
	for _, offer := range roster.Offers {
		note("agent "+offer.Agent.Name)(offer.Agent, nil)
	}
	for _, flow := range flows.Workflows {
		note("source of " + flow.Name)(s.Workflows.Source(protocol.ID{ID: flow.ID}))
		note("runs of " + flow.Name)(s.Workflows.Runs(protocol.WorkflowRuns{ID: flow.ID}))
	}
	for _, server := range must(s.Servers.List())(s.t) {
		server.State = ""
		note("server "+server.Name)(server, nil)
	}
	for _, skill := range must(s.Tools.Skills())(s.t).Skills {
		note("skill "+skill.Name)(skill.Description, nil)
	}
	for _, backup := range must(s.Backups.List())(s.t).Kept {
		note("backup "+backup.Name)(backup.Kind, nil)
	}
	settings := must(s.Settings.Get())(s.t)
	settings.Proxy = "" // which open has changed
	changes := must(s.Changes.List(protocol.Scope{Conversation: s.Named["coding"], Turn: s.page(s.Named["coding"]).Turns[0].ID}))(s.t)
	note("changes")(changes.Files, nil)
	note("settings")(settings, nil)
	note("projects")(roster.Projects, nil)
	note("current project")(roster.CurrentProject, nil)
	note("workflows")(flows, nil)
	note("providers")(s.Providers.List())
	note("approvals")(s.Approvals.List())
	note("folders")(s.Folders.List())
	note("groups")(s.Groups.List())
	note("auto-archive")(s.Archive.Rules())
	note("new draft")(s.Conversations.Draft(protocol.ID{}))
	note("share")(s.Shares.Get(protocol.ID{ID: s.Named["versions"]}))
	note("accounts")(s.Accounts.List())
	note("balances")(s.Credits.Balances())
	note("ledger")(s.Credits.Ledger(protocol.LedgerRead{Account: "member"}))
	note("prices")(s.Credits.Prices())
	note("budget")(must(s.Credits.Budget())(s.t).Limit, nil)
	note("usage")(s.Usage.Report(protocol.UsageQuery{From: s.Day, To: s.Day, Zone: "UTC"}))
	return answers
}

func plain(t *testing.T, answer any) (asJSON any) {
	require.NoError(t, json.Unmarshal([]byte(jsonOf(answer)), &asJSON))
	return asJSON
}

// lasting leaves out the passing fields, and the empty ones, which a later version is free to fill or drop.
func lasting(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			if value[name] = lasting(field); value[name] == nil || value[name] == "" || slices.Contains(passing, name) {
				delete(value, name)
			}
		}
	case []any:
		for i := range value {
			value[i] = lasting(value[i])
		}
	}
	return value
}

// lacks says what of then is no longer in now. An object may have gained fields.
func lacks(now, then any) (lost []string) {
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, field := range then {
			for _, what := range lacks(fields[name], field) {
				lost = append(lost, "."+name+what)
			}
		}
	case []any:
		list, _ := now.([]any)
		if len(list) != len(then) {
			return []string{fmt.Sprintf(" had %d, and has %d", len(then), len(list))}
		}
		for i := range then {
			for _, what := range lacks(list[i], then[i]) {
				lost = append(lost, fmt.Sprintf("[%d]%s", i, what))
			}
		}
	default:
		if now != then {
			return []string{fmt.Sprintf(" was %v, and is %v", then, now)}
		}
	}
	return lost
}

func TestALaterVersionMayAddFieldsButLoseNone(t *testing.T) {
	assert.Empty(t, lacks([]any{row{"a": 1, "new": 2}}, []any{row{"a": 1}}))
	assert.Equal(t, []string{"[0].a was 1, and is <nil>"}, lacks([]any{row{"new": 2}}, []any{row{"a": 1}}))
	assert.NotEmpty(t, lacks(nil, []any{1}))
}
