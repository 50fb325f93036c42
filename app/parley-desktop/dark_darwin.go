package main

import (
	"os/exec"
	"strings"
)

func systemIsDark() bool {
	style, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleInterfaceStyle").Output()
	return strings.TrimSpace(string(style)) == "Dark"
}
