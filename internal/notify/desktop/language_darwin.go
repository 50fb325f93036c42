package desktop

import (
	"os/exec"
	"strings"
)

// PreferredLanguages returns BCP 47 tags, the most wanted first.
func PreferredLanguages() []string {
	list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
	return strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune("(\", \n)", r) })
}
