package fault

// Faults of an export of ChatGPT or Claude.ai, and of one conversation of another program.
const (
	NotAnExport      Code = "not_an_export"
	ExportManifest   Code = "export_manifest"
	ExportDamaged    Code = "export_damaged"
	ExportUnreadable Code = "export_unreadable" // path
	ExportLocked     Code = "export_locked"
	ExportTooLarge   Code = "export_too_large"
	HistoryEncrypted Code = "history_encrypted"
	HistoryTooLong   Code = "history_too_long"
)
