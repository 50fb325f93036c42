package main

import (
	"net/url"
	"strings"
	"time"

	"github.com/pkg/browser"

	"parley/internal/fault"
)

// openerGrace is how long the system's opener has to fail. Some stay for as long as the browser does.
const openerGrace = 2 * time.Second

// argumentEscapes cover what url.URL leaves in a query or a mail address, and what
// would let it pass for further arguments where a system pastes it into a command line.
var argumentEscapes = strings.NewReplacer(" ", "%20", `"`, "%22", `\`, "%5C", "`", "%60")

// checkLink returns a web or mail address in the form that is safe to hand to the system.
func checkLink(link string) (string, error) {
	parsed, err := url.Parse(link)
	if err == nil {
		isWeb := (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != ""
		if isWeb || parsed.Scheme == "mailto" {
			return argumentEscapes.Replace(parsed.String()), nil
		}
	}
	return "", fault.New(fault.BadLink, "Only http, https and mailto links open. Copy the address if you trust it.")
}

// openLink does without Wails' own opener, which silently drops addresses with brackets or a tilde.
func openLink(link string) error {
	checked, err := checkLink(link)
	if err != nil {
		return err
	}
	result := make(chan error, 1)
	go func() { result <- browser.OpenURL(checked) }()
	select {
	case err := <-result:
		return err
	case <-time.After(openerGrace):
		return nil
	}
}
