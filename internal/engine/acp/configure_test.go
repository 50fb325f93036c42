package acp

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/agent"
)

func TestControlsSayWhetherTheModeAsks(t *testing.T) {
	mode := func(id string) agent.Setting {
		return agent.Setting{ID: "mode", Category: agent.ModeSetting, Value: id}
	}
	for id, want := range map[string]agent.Asking{"default": agent.Asks, "acceptEdits": agent.Unasked, "build": ""} {
		assert.Equal(t, want, askingOf([]agent.Setting{{Category: agent.ModelSetting, Value: "auto"}, mode(id)}), id)
	}
	assert.Equal(t, agent.Asks, askingOf([]agent.Setting{mode("build"), approvalsSetting("")}))
	assert.Equal(t, agent.Unasked, askingOf([]agent.Setting{mode("build"), approvalsSetting(ownApprovals)}))
}
