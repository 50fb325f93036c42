package protocol

import "parley/internal/access"

// Me is the caller.
type Me struct {
	Account access.Account `json:"account"`
	// Team is true once there is a second account. Until then, nothing about accounts needs showing.
	Team bool `json:"team"`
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
