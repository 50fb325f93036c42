package builtin

import (
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"parley/internal/provider"
	"parley/internal/tool"
)

// CheckSettings says what is wrong with the settings. A service that is not set up is no fault.
func CheckSettings(settings tool.Settings) error {
	for _, entry := range settings.AllowedHosts {
		if _, _, ok := splitHost(entry); !ok {
			return invalid(fmt.Errorf("write the allowed host %q as HOST or HOST:PORT, such as localhost:3000", entry))
		}
	}
	if settings.Search.Service != tool.NoSearch {
		if err := checkSearch(settings.Search); err != nil {
			return invalid(err)
		}
	}
	if settings.Mail.Host != "" {
		return invalid(checkMail(settings.Mail))
	}
	return nil
}

func checkSearch(search tool.Search) error {
	if search.Service == tool.NoSearch {
		return errors.New("no search service is set up; choose one in Settings → Tools")
	}
	service, known := searchServices[search.Service]
	if !known {
		return fmt.Errorf("%q is no search service; choose brave, tavily or searxng", search.Service)
	}
	address, err := searchAddress(search)
	switch {
	case err != nil || !isWeb(address):
		return fmt.Errorf("give %s an address that starts with http:// or https://", service.name)
	case address.User != nil:
		return errors.New("remove the user name and password from the search address, since settings are not kept secret")
	case service.needsKey && address.Scheme == "http" && !provider.IsLoopback(address.Hostname()):
		return fmt.Errorf("give %s an https address, since http would expose its key", service.name)
	}
	return nil
}

func checkMail(account tool.Mail) error {
	if account.Host == "" {
		return errors.New("no mail account is set up; add one in Settings → Tools")
	}
	host, port, ok := splitHost(account.Host)
	switch {
	case !ok || port != "":
		return errors.New("give the mail server's name alone, such as smtp.example.com; the port has its own field")
	case account.Port < 0 || account.Port > 65535:
		return errors.New("the mail server's port must be between 1 and 65535")
	case account.Security == tool.Plain && !provider.IsLoopback(host):
		return errors.New("mail without encryption is only for a server on this machine; choose STARTTLS or TLS")
	}
	if _, known := usualPorts[account.Security]; !known {
		return fmt.Errorf("%q is no kind of mail security; choose starttls, tls or plain", account.Security)
	}
	if _, err := sender(account); err != nil {
		return errors.New("give the sender as name@example.com or Name <name@example.com>")
	}
	return nil
}

func sender(account tool.Mail) (*netmail.Address, error) {
	if strings.TrimSpace(account.From) == "" {
		return parseMailbox(account.User)
	}
	return parseMailbox(account.From)
}

func isWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}

// splitHost reads HOST or HOST:PORT. The host comes back in canonical form.
func splitHost(entry string) (host, port string, ok bool) {
	entry = strings.TrimSpace(entry)
	host, port, err := net.SplitHostPort(entry)
	if err != nil {
		host = strings.TrimSuffix(strings.TrimPrefix(entry, "["), "]")
	} else if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", "", false
	}
	host = canonicalHost(host)
	_, err = netip.ParseAddr(host)
	return host, port, err == nil || host != "" && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_") == ""
}

func canonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.String()
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
