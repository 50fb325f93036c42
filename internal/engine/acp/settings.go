package acp

import (
	"cmp"
	"slices"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/timeline"
)

// setting is one of an agent's, with its present value and the request that changes it.
type setting struct {
	agent.Setting
	Method string `json:"method"`
	Switch bool   `json:"switch,omitempty"`
}

// settings are a session's. The list is replaced, never changed, so a copy may be read with no lock.
type settings struct {
	list []setting
	// defaults has the earlier value of each that Parley changed, by id.
	defaults map[string]string
}

var categories = map[string]agent.Category{"model": agent.ModelSetting, "thought_level": agent.DepthSetting, "mode": agent.ModeSetting}

// read takes configOptions, and the older modes and models where no option stands for them.
func (s *settings) read(data []byte) {
	answer := gjson.ParseBytes(data)
	var list []setting
	add := func(older setting) {
		if !slices.ContainsFunc(list, func(o setting) bool {
			return o.ID == older.ID || o.Category == older.Category && o.Category != agent.OtherSetting
		}) {
			list = append(list, older)
		}
	}
	options := answer.Get("configOptions")
	for _, option := range options.Array() {
		list = append(list, settingOf(option))
	}
	if modes := answer.Get("modes"); modes.IsObject() {
		add(setting{Method: sdk.AgentMethodSessionSetMode, Setting: agent.Setting{
			ID: "mode", Name: "Mode", Category: agent.ModeSetting, Value: modes.Get("currentModeId").Str, Options: optionsOf(modes.Get("availableModes"), "id"),
		}})
	}
	if models := answer.Get("models"); models.IsObject() {
		add(setting{Method: setModel, Setting: agent.Setting{
			ID: "model", Name: "Model", Category: agent.ModelSetting, Value: models.Get("currentModelId").Str, Options: optionsOf(models.Get("availableModels"), "modelId"),
		}})
	}
	for _, old := range s.list {
		if !options.IsArray() || old.Method != sdk.AgentMethodSessionSetConfigOption {
			add(old)
		}
	}
	s.list = list
}

const setModel = "session/set_model"

// resume reads the answer to a resume. The value of a setting that it leaves out is unknown, and so will be set.
func (s *settings) resume(data []byte, earlier []setting) {
	if s.list == nil {
		s.list = earlier
	}
	before := s.list
	for _, old := range before {
		s.set(old.ID, "")
	}
	s.read(data)
	for _, old := range before {
		if slices.ContainsFunc(s.list, func(now setting) bool { return now.ID == old.ID && now.Value == "" }) {
			s.keepDefault(old)
		}
	}
}

func (s *settings) keepDefault(own setting) {
	if s.defaults == nil {
		s.defaults = map[string]string{}
	}
	s.defaults[own.ID] = cmp.Or(s.defaults[own.ID], own.Value)
}

func settingOf(option loose) setting {
	id := option.Get("id").Str
	found := setting{Method: sdk.AgentMethodSessionSetConfigOption, Switch: option.Get("type").Str == "boolean", Setting: agent.Setting{
		ID: id, Name: cmp.Or(option.Get("name").Str, id), Value: option.Get("currentValue").String(), Options: optionsOf(option.Get("options"), "value"),
		Category: cmp.Or(categories[cmp.Or(option.Get("category").Str, id)], agent.OtherSetting),
	}}
	if found.Switch {
		found.Options = []timeline.Option{{Value: "true", Name: "On"}, {Value: "false", Name: "Off"}}
	}
	return found
}

// optionsOf flattens groups.
func optionsOf(list loose, key string) []timeline.Option {
	options := []timeline.Option{}
	for _, entry := range list.Array() {
		if group := entry.Get("options"); group.IsArray() {
			options = append(options, optionsOf(group, key)...)
		} else {
			value := entry.Get(key).Str
			options = append(options, timeline.Option{Value: value, Name: cmp.Or(entry.Get("name").Str, value), Description: entry.Get("description").Str})
		}
	}
	return options
}

func (s *settings) set(id, value string) {
	s.list = slices.Clone(s.list)
	for i := range s.list {
		if s.list[i].ID == id {
			s.list[i].Value = value
		}
	}
}

func (s *settings) modes() []setting { return ofCategory(s.list, agent.ModeSetting) }

func ofCategory(list []setting, category agent.Category) []setting {
	return slices.DeleteFunc(slices.Clone(list), func(s setting) bool { return s.Category != category })
}

func (s setting) offers(value string) bool {
	return slices.ContainsFunc(s.Options, func(o timeline.Option) bool { return o.Value == value })
}

func (s setting) nameOf(value string) string {
	if at := slices.IndexFunc(s.Options, func(o timeline.Option) bool { return o.Value == value }); at >= 0 {
		return s.Options[at].Name
	}
	return value
}

func (s setting) notice(code timeline.NoticeCode, value string) timeline.Item {
	return engine.Notice(code, map[string]string{"name": s.Name, "value": s.nameOf(value)})
}

func (s *session) currentSettings() (list []setting) {
	s.change(func() { list = s.settings.list })
	return list
}
