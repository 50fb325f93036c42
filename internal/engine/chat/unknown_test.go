package chat

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestUnknownToolsNotice(t *testing.T) {
	items := []timeline.Item{{Call: &timeline.Call{Tool: "list_it", State: timeline.CallMissing}}}
	set := toolset{tools: []tool.Tool{{Spec: tool.Spec{Name: "ListIt"}}, {Spec: tool.Spec{Name: "list__it"}}, {Spec: tool.Spec{Name: tool.LoadSkill}}}}
	for i := range maxListedTools {
		set.tools = append(set.tools, tool.Tool{Spec: tool.Spec{Name: fmt.Sprint("t", i)}})
	}

	short := unknownToolsNotice(items, set, false)
	assert.Equal(t, timeline.UnknownTools, short.Notice)
	assert.Equal(t, map[string]string{"names": "list_it"}, short.Values, "only editors learn the agent's tools")

	long := unknownToolsNotice(items, set, true).Values
	assert.Empty(t, long["near"], "two similar names suggest neither")
	assert.NotContains(t, long["tools"], tool.LoadSkill)
	assert.Equal(t, "2", long["more"])
}
