package program

import (
	"encoding/base64"
	"fmt"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// script takes the line as base64, past every rule of quoting, and joins both outputs in order.
const script = `[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); $global:LASTEXITCODE = 0; ` +
	`$line = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('%s')); ` +
	`& ([scriptblock]::Create($line)) *>&1 | Out-String -Stream | ForEach-Object { [Console]::Error.WriteLine($_) }; ` +
	`if ($LASTEXITCODE -eq 0 -and $Error.Where({ $_.FullyQualifiedErrorId -notlike 'NativeCommandError*' })) { exit 1 }; exit $LASTEXITCODE`

// ShellName is the newest PowerShell that is installed.
func ShellName() string {
	if path, err := Find("pwsh"); err == nil {
		return path
	}
	return "powershell"
}

func shellArgs(line string) []string {
	return []string{ShellName(), "-NoProfile", "-NonInteractive", "-Command", fmt.Sprintf(script, base64.StdEncoding.EncodeToString([]byte(line)))}
}

func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// ShowConsole lets a program from Command open a console, where that is needed.
func ShowConsole(command *exec.Cmd) { command.SysProcAttr.CreationFlags = windows.CREATE_NEW_CONSOLE }
