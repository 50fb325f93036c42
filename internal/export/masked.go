package export

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"parley/internal/secret"
)

// anchor takes in a mask that follows, since a bare address is linked only up to there.
var anchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)<a href="([^"]*)"[^>]*>(.*?)</a>([!-;=-~]*` + secret.Mask + `)?`)
})

// withoutMaskedLinks leaves only the words of a link whose address is masked, since that leads somewhere else.
func withoutMaskedLinks(rendered string) string {
	return anchor().ReplaceAllStringFunc(rendered, func(link string) string {
		parts := anchor().FindStringSubmatch(link)
		if parts[3] == "" && !strings.Contains(parts[1], url.PathEscape(secret.Mask)) {
			return link
		}
		return parts[2] + parts[3]
	})
}
