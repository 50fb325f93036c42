package protocol

import (
	"parley/internal/agent"
	"parley/internal/timeline"
)

// Where asks for a workspace.
type Where struct {
	Place timeline.Place `json:"place"`
	// Project is an id. In its place, Dir names a folder, whose project is made if need be.
	Project string `json:"project,omitempty"`
	Dir     string `json:"dir,omitempty"`
	// Worktree is the branch of one that exists. Otherwise a new one starts from Base, by default the checkout's branch.
	Worktree string `json:"worktree,omitempty"`
	Base     string `json:"base,omitempty"`
}

// Relocation gives a workspace to a conversation that has none, a temporary one, or one that is gone.
type Relocation struct {
	Conversation string `json:"conversation"`
	Where        Where  `json:"where"`
}

// Site is a conversation, or before its first message where it will be.
type Site struct {
	Conversation string `json:"conversation,omitempty"`
	Where        *Where `json:"where,omitempty"`
}

// Seating is an agent at a site. Without Choices, those of the conversation apply, or else the remembered ones.
type Seating struct {
	Site    Site              `json:"site"`
	Agent   string            `json:"agent"`
	Choices *timeline.Choices `json:"choices,omitempty"`
}

// Seat is what the next message would run with.
type Seat struct {
	// Folder is empty for none, and for a temporary one that is not made yet.
	Folder  string           `json:"folder"`
	Missing bool             `json:"missing"`
	Choices timeline.Choices `json:"choices"`
}

// Scratch is what deleting a conversation does to the scratch folder that it has or had. At most one is set, to its path.
type Scratch struct {
	Erased string `json:"erased,omitempty"`
	Kept   string `json:"kept,omitempty"`
}

// SignIn picks one of a coding agent's methods.
type SignIn struct {
	Seating Seating `json:"seating"`
	Method  string  `json:"method"`
}

// GoalChange is an action on a conversation's goal.
type GoalChange struct {
	Conversation string              `json:"conversation"`
	Action       timeline.GoalAction `json:"action"`
	Objective    string              `json:"objective,omitempty"`
}

// FileQuery looks for files of a workspace.
type FileQuery struct {
	Site  Site   `json:"site"`
	Query string `json:"query"`
}

// Folder is one that the user has made in the sidebar.
type Folder struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// WorktreeOf names one of a project's worktrees by its branch. Removing it needs the Stamp of the losses that were shown.
type WorktreeOf struct {
	Project string `json:"project"`
	Branch  string `json:"branch"`
	Stamp   string `json:"stamp,omitempty"`
}

// Merging is a worktree to merge. The Paths, if any, are committed there first, with the Message.
type Merging struct {
	Worktree WorktreeOf `json:"worktree"`
	Message  string     `json:"message,omitempty"`
	Paths    []string   `json:"paths,omitempty"`
}

// Scope is one turn of a conversation, or with no Turn all of it up to now.
type Scope struct {
	Conversation string `json:"conversation"`
	Turn         string `json:"turn,omitempty"`
}

// ChangeSet is what differs between two checkpoints of a folder.
type ChangeSet struct {
	Folder string          `json:"folder"`
	Before string          `json:"before"`
	After  string          `json:"after"`
	Files  []timeline.Diff `json:"files"`
	// Foreign are those of a turn's files that someone else may have changed while it ran.
	Foreign []string `json:"foreign,omitempty"`
	InGit   bool     `json:"inGit"`
}

// FileChange asks for the patch of one of those files.
type FileChange struct {
	Scope  Scope  `json:"scope"`
	Before string `json:"before"`
	After  string `json:"after"`
	Path   string `json:"path"`
}

// Restore returns files to the checkpoint Target. Its preview needs no more; doing it needs the preview's Now, and the Paths.
type Restore struct {
	Scope  Scope    `json:"scope"`
	Target string   `json:"target"`
	Now    string   `json:"now,omitempty"`
	Paths  []string `json:"paths,omitempty"`
}

// Commit records files in the user's own repository.
type Commit struct {
	Scope   Scope    `json:"scope"`
	Message string   `json:"message"`
	Paths   []string `json:"paths"`
}

// Opening shows a file of a workspace, or with no Path all of it, in the user's editor or terminal.
type Opening struct {
	Scope    Scope  `json:"scope"`
	Path     string `json:"path,omitempty"`
	Line     int    `json:"line,omitempty"`
	Terminal bool   `json:"terminal,omitempty"`
}

// ProfileChange sets the variables of a coding agent's profile. An empty value keeps the old one.
type ProfileChange struct {
	Agent  string            `json:"agent"`
	Name   string            `json:"name"`
	Env    map[string]string `json:"env,omitempty"`
	Remove bool              `json:"remove,omitempty"`
}

// KnownAgent is a coding agent that Parley can set up.
type KnownAgent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Package is what installing it fetches from npm.
	Package string `json:"package"`
	// Present is true when the user has the agent itself, and Agent once it is one of theirs in Parley.
	Present bool         `json:"present"`
	Agent   *agent.Agent `json:"agent,omitempty"`
}

// Loan is a conversation, with the token that only its own coding agent was given.
type Loan struct {
	Conversation string `json:"conversation"`
	Token        string `json:"token"`
}

// ToolCall is that agent's use of one of Parley's tools.
type ToolCall struct {
	Loan      Loan   `json:"loan"`
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"`
}

// LentTool is such a tool, with its JSON Schema.
type LentTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      string `json:"schema"`
}

// LentResult is what such a tool returned.
type LentResult struct {
	Text     string        `json:"text"`
	Pictures []LentPicture `json:"pictures,omitempty"`
}

// LentPicture is a screenshot, or another picture.
type LentPicture struct {
	MIME   string `json:"mime"`
	Base64 string `json:"base64"`
}

// LendCommand is the hidden command that serves those tools over MCP. It finds its token in LoanVariable.
const (
	LendCommand  = "lend"
	LoanVariable = "PARLEY_LOAN"
)
