// Package access says who a person is and what they may do. It holds types and
// rules only, so clients may import it; the packages below it do the work.
package access

import (
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// House is the account of the person at this machine, who is always an
// administrator. The providers and MCP servers that everyone uses are theirs.
const House = "local"

// Account is one person. The zero value may do nothing.
type Account struct {
	ID string `json:"id"`
	// Name is what they sign in with, and what others see.
	Name  string `json:"name"`
	Admin bool   `json:"admin"`
	// Disabled keeps them out, and keeps all that is theirs.
	Disabled bool `json:"disabled"`
	// Powers are what an administrator has granted to a member.
	Powers []Power `json:"powers"`
}

// Active reports whether the account exists and may be used.
func (a Account) Active() bool { return a.ID != "" && !a.Disabled }

// IsAdmin reports whether it is an administrator's, and may be used.
func (a Account) IsAdmin() bool { return a.Active() && a.Admin }

// PowerKind is a way to act on the host.
type PowerKind string

// The kinds of power.
const (
	UseServer      PowerKind = "server"   // Target is an MCP server's name
	UseCodingAgent PowerKind = "coding"   // Target is the agent's id
	WorkInFolder   PowerKind = "folder"   // Target is the project's id
	RunCommands    PowerKind = "commands" // in a granted folder, or a scratch folder
	SendEmail      PowerKind = "email"
	ReadPrivate    PowerKind = "network" // pages at the private hosts that the settings allow
)

// Power is one thing that is for administrators, unless it is granted. It belongs to
// the starter of a conversation, so no shared agent or delegation leads around it.
type Power struct {
	Kind   PowerKind `json:"kind"`
	Target string    `json:"target,omitempty"`
}

// Check says what is wrong with a power.
func (p Power) Check() error {
	targeted, known := map[PowerKind]bool{
		UseServer: true, UseCodingAgent: true, WorkInFolder: true, RunCommands: false, SendEmail: false, ReadPrivate: false,
	}[p.Kind]
	if !known || targeted != (p.Target != "") {
		return fault.BadRequest("grant a server, coding agent or folder by its name, or else commands, email or network")
	}
	return nil
}

// May reports whether the account has a power.
func (a Account) May(kind PowerKind, target string) bool {
	return a.IsAdmin() || a.Active() && slices.Contains(a.Powers, Power{kind, target})
}

// MayUseTool reports whether a built-in tool is for the account.
func (a Account) MayUseTool(name string) bool {
	switch name {
	case tool.SendEmail:
		return a.May(SendEmail, "")
	case tool.Browser, tool.Computer:
		return a.IsAdmin()
	case tool.RunCommand:
		return a.May(RunCommands, "")
	}
	return a.Active()
}

// MayUseServer reports whether an MCP server is.
func (a Account) MayUseServer(name string) bool { return a.May(UseServer, name) }

// MayWorkIn reports whether the account's conversations may have a workspace. Worktrees are never granted.
func (a Account) MayWorkIn(place timeline.Place, project string) bool {
	switch place {
	case timeline.Local:
		return a.May(WorkInFolder, project)
	case timeline.Temporary:
		return a.May(RunCommands, "") || a.Active() && slices.ContainsFunc(a.Powers, func(p Power) bool { return p.Kind == UseCodingAgent })
	}
	return a.IsAdmin()
}

// KeyName returns what one of the account's own provider keys is stored as.
func (a Account) KeyName(name string) string {
	if a.ID == House {
		return name
	}
	return a.ID + "/" + name
}

// KeyHolder returns the id of the account whose key is stored under that name.
func KeyHolder(keyName string) string {
	if holder, _, found := strings.Cut(keyName, "/"); found {
		return holder
	}
	return House
}

// NotGranted refuses a member something that has a name.
func NotGranted(name string) error {
	return fault.New(fault.NotGranted, "%s is for administrators. Ask one to grant it to you.", name).With("name", name)
}

// The refusals.
var (
	ErrAdminsOnly = fault.New(fault.AdminsOnly, "Only an administrator can do that. Ask one to do it, or to grant it to you.")
	ErrSignedOut  = fault.New(fault.SignedOut, "You are not signed in. Sign in again.")
)
