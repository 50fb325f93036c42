package acp

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/sjson"

	"parley/internal/agent"
	"parley/internal/timeline"
)

// OpenCode allows everything unless configured otherwise, and has no mode for that, so Parley adds a setting.
const (
	openCode     = "OpenCode"
	approvalsID  = "parley-approvals"
	askApprovals = "ask"
	ownApprovals = "own"
)

func approvalsSetting(choice string) agent.Setting {
	return agent.Setting{ID: approvalsID, Name: "Approvals", Category: agent.ModeSetting, Value: cmp.Or(choice, askApprovals), Options: []timeline.Option{
		{Value: askApprovals, Name: "Ask", Description: "Asks before edits, commands and web pages, unless your OpenCode settings have a rule for them."},
		{Value: ownApprovals, Name: "Don't ask", Description: "Runs whatever your OpenCode settings do not restrict."},
	}}
}

// withOpenCodeAsking adds rules that come before the user's own, of which the last to match wins.
// OPENCODE_PERMISSION alone would put them last, but OpenCode moves a rule first if "tools" names it too.
// The wildcards keep them from replacing the user's rules of the same name. Every agent gets the
// variables, since a command does not show that it starts OpenCode.
func withOpenCodeAsking(env []string) []string {
	const permission, config = "OPENCODE_PERMISSION", "OPENCODE_CONFIG_CONTENT"
	rules, settings := objectIn(env, permission), objectIn(env, config)
	for _, name := range []string{`edit\*`, `bash\*`, `webfetch\*`} {
		rules, _ = sjson.Set(rules, name, "ask")
		settings, _ = sjson.Set(settings, "tools."+name, true)
	}
	// The rule to ask would otherwise lift the ban on edits that these two have.
	for _, name := range []string{"plan", "explore"} {
		settings, _ = sjson.Set(settings, "agent."+name+`.permission.edit\*`, "deny")
	}
	return slices.Concat(env, []string{permission + "=" + rules, config + "=" + settings})
}

// objectIn returns the JSON that a child would find in a variable, without its comments.
func objectIn(env []string, name string) string {
	value := os.Getenv(name)
	for _, entry := range env {
		if own, found := strings.CutPrefix(entry, name+"="); found {
			value = own
		}
	}
	if plain, err := hujson.Standardize([]byte(value)); err == nil {
		return string(plain)
	}
	return cmp.Or(value, "{}")
}
