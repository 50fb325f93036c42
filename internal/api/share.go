package api

// Shares are read-only pages of conversations.
type Shares struct{ caller }
