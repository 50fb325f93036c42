// Package agent defines who answers: chat agents, the projects that group them, and their order.
package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Limits of a definition, in characters.
const (
	maxName        = 60
	maxDescription = 200
)

// Agent is an agent's definition.
type Agent struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Description  string `json:"description"`
	AllowChat    bool   `json:"allowChat"`
	Instructions string `json:"instructions"`
	ReplyStyle   string `json:"replyStyle"`
	// Project is the id of its project, and empty for a private agent.
	Project string `json:"project"`
	// Position orders the agents of one project, or the private ones.
	Position int `json:"position"`
	// Owner is the account that made it, and Permissions say who else has it.
	Owner       string       `json:"owner,omitempty"`
	Permissions []Permission `json:"permissions,omitempty"`

	// Models are the PROVIDER/MODEL that it allows. None means every connected model.
	Models       []string `json:"models"`
	DefaultModel string   `json:"defaultModel"`
	// Keys names, by provider id, the key to use in place of that provider's main one.
	Keys map[string]string `json:"keys"`

	// Tools are built-in tools, and Servers MCP servers, by name.
	Tools   []string `json:"tools"`
	Servers []string `json:"servers"`
	Skills  []string `json:"skills"`
	// Delegates are the ids of the agents that it may hand work to.
	Delegates []string `json:"delegates,omitempty"`
	// Rules are the owner's lasting answers, by the name that the model calls a tool.
	Rules map[string]Rule `json:"rules"`

	// Coding makes it a coding agent, which has its own instructions, models and skills.
	Coding *Coding `json:"coding,omitempty"`
}

// Rule is a lasting answer for one tool. With none, the tool asks unless it is harmless.
type Rule string

// The rules.
const (
	Allow Rule = "allow" // it runs unasked
	Never Rule = "never" // the model is not offered it
)

// Project groups agents, which inherit its instructions.
type Project struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Instructions string `json:"instructions"`
	// Folder, if any, is absolute, with links resolved.
	Folder string `json:"folder,omitempty"`
	// Copy has the patterns of ignored files that each new worktree gets, and Setup the command that then runs there.
	Copy  []string `json:"copy,omitempty"`
	Setup string   `json:"setup,omitempty"`
	// Members are the accounts, besides its Owner, that may put agents in it. Editable is said of whoever asked.
	Owner    string   `json:"owner,omitempty"`
	Members  []string `json:"members,omitempty"`
	Editable bool     `json:"editable,omitempty"`
}

// Has reports whether an account owns the project or is a member of it.
func (p Project) Has(account string) bool {
	return p.Owner == account || slices.Contains(p.Members, account)
}

// Allows reports whether the agent may use a model.
func (a Agent) Allows(ref string) bool { return len(a.Models) == 0 || slices.Contains(a.Models, ref) }

// Clean returns the agent as it is stored, or says what is wrong with it.
func (a Agent) Clean() (_ Agent, err error) {
	if a.Name, err = CleanName(a.Name); err != nil {
		return a, err
	}
	if a.Description = oneLine(a.Description); utf8.RuneCountInString(a.Description) > maxDescription {
		return a, Refuse("the description is longer than 200 characters")
	}
	if len(a.Instructions)+len(a.ReplyStyle) > timeline.MaxMessage {
		return a, Refuse("the instructions are longer than 1 MB")
	}
	for _, ref := range append([]string{a.DefaultModel}, a.Models...) {
		if ref != "" && !strings.Contains(ref, "/") {
			return a, Refuse("write the model " + ref + " as PROVIDER/MODEL")
		}
	}
	if !a.Allows(a.DefaultModel) {
		a.DefaultModel = ""
	}
	if a.Coding != nil && (len(a.Coding.Command) == 0 || strings.TrimSpace(a.Coding.Command[0]) == "") {
		return a, Refuse("a coding agent needs its command")
	}
	for name, rule := range a.Rules {
		if rule != Allow && rule != Never {
			return a, Refuse("the rule for " + name + " must be allow or never")
		}
	}
	a.Models, a.Tools, a.Servers, a.Skills = distinct(a.Models), distinct(a.Tools), distinct(a.Servers), distinct(a.Skills)
	if a.Keys == nil {
		a.Keys = map[string]string{}
	}
	if a.Rules == nil {
		a.Rules = map[string]Rule{}
	}
	return a, nil
}

// CleanName returns the name of an agent or a project as it is stored.
func CleanName(name string) (string, error) {
	if name = oneLine(name); name == "" || utf8.RuneCountInString(name) > maxName {
		return name, fault.New(fault.BadName, "Give it a name of at most %d characters.", maxName)
	}
	return name, nil
}

// NameTaken is the error for a name that must be unique.
func NameTaken(name string) error {
	return fault.New(fault.NameTaken, "The name %q is taken. Choose another.", name).With("name", name)
}

// First returns the agent that a new account starts with. The view knows its id, and translates it.
func First(owner string) Agent {
	a, _ := Agent{
		ID: "first-" + owner, Owner: owner, Name: "Assistant", AllowChat: true, Description: "Answers with any of the team’s models.",
		Instructions: "You are a helpful assistant. Answer in the language and script that the user writes in.",
		Tools:        []string{tool.CurrentTime, tool.ReadPage},
	}.Clean()
	return a
}

// Refuse is the error for a definition that cannot be used.
func Refuse(detail string) error {
	return fault.New(fault.BadAgent, "The agent cannot be saved: %s.", detail).With("detail", detail)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func distinct(names []string) []string {
	kept := []string{}
	for _, name := range names {
		if name != "" && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
