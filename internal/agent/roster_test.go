package agent

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSharedAgentsComeLastAndCannotBeEdited(t *testing.T) {
	r := Roster{Projects: []Project{{ID: "p", Name: "P"}}}
	r.Add(Agent{Name: "theirs"}, false)
	r.Add(Agent{Name: "mine", Position: 5}, true)
	r.Add(Agent{Name: "their project's", Project: "p", Position: 9}, false)
	r.Sort()
	var got []any
	for _, offer := range r.Offers {
		got = append(got, offer.Tag, offer.Editable)
	}
	assert.Equal(t, []any{InProject, false, Mine, true, Shared, false}, got)
}
