package fault

// Faults of backups and exports.
const (
	NotABackup    Code = "not_a_backup"
	BackupDamaged Code = "backup_damaged"
	BackupNewer   Code = "backup_newer"
	NotSaved      Code = "not_saved" // detail
	NoRoom        Code = "no_room"
	BadExport     Code = "bad_export" // detail
	ExportNewer   Code = "export_newer"
)

// OfChild refuses a program that Parley started.
func OfChild() *Error {
	return New(NotAPerson, "A program that Parley started may not do this. Use the window, or your own terminal.")
}
