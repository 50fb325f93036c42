//go:build !windows

package proxy

import (
	"cmp"
	"context"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"

	"parley/internal/provider"
)

// systemRule asks the desktop's own command, since the libraries for this need cgo.
func systemRule() rule {
	var settings httpproxy.Config
	switch {
	case runtime.GOOS == "darwin":
		settings = parseScutil(output("/usr/sbin/scutil", "--proxy"))
	case os.Getenv("XDG_CURRENT_DESKTOP") != "":
		settings = parseGSettings(output("gsettings", "list-recursively", "org.gnome.system.proxy"))
	}
	return settings.ProxyFunc()
}

func output(name string, arguments ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, name, arguments...)
	command.Env = provider.WithoutKeys(os.Environ())
	command.WaitDelay = time.Second
	printed, _ := command.Output()
	return string(printed)
}

// parseScutil reads lines of "Name : value", among which the exceptions are numbered.
func parseScutil(printed string) httpproxy.Config {
	values := map[string]string{}
	var exceptions []string
	for line := range strings.Lines(printed) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " : ")
		if name == "__SCOPED__" { // The rest is for single interfaces.
			break
		}
		if name != "" && strings.Trim(name, "0123456789") == "" {
			exceptions = append(exceptions, wholeNetwork(value))
		}
		values[name] = value
	}
	server := func(scheme, prefix string) string {
		if values[prefix+"Enable"] != "1" {
			return ""
		}
		return address(scheme, values[prefix+"Proxy"], values[prefix+"Port"])
	}
	socks := server("socks5", "SOCKS")
	return httpproxy.Config{
		HTTPProxy:  cmp.Or(server("http", "HTTP"), socks),
		HTTPSProxy: cmp.Or(server("http", "HTTPS"), socks),
		NoProxy:    strings.Join(exceptions, ","),
	}
}

// wholeNetwork writes macOS's 169.254/16 as 169.254.0.0/16.
func wholeNetwork(exception string) string {
	network, bits, found := strings.Cut(exception, "/")
	if missing := 3 - strings.Count(network, "."); found && missing > 0 && !strings.Contains(network, ":") {
		return network + strings.Repeat(".0", missing) + "/" + bits
	}
	return exception
}

// parseGSettings reads lines of "schema key value".
func parseGSettings(printed string) httpproxy.Config {
	values := map[string]string{}
	for line := range strings.Lines(printed) {
		schema, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		key, value, _ := strings.Cut(rest, " ")
		values[strings.TrimPrefix(schema+"."+key, "org.gnome.system.proxy.")] = strings.Trim(value, "'")
	}
	if values["mode"] != "manual" {
		return httpproxy.Config{}
	}
	server := func(scheme, prefix string) string {
		return address(scheme, values[prefix+".host"], values[prefix+".port"])
	}
	plain, socks := server("http", "http"), server("socks5", "socks")
	return httpproxy.Config{
		HTTPProxy:  cmp.Or(plain, socks),
		HTTPSProxy: cmp.Or(server("http", "https"), plain, socks),
		NoProxy:    strings.NewReplacer("@as", "", "[", "", "]", "", "'", "", " ", "").Replace(values["ignore-hosts"]),
	}
}

func address(scheme, host, port string) string {
	if host == "" || port == "" || port == "0" {
		return ""
	}
	return scheme + "://" + net.JoinHostPort(host, port)
}
