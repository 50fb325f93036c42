package provider

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"parley/internal/fault"
)

const maxAddress = 2048

// CleanURL returns an address in the form in which it is stored. It refuses
// one that could hold a secret, since addresses are stored and shown.
func CleanURL(address string) (string, error) {
	parsed, err := parseAddress(address)
	if err != nil {
		return "", err
	}
	return parsed.String(), nil
}

// RequestURL returns where a chat request goes. For Gemini, MODEL stands for the model's id.
func RequestURL(kind Kind, address string) (string, error) {
	return APIURL(kind, address, ChatPath(kind, "MODEL"))
}

// ChatPath returns the path of a chat request below the API's root.
func ChatPath(kind Kind, model string) string {
	switch kind {
	case Anthropic:
		return "messages"
	case OpenAI:
		return "responses"
	case Gemini:
		return "models/" + url.PathEscape(strings.TrimPrefix(model, "models/")) + ":streamGenerateContent?alt=sse"
	default:
		return "chat/completions"
	}
}

// APIURL resolves a reference such as "models?limit=9" or "../props" against
// the API's root. People give that root as a bare host, with its version, or
// as a whole request address, and each means the same.
func APIURL(kind Kind, address, reference string) (string, error) {
	root, err := parseAddress(address)
	if err != nil {
		return "", err
	}
	directory, err := url.Parse(root.Scheme + "://" + root.Host + rootPath(kind, root) + "/")
	if err != nil {
		return "", badAddress(root.String(), "it is not a web address")
	}
	resolved, err := directory.Parse(reference)
	if err != nil {
		return "", badAddress(root.String(), "the request's path is not valid")
	}
	if root.RawQuery != "" && !isAzure(root) {
		resolved.RawQuery = strings.TrimPrefix(resolved.RawQuery+"&"+root.RawQuery, "&")
	}
	return resolved.String(), nil
}

func rootPath(kind Kind, address *url.URL) string {
	path := address.EscapedPath()
	if isAzure(address) && (kind == OpenAI || kind == Compatible) {
		return "/openai/v1"
	}
	if before, after, found := strings.Cut(path, "/models/"); found && kind == Gemini && strings.Contains(after, ":") {
		return before
	}
	for _, operation := range []string{"/chat/completions", "/responses", "/messages"} {
		if root, found := strings.CutSuffix(path, operation); found {
			return root
		}
	}
	if root, found := strings.CutSuffix(path, "/models"); found && endsInVersion(root) {
		return root
	}
	// The rest follows what each maker's SDK does with a base address.
	switch {
	case endsInVersion(path):
		return path
	case kind == Gemini:
		return path + "/v1beta"
	case kind == Anthropic, path == "":
		return path + "/v1"
	default:
		return path
	}
}

func endsInVersion(path string) bool {
	last := path[strings.LastIndex(path, "/")+1:]
	return len(last) > 1 && last[0] == 'v' && last[1] >= '0' && last[1] <= '9'
}

func isAzure(address *url.URL) bool {
	host := address.Hostname()
	onAzure := strings.HasSuffix(host, ".openai.azure.com") ||
		strings.HasSuffix(host, ".cognitiveservices.azure.com") ||
		strings.HasSuffix(host, ".services.ai.azure.com")
	return onAzure && (address.Path == "" || strings.HasPrefix(address.Path, "/openai"))
}

func parseAddress(address string) (*url.URL, error) {
	address = strings.TrimSpace(address)
	if len(address) > maxAddress {
		return nil, badAddress("", "it is longer than 2,048 characters")
	}
	hasScheme := strings.Contains(address, "://")
	if !hasScheme {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || strings.ContainsAny(parsed.Host, "%<>\"") || strings.HasSuffix(parsed.Host, ":") {
		return nil, badAddress("", "it is not a web address")
	}
	// One bare word is more likely a key in the wrong field than a host.
	if !hasScheme && !strings.ContainsAny(parsed.Host, ".:") && !IsLoopback(parsed.Host) {
		return nil, badAddress("", "it is not a web address")
	}
	if !hasScheme && isLocalHost(parsed.Hostname()) {
		parsed.Scheme = "http"
	}
	path := strings.TrimRight(parsed.EscapedPath(), "/")
	clean, err := url.Parse(parsed.Scheme + "://" + strings.ToLower(parsed.Host) + path)
	if err != nil {
		return nil, badAddress("", "it is not a web address")
	}
	if clean.Scheme != "http" && clean.Scheme != "https" {
		return nil, badAddress(clean.String(), "it must start with http:// or https://")
	}
	if _, err := strconv.ParseUint(cmp.Or(clean.Port(), "0"), 10, 16); err != nil {
		return nil, badAddress(clean.String(), "its port is out of range")
	}
	query := parsed.Query()
	query.Del("alt")
	if version := query.Get("api-version"); version != "" {
		clean.RawQuery = "api-version=" + url.QueryEscape(version)
		query.Del("api-version")
	}
	if parsed.User != nil || len(query) > 0 {
		return nil, badAddress(clean.String(), "it holds a password or parameters, and a key must be given separately")
	}
	return clean, nil
}

func badAddress(shown, reason string) error {
	return fault.New(fault.BadURL, "The address cannot be used: %s. Enter one like https://api.example.com/v1.", reason).
		With("url", shown)
}

// Origin returns an address's scheme, host and port, or "" if it is not valid.
func Origin(address string) string {
	parsed, err := parseAddress(address)
	if err != nil {
		return ""
	}
	port := "443"
	if parsed.Scheme == "http" {
		port = "80"
	}
	return parsed.Scheme + "://" + net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), port))
}

// IsLocal reports whether an address is on this machine or its private network.
func IsLocal(address string) bool {
	parsed, err := parseAddress(address)
	return err == nil && isLocalHost(parsed.Hostname())
}

// IsLoopback reports whether a host name means this machine.
func IsLoopback(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.IsUnspecified()
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

func isLocalHost(host string) bool {
	if IsLoopback(host) {
		return true
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsPrivate() || ip.IsLinkLocalUnicast()
	}
	host = strings.ToLower(host)
	for _, suffix := range []string{".local", ".lan", ".internal", ".home.arpa"} {
		if strings.HasSuffix(host, suffix) {
			return true
		}
	}
	return !strings.Contains(host, ".")
}
