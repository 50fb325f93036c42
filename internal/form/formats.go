package form

import (
	"net/mail"
	"net/url"
	"strings"
	"time"
)

var formats = map[string]struct {
	example string
	// read returns the text as the format spells it.
	read func(text string) (string, bool)
}{
	"email":     {"an email address, such as name@example.com", readEmail},
	"uri":       {"a whole address, such as https://example.com", readAddress},
	"date":      {"a date, such as 2030-12-31", readDate},
	"date-time": {"a date and time, such as 2030-12-31T09:30", readMoment},
}

func readEmail(text string) (string, bool) {
	parsed, err := mail.ParseAddress(text)
	return text, err == nil && parsed.Address == text
}

func readAddress(text string) (string, bool) {
	parsed, err := url.Parse(text)
	return text, err == nil && parsed.IsAbs() && !strings.Contains(text, " ")
}

func readDate(text string) (string, bool) {
	_, err := time.Parse(time.DateOnly, text)
	return text, err == nil
}

// readMoment gives the local zone to a time that has none, as from a browser's picker.
func readMoment(text string) (string, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if moment, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), time.Local); err == nil {
			return moment.Format(time.RFC3339Nano), true
		}
	}
	return text, false
}
