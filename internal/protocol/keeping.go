package protocol

import (
	"parley/internal/fault"
	"parley/internal/timeline"
)

// MostIdleDays is the longest wait of auto-archive.
const MostIdleDays = 14

// AutoArchive is after how many idle days the conversations of a sidebar folder or a project are archived.
type AutoArchive struct {
	ID string `json:"id"`
	// Days is 0 for never.
	Days int `json:"days"`
}

// BackupKind says why Parley keeps a backup.
type BackupKind string

// The kinds.
const (
	DailyBackup BackupKind = "daily"
	// ReplacedData is what a restore set aside. It stays until the user deletes it.
	ReplacedData BackupKind = "replaced"
)

// Backup is one in the data folder.
type Backup struct {
	Name string        `json:"name"`
	Kind BackupKind    `json:"kind"`
	At   timeline.Time `json:"at"`
	// Size is that of its database.
	Size int `json:"size"`
	// Foreign is set for a daily one of another database, which stays until the user deletes it.
	Foreign bool `json:"foreign,omitempty"`
}

// Backups are those, newest first.
type Backups struct {
	Kept []Backup `json:"kept"`
	// Problem is why today's daily one could not be made.
	Problem *fault.Error `json:"problem,omitempty"`
}

// Missing are the files that conversations name and the disk lacks.
type Missing struct {
	Count int `json:"count"`
	// Names are those of the first few.
	Names []string `json:"names"`
}

// ExportFormat is a form of a conversation as a file, and that file's extension.
type ExportFormat string

// The formats.
const (
	ExportMarkdown ExportFormat = "md"
	ExportHTML     ExportFormat = "html"
	ExportJSON     ExportFormat = "json"
)
