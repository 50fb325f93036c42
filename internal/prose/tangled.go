package prose

import "strings"

// Bounds within which parsing Markdown takes time in step with its length.
const (
	mostMarks   = 3000
	deepestNest = 200
)

// Tangled is true of text that no model means as Markdown, and that would take its parser minutes. It shows as it is.
func Tangled(prose string) bool {
	marks, inTable, inCode := 0, false, false
	for line := range strings.Lines(prose) {
		if inCode = inCode != strings.HasPrefix(line, "```"); inCode {
			continue
		}
		if len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789")) > deepestNest && strings.Count(line, ">")+strings.Count(line, " ") > deepestNest {
			return true
		}
		// The cost is that of one paragraph, item or row.
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "- ") || inTable && strings.HasPrefix(line, "|") {
			marks = 0
		}
		inTable = strings.HasPrefix(line, "|") && (inTable || strings.Trim(line, "|-: \r\n") == "")
		for i := range len(line) {
			if strings.IndexByte("[]*_`~<", line[i]) >= 0 {
				marks++
			}
		}
		if marks > mostMarks {
			return true
		}
	}
	return false
}
