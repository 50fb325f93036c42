package timeline

// Place is the sort of a workspace.
type Place string

// The places.
const (
	Local     Place = "local"
	Worktree  Place = "worktree"
	Temporary Place = "temporary"
)

// Workspace is where a conversation may touch files. It is zero for a plain chat.
type Workspace struct {
	Place Place `json:"place,omitempty"`
	// Project is the id of its project, and empty for a temporary one.
	Project string `json:"project,omitempty"`
	// Path is absolute, with links resolved.
	Path   string `json:"path,omitempty"`
	Branch string `json:"branch,omitempty"`
}

// Choices are what the user picked above the composer.
type Choices struct {
	// Profile names one of a coding agent's, or is empty for its own sign-in.
	Profile string `json:"profile,omitempty"`
	// Settings are values of a coding agent's settings, by their ids. One that is absent keeps its default.
	Settings map[string]string `json:"settings,omitempty"`
	// Tools are built-in tools and Servers MCP servers, in place of the agent's own when OwnTools is set.
	OwnTools bool     `json:"ownTools,omitempty"`
	Tools    []string `json:"tools,omitempty"`
	Servers  []string `json:"servers,omitempty"`
}

// Fill is how much of a model's context is in use, in tokens.
type Fill struct {
	Used int `json:"used"`
	Size int `json:"size"`
}

// CallKind is what a call does, in ACP's words.
type CallKind string

// The kinds of call that are treated apart.
const (
	Reads    CallKind = "read"
	Edits    CallKind = "edit"
	Searches CallKind = "search"
	Executes CallKind = "execute"
	Fetches  CallKind = "fetch"
	Other    CallKind = "other"
	// These two are Parley's own, for the browser and the desktop.
	Browses  CallKind = "browse"
	Controls CallKind = "control"
)

// Effect is what a call does in a workspace, as far as that is known.
type Effect struct {
	Kind CallKind `json:"kind"`
	// Summary is its arguments in a line, and Reason why the agent asks.
	Summary string `json:"summary,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Command is the line that a shell gets, in Folder, with Env added. Secrets in Env, and those that it assigns, are masked.
	Command string            `json:"command,omitempty"`
	Folder  string            `json:"folder,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	Diffs   []Diff            `json:"diffs,omitempty"`
	// Doubtful is set for a call that asks again, since a restart cut it short and it may have been done.
	Doubtful bool `json:"doubtful,omitempty"`
	// Address is a page's. Application and Window are the target on the desktop, Action what is done to it, and Picture how it looked.
	Address     string `json:"address,omitempty"`
	Application string `json:"application,omitempty"`
	Window      string `json:"window,omitempty"`
	Action      string `json:"action,omitempty"`
	Picture     *File  `json:"picture,omitempty"`
	// Target is what the tool checks again when it acts.
	Target string `json:"target,omitempty"`
	// Scope is what Always covers, in place of every call of the tool. No rule allows such a call.
	Scope string `json:"scope,omitempty"`
	// Harmless is set by one of Parley's own tools, for a call that needs no yes.
	Harmless bool `json:"harmless,omitempty"`
	// Guarded is set for a call that asks whatever has been allowed, as a write under .git does.
	Guarded bool `json:"guarded,omitempty"`
	// Lasting is set when the agent cannot be allowed just once, and will not ask again for such a call.
	Lasting bool `json:"lasting,omitempty"`
	// Exit is a process's status, and Events counts its reports.
	Exit   *int `json:"exit,omitempty"`
	Events int  `json:"events,omitempty"`
}

// Diff is the change to one file.
type Diff struct {
	// Path is relative to the workspace, with slashes, and absolute for a file outside it.
	Path string `json:"path"`
	// Patch is unified hunks, from the first "@@" line. It is empty for a Binary file, and in a list of changes.
	Patch   string `json:"patch,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Created bool   `json:"created,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
	Binary  bool   `json:"binary,omitempty"`
}

// StepState is how far a step of a plan has come.
type StepState string

// The states of a step.
const (
	StepPending StepState = "pending"
	StepActive  StepState = "in_progress"
	StepDone    StepState = "completed"
)

// Step is one of a plan's.
type Step struct {
	Text  string    `json:"text"`
	State StepState `json:"state"`
}

// Phase is the state of a goal.
type Phase string

// The phases.
const (
	GoalActive   Phase = "active"
	GoalPaused   Phase = "paused"
	GoalBlocked  Phase = "blocked"
	GoalLimited  Phase = "limited"
	GoalComplete Phase = "complete"
	GoalCleared  Phase = "cleared"
)

// GoalAction is something that the user can do to a goal.
type GoalAction string

// The actions.
const (
	SetGoal    GoalAction = "set"
	PauseGoal  GoalAction = "pause"
	ResumeGoal GoalAction = "resume"
	ClearGoal  GoalAction = "clear"
)

// Goal is what an agent works towards by itself. A figure that it does not report is 0.
type Goal struct {
	Phase     Phase  `json:"phase"`
	Objective string `json:"objective"`
	Seconds   int    `json:"seconds,omitempty"`
	Tokens    int    `json:"tokens,omitempty"`
	Budget    int    `json:"budget,omitempty"`
	Turns     int    `json:"turns,omitempty"`
	// Actions are those that the agent declares.
	Actions []GoalAction `json:"actions,omitempty"`
}

// Follow makes a goal that has just been reported the conversation's own. Nil changes nothing.
func (c *Conversation) Follow(goal *Goal) {
	if goal == nil {
		return
	}
	if c.Goal = goal; goal.Phase == GoalCleared {
		c.Goal = nil
	}
}

// Restoring is one return of files to a checkpoint. Restoring them to Before undoes it.
type Restoring struct {
	// Turn is the id of a turn that ran in the same folder, if that is not the conversation's present one.
	Turn   string `json:"turn,omitempty"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Names are the first of its Count files.
	Names []string `json:"names"`
	Count int      `json:"count"`
	// Earlier is set on the copy that a turn has from the version that it replaced.
	Earlier bool `json:"earlier,omitempty"`
}

// Aside is a stretch of a turn, between two checkpoints, in which someone else may have changed files. By default it is a wait at a card.
type Aside struct {
	Before string `json:"before"`
	After  string `json:"after,omitempty"`
	// Own are the files that the turn's other calls wrote during a wait.
	Own []string `json:"own,omitempty"`
	// Turn is another conversation's, which ran meanwhile in the folder at Path.
	Turn string `json:"turn,omitempty"`
	Path string `json:"path,omitempty"`
	// Unseen is set when After was taken some time after the turn had ended.
	Unseen bool `json:"unseen,omitempty"`
}
