package desktop

import "golang.org/x/sys/windows"

// PreferredLanguages returns BCP 47 tags, the most wanted first.
func PreferredLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	return tags
}
