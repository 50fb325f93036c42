// Package diagnosis writes a report that is safe to give to a stranger.
//
// Nothing is scrubbed: a report is built only from numbers and from words in
// Parley's source, so no name, path, address, key or message can get in.
// It needs neither the runtime nor the database.
package diagnosis

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"parley/internal/paths"
	"parley/internal/version"
)

const logLines = 200

// Section is a part of a report. Its lines must keep the package's promise.
type Section struct {
	Title string
	Lines []string
}

// Outcome says how a check went.
func Outcome(err error) string {
	if err != nil {
		return "FAILED, " + Cause(err)
	}
	return "ok"
}

// Report returns the sections, with what the system and the folders tell around them.
func Report(folders paths.Paths, found ...Section) string {
	log := strings.FieldsFunc(tail(folders.Trail()), func(r rune) bool { return r == '\n' })
	log = log[max(len(log)-logLines, 0):]
	var report strings.Builder
	report.WriteString("Parley diagnostic report\nIt holds no message, name, path, address or key.\n")
	for _, section := range slices.Concat([]Section{{"System", system()}}, found, []Section{
		{"Sizes", sizes(folders)}, {"Recent faults", faults(log)}, {"Last crash", lastCrash(tail(folders.Crashes()))}, {"Log", log},
	}) {
		if len(section.Lines) == 0 {
			section.Lines = []string{"none"}
		}
		fmt.Fprintf(&report, "\n%s\n  %s\n", section.Title, strings.Join(section.Lines, "\n  "))
	}
	return report.String()
}

func system() []string {
	lines := []string{
		"version: " + version.Version,
		"written: " + time.Now().UTC().Format(time.RFC3339),
		fmt.Sprintf("system: %s/%s, %s, cores: %d", runtime.GOOS, runtime.GOARCH, runtime.Version(), runtime.NumCPU()),
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "https_proxy", "PARLEY_KEYRING"} {
		if os.Getenv(name) != "" {
			lines = append(lines, name+" is set")
		}
	}
	return lines
}

// faults counts the codes in a log, in the order in which they first come.
func faults(log []string) (codes []string) {
	counts := map[string]int{}
	for _, match := range regexp.MustCompile(` (?:code|error)="?(?:\*[\w.]+: )*([a-z_]+)`).FindAllStringSubmatch(strings.Join(log, "\n"), -1) {
		if counts[match[1]]++; counts[match[1]] == 1 {
			codes = append(codes, match[1])
		}
	}
	for i, code := range codes {
		codes[i] = fmt.Sprint(code, ": ", counts[code])
	}
	return codes
}
