package protocol

import (
	"parley/internal/access"
	"parley/internal/agent"
)

// Me is the caller.
type Me struct {
	Account access.Account `json:"account"`
	// Team is true once there is a second account. Until then, nothing about accounts needs showing.
	Team bool `json:"team"`
	// Served is true while browsers can reach the runtime.
	Served bool `json:"served"`
	// Owner is true for the person at this machine.
	Owner bool `json:"owner"`
}

// NewAccount asks for an account.
type NewAccount struct {
	Name  string `json:"name"`
	Admin bool   `json:"admin,omitempty"`
}

// AccountChange sets those of an account's fields that are present. ID may be its name.
type AccountChange struct {
	ID       string  `json:"id"`
	Name     *string `json:"name,omitempty"`
	Admin    *bool   `json:"admin,omitempty"`
	Disabled *bool   `json:"disabled,omitempty"`
}

// Permit sets one line of an agent's permission list. Names may stand for ids.
type Permit struct {
	Agent      string           `json:"agent"`
	Permission agent.Permission `json:"permission"`
	Remove     bool             `json:"remove,omitempty"`
}

// Membership puts someone in a project, or takes them out.
type Membership struct {
	Project string `json:"project"`
	Account string `json:"account"`
	Member  bool   `json:"member"`
}

// PowerGrant gives a member one power, or takes it away.
type PowerGrant struct {
	Account string       `json:"account"`
	Power   access.Power `json:"power"`
	On      bool         `json:"on"`
}
