package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"
)

// requirement is something that a task needs from a Linux distribution.
type requirement struct {
	// probe is a shell command that succeeds when the requirement is met.
	probe string
	// The packages that meet it, by package manager.
	apt, dnf, pacman, zypper string
}

var windowLibraries = []requirement{
	{"command -v cc", "build-essential", "gcc", "gcc", "gcc"},
	{"command -v git", "git", "git", "git", "git"},
	{"command -v pkg-config", "pkg-config", "pkgconf-pkg-config", "pkgconf", "pkgconf-pkg-config"},
	{"pkg-config --exists gtk+-3.0", "libgtk-3-dev", "gtk3-devel", "gtk3", "gtk3-devel"},
	{"pkg-config --exists webkit2gtk-4.1", "libwebkit2gtk-4.1-dev", "webkit2gtk4.1-devel", "webkit2gtk-4.1", "webkit2gtk3-devel"},
}

// virtualDesktop is what the real-window tests and the benchmarks run on.
var virtualDesktop = []requirement{
	{"command -v Xvfb", "xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", "xorg-x11-server-Xvfb"},
	{"command -v openbox", "openbox", "openbox", "openbox", "openbox"},
	{"command -v xdotool", "xdotool", "xdotool", "xdotool", "xdotool"},
	{"command -v wmctrl", "wmctrl", "wmctrl", "wmctrl", "wmctrl"},
	{"command -v xclip", "xclip", "xclip", "xclip", "xclip"},
	{"command -v dbus-daemon", "dbus", "dbus-daemon", "dbus", "dbus-1-daemon"},
	{"test -e /usr/share/dbus-1/services/org.a11y.Bus.service", "at-spi2-core", "at-spi2-core", "at-spi2-core", "at-spi2-core"},
	{"command -v dunst", "dunst", "dunst", "dunst", "dunst"},
	{"fc-list :lang=zh-tw | grep -q .", "fontconfig fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk", "google-noto-sans-cjk-fonts"},
}

// testTerminal is what the terminal interface is tested and measured in.
var testTerminal = []requirement{
	{"command -v tmux", "tmux", "tmux", "tmux", "tmux"},
}

var testBrowser = []requirement{
	{"command -v chromium || command -v chromium-browser", "chromium", "chromium", "chromium", "chromium"},
}

type packageManager struct {
	program  string
	install  string
	packages func(requirement) string
}

var packageManagers = []packageManager{
	{"apt-get", "apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends", func(r requirement) string { return r.apt }},
	{"dnf", "dnf install -y", func(r requirement) string { return r.dnf }},
	{"pacman", "pacman -S --needed --noconfirm", func(r requirement) string { return r.pacman }},
	{"zypper", "zypper --non-interactive install", func(r requirement) string { return r.zypper }},
}

func (m packageManager) script(missing []requirement) string {
	words := []string{m.install}
	for _, r := range missing {
		words = append(words, m.packages(r))
	}
	return strings.Join(words, " ")
}

// require installs what is missing where it may, and otherwise returns the command that does.
func require(ctx context.Context, groups ...[]requirement) error {
	if runtime.GOOS == "darwin" && exec.CommandContext(ctx, "xcode-select", "-p").Run() != nil {
		return errors.New("the command line developer tools are missing. Run this, then try again:\n\n    xcode-select --install")
	}
	if runtime.GOOS != "linux" {
		return nil
	}
	missing := slices.DeleteFunc(slices.Concat(groups...), func(r requirement) bool {
		return exec.CommandContext(ctx, "sh", "-c", r.probe).Run() == nil
	})
	if len(missing) == 0 {
		return nil
	}
	known := slices.IndexFunc(packageManagers, func(m packageManager) bool { return onPath(m.program) })
	if known < 0 {
		debian := packageManager{packages: packageManagers[0].packages}
		return fmt.Errorf("install your system's equivalents of these Debian packages, then try again:%s", debian.script(missing))
	}
	script := packageManagers[known].script(missing)
	if install := asRoot(ctx, script); install != nil {
		announce("Installing system packages: %s", script)
		if install.Run() == nil {
			return nil
		}
	}
	return fmt.Errorf("system packages are missing. Run this, then try again:\n\n    sudo sh -c '%s'", script)
}

// asRoot returns nil where there is no way to become root. With no terminal, sudo must not ask for a password.
func asRoot(ctx context.Context, script string) *exec.Cmd {
	switch {
	case os.Geteuid() == 0:
		return command(ctx, "sh", "-c", script)
	case !onPath("sudo"):
		return nil
	case term.IsTerminal(int(os.Stdin.Fd())):
		return command(ctx, "sudo", "sh", "-c", script)
	default:
		return command(ctx, "sudo", "-n", "sh", "-c", script)
	}
}
