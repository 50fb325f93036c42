package agent

import (
	"slices"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// Coding is the part of a definition that only a coding agent has.
type Coding struct {
	// Command is a program that speaks ACP, and its arguments.
	Command []string `json:"command"`
	// Known is the id of the known agent that it is, if any.
	Known string `json:"known,omitempty"`
	// Profiles are sets of variables. The one with no name always applies, and a chosen one is laid over it.
	Profiles []Profile `json:"profiles"`
}

// HasProfile reports whether there is one of that name.
func (c Coding) HasProfile(name string) bool {
	return slices.ContainsFunc(c.Profiles, func(p Profile) bool { return p.Name == name })
}

// Profile is one account or endpoint of a coding agent. The values of its variables are kept like keys.
type Profile struct {
	Name     string   `json:"name"`
	EnvNames []string `json:"envNames"`
}

// Category is what a setting is about.
type Category string

// The categories.
const (
	ModelSetting Category = "model"
	DepthSetting Category = "depth"
	ModeSetting  Category = "mode"
	OtherSetting Category = "other"
)

// Setting is one of a coding agent's own.
type Setting struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Category Category `json:"category"`
	// Value is what the next turn gets unless the user picks another.
	Value   string            `json:"value"`
	Options []timeline.Option `json:"options"`
}

// Asking says whether a coding agent asks before it acts, in the mode of its next turn. It is empty where that is unknown.
type Asking string

// Unasked includes the modes that ask for some things only.
const (
	Asks    Asking = "asks"
	Unasked Asking = "unasked"
)

// Command is one that a coding agent takes as /NAME.
type Command struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// SignInMethod is one of a coding agent's own ways to sign in.
type SignInMethod struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Terminal is the program and arguments to run in a terminal, for a method that needs one.
	Terminal []string `json:"terminal,omitempty"`
}

// Controls are what a coding agent offers in one place.
type Controls struct {
	Settings []Setting      `json:"settings"`
	Commands []Command      `json:"commands"`
	SignIn   []SignInMethod `json:"signIn"`
	Asking   Asking         `json:"asking,omitempty"`
	// Fault says why it has no session, such as that it needs a sign-in.
	Fault *fault.Error `json:"fault,omitempty"`
}
