package acptest

import (
	"slices"
	"strings"

	"parley/internal/engine/acp/rpc"
)

var offered = map[string][]string{"model": {"small", "large"}, "depth": {"low", "high"}, "mode": {"default", "auto"}}

func (a *agent) setting(id string) (value string) {
	a.with(func() { value = a.settings[id] })
	return value
}

func (a *agent) set(m rpc.Message, id, value string) {
	if !slices.Contains(offered[id], value) {
		a.conn.Refuse(m, rpc.BadParams, "No such value")
		return
	}
	if id != "mode" || !has("stuck-mode") {
		a.with(func() { a.settings[id] = value })
	}
	a.conn.Reply(m, a.listSettings())
}

func (a *agent) listSettings() object {
	title := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	options := func(id, key string) (list []object) {
		for _, value := range offered[id] {
			list = append(list, object{key: value, "name": title(value)})
		}
		return list
	}
	if has("old-settings") {
		return object{
			"modes":  object{"currentModeId": a.setting("mode"), "availableModes": options("mode", "id")},
			"models": object{"currentModelId": a.setting("model"), "availableModels": options("model", "modelId")},
		}
	}
	var list []object
	for _, id := range []string{"model", "depth", "mode"} {
		category := strings.Replace(id, "depth", "thought_level", 1)
		list = append(list, object{"id": id, "name": title(id), "category": category, "type": "select", "currentValue": a.setting(id), "options": options(id, "value")})
	}
	return object{"configOptions": list}
}

func (a *agent) reportGoal(status, objective string) {
	a.with(func() {
		if objective == "" {
			objective = a.objective
		}
		a.objective = objective
	})
	var goal any
	if status != "" {
		goal = object{"objective": objective, "status": status, "tokensUsed": 1200, "timeUsedSeconds": 3}
	}
	a.update("session_info_update", object{"_meta": object{"goal": goal}})
}

func (a *agent) steer(action, objective string) {
	status := map[string]string{"set": "active", "resume": "active", "pause": "paused"}[action]
	if a.reportGoal(status, objective); status == "active" {
		a.with(func() { objective = a.objective })
		a.byItself(func() { a.say("Working on " + objective + ".") })
	}
}

// byItself marks work that no prompt asked for, as Codex does.
func (a *agent) byItself(work func()) {
	report := func(status string) {
		a.update("session_info_update", object{"_meta": object{"codex": object{"threadStatus": object{"type": status}}}})
	}
	report("active")
	work()
	report("idle")
}
