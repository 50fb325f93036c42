// Package protocol holds the API's parameters, results and events. It is apart
// from the services so that a client links none of what stands behind them.
package protocol

import (
	"parley/internal/provider"
	"parley/internal/timeline"
)

// ID names one thing of the sort that its service holds.
type ID struct {
	ID string `json:"id"`
}

// Send is a user's message.
type Send struct {
	// Conversation is empty to start one.
	Conversation string `json:"conversation,omitempty"`
	// Agent is an id or a name. Another than the conversation's own takes it over.
	Agent string `json:"agent,omitempty"`
	// Model is PROVIDER/MODEL. Empty means the conversation's last model, or the agent's default.
	Model string         `json:"model,omitempty"`
	Depth timeline.Depth `json:"depth,omitempty"`
	Text  string         `json:"text"`
	// Attachments are the ids of files in a composer. Sending waits until they have been read.
	Attachments []string `json:"attachments,omitempty"`
	// Where gives the conversation its workspace. Choices replace those that it has, and are remembered.
	Where   *Where            `json:"where,omitempty"`
	Choices *timeline.Choices `json:"choices,omitempty"`
	// Search lets the model search the web. Absent, it is on for an agent that has that tool.
	Search *bool `json:"search,omitempty"`
	// Replaces is the id of the last turn, to edit it: the message becomes its next version.
	Replaces string `json:"replaces,omitempty"`
	// Without names those of that turn's attachments that the edit does not keep.
	Without []string `json:"without,omitempty"`
	// Task makes a new conversation a task.
	Task bool `json:"task,omitempty"`
	// At keeps the message in the queue until then.
	At timeline.Time `json:"at,omitempty"`
	// Delegates are agents, by id or name, who each get the message as a task. The conversation's own then only hears their answers.
	Delegates []string `json:"delegates,omitempty"`
	// Held is for a message that may wait for its files or its worktree, and is meanwhile stored as the start
	// of the draft. It is sent even if its client leaves, and is taken out of the draft in the same commit.
	Held bool `json:"held,omitempty"`
	// Composer is the ComposerIn that a new conversation's message came from, if any.
	Composer string `json:"composer,omitempty"`
	// ClearDraft empties the composer's draft in the same commit.
	ClearDraft bool `json:"clearDraft,omitempty"`
	// Receipt is a random name for the message. No second one is taken under it, and
	// a client that loses the answer asks Conversations.Settle what became of it.
	Receipt string `json:"receipt,omitempty"`
}

// Sent acknowledges a message that is on disk. Of one that is in the queue, the Turn has only its id and the status Queued.
type Sent struct {
	Conversation timeline.Conversation `json:"conversation"`
	Turn         timeline.Turn         `json:"turn"`
}

// Regenerate asks for another version of the last turn.
type Regenerate struct {
	Conversation string `json:"conversation"`
	Turn         string `json:"turn"`
	// Model is empty to use the turn's own.
	Model string         `json:"model,omitempty"`
	Depth timeline.Depth `json:"depth,omitempty"`
}

// Version names one version of a turn.
type Version struct {
	Conversation string `json:"conversation"`
	Position     int    `json:"position"`
	Version      int    `json:"version"`
}

// Read asks for the page next to a cursor, or with neither for the last page.
type Read struct {
	Conversation string           `json:"conversation"`
	Before       *timeline.Cursor `json:"before,omitempty"`
	After        *timeline.Cursor `json:"after,omitempty"`
	Limit        int              `json:"limit,omitempty"`
}

// Snapshot is a conversation and its last page, unsaved text included. The
// next event has Revision + 1.
type Snapshot struct {
	Conversation timeline.Conversation `json:"conversation"`
	Page         timeline.Page         `json:"page"`
	Revision     int                   `json:"revision"`
}

// List asks for a page of conversations: starred first, then by latest message.
type List struct {
	Archived bool `json:"archived,omitempty"`
	// Filter keeps the titles that contain it, whatever the case or width.
	Filter string `json:"filter,omitempty"`
	// Group keeps those of one sidebar folder or project, by its id, or with "" those of none. It does not go with Filter.
	Group *string `json:"group,omitempty"`
	// After is the Next of the page before.
	After string `json:"after,omitempty"`
	Limit int    `json:"limit,omitempty"`
}

// Listing is a page of conversations.
type Listing struct {
	Conversations []timeline.Conversation `json:"conversations"`
	// Below has what they have delegated, for a List with Group, which leaves that out of Conversations.
	Below []timeline.Conversation `json:"below,omitempty"`
	// Next is empty on the last page.
	Next string `json:"next"`
}

// Change sets those of a conversation's marks that are present.
type Change struct {
	ID       string  `json:"id"`
	Title    *string `json:"title,omitempty"`
	Starred  *bool   `json:"starred,omitempty"`
	Archived *bool   `json:"archived,omitempty"`
	// Folder is a sidebar folder's id, or empty for none.
	Folder *string `json:"folder,omitempty"`
	// Manual keeps queued messages until the user sends each.
	Manual       *bool            `json:"manual,omitempty"`
	AutoContinue *bool            `json:"autoContinue,omitempty"`
	Budget       *timeline.Budget `json:"budget,omitempty"`
	// Read clears the unread count.
	Read bool `json:"read,omitempty"`
}

// Draft is the unsent text of a conversation, or with no id that of a new one.
type Draft struct {
	Conversation string `json:"conversation"`
	Text         string `json:"text"`
}

// AddProvider connects a provider.
type AddProvider struct {
	Draft provider.Draft `json:"draft"`
	// Check refuses a provider whose key or address does not work now.
	Check bool `json:"check,omitempty"`
}

// UpdateProvider changes a provider. An empty key keeps the old one, unless the host changes.
type UpdateProvider struct {
	ID    string         `json:"id"`
	Draft provider.Draft `json:"draft"`
}

// Discover carries what a client found in its environment.
type Discover struct {
	Candidates []provider.Draft `json:"candidates,omitempty"`
}

// Freshen says whose model lists to read again: always those of keyless local servers.
type Freshen struct {
	// Services adds the others, each at most once a day. Reading their keys may bring up the keyring's prompt.
	Services bool `json:"services,omitempty"`
}

// Link is an address.
type Link struct {
	URL string `json:"url"`
}
