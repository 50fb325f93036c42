// Package agent defines who answers.
package agent

import (
	"slices"

	"parley/internal/fault"
	"parley/internal/provider"
)

// Agent is a chat agent's definition, with the models that it may use now.
type Agent struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Description  string `json:"description"`
	Instructions string `json:"instructions"`
	// DefaultModel is the Ref of one of Models, or empty when there are none.
	DefaultModel string           `json:"defaultModel"`
	Models       []provider.Model `json:"models"`
}

// Offer returns the agent with the connected models filled in. A default that
// is not among them gives way to the first, which its provider recommends.
func (a Agent) Offer(models []provider.Model) Agent {
	a.Models = models
	if !slices.ContainsFunc(models, func(m provider.Model) bool { return m.Ref == a.DefaultModel }) {
		a.DefaultModel = ""
		if len(models) > 0 {
			a.DefaultModel = models[0].Ref
		}
	}
	return a
}

// Choose returns the agent with that id or name, or the first when name is empty.
func Choose(agents []Agent, name string) (Agent, error) {
	for _, a := range agents {
		if name == "" || a.ID == name || a.Name == name {
			return a, nil
		}
	}
	return Agent{}, fault.New(fault.NotFound, "There is no agent named %q. Leave out --agent to use the default one.", name)
}
