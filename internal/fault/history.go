package fault

// Why a conversation of another program was not imported.
const (
	ImportRunning     Code = "import_running"
	ScanGone          Code = "scan_gone"
	HistoryGone       Code = "history_gone"
	HistoryEmpty      Code = "history_empty"
	HistoryUnreadable Code = "history_unreadable" // detail
	ImportedBefore    Code = "imported_before"
	ImportDeleted     Code = "import_deleted"
	ImportWentOn      Code = "import_went_on"
	ImportRanHere     Code = "import_ran_here"
)
