package paths

import "path/filepath"

// Crashes is where Go writes the stack traces of a runtime that crashes.
func (p Paths) Crashes() string { return filepath.Join(p.State, "crash.log") }

// Trail is the log without any text from outside Parley's source.
func (p Paths) Trail() string { return filepath.Join(p.State, "trail.log") }

// Report is where the doctor writes its diagnostic report.
func (p Paths) Report() string { return filepath.Join(p.State, "diagnostic-report.txt") }
