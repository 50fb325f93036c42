//go:build !darwin && !windows

package desktop

import (
	"cmp"
	"os"
	"strings"
)

// PreferredLanguages returns BCP 47 tags in gettext's order. Left alone, WebKitGTK
// reads only the character locale, and only one that has been generated.
func PreferredLanguages() (tags []string) {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	for name := range strings.SplitSeq(os.Getenv("LANGUAGE")+":"+locale, ":") {
		name, _, _ = strings.Cut(name, "@")
		name, _, _ = strings.Cut(name, ".")
		if name != "" && name != "C" && name != "POSIX" {
			tags = append(tags, strings.ReplaceAll(name, "_", "-"))
		}
	}
	return tags
}
