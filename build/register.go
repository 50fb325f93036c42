package main

import "strings"

// Two batch files tell Windows about the programs beside them, for one user.
const (
	registerName   = "register.cmd"
	unregisterName = "unregister.cmd"
)

const openedExtensions = "heic heif avif jpg jpeg png webp gif tif tiff bmp pdf doc docx xls xlsx ppt pptx zip rar json txt md csv"

// registerScript adds a verb to the menus of files and folders, which unlike a file type is never a default.
// The path is expanded late, and reaches PowerShell as a variable, so that no character in it is taken for syntax.
func registerScript() string {
	return batch(`set "PARLEY_WINDOW=%~dp0parley-desktop.exe"
setlocal EnableDelayedExpansion
`, `powershell -NoProfile -NonInteractive -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut(`+shortcutPath+`); `+
		`$link.TargetPath = $env:PARLEY_WINDOW; $link.Save()" || exit /b 1
echo Parley is in the Start menu, and in the menus of files and folders.`,
		`reg add "%key%" /ve /d "Open with Parley" /f >nul
reg add "%key%" /v NeverDefault /t REG_SZ /f >nul
reg add "%key%" /v Icon /d "!PARLEY_WINDOW!" /f >nul
reg add "%key%\command" /ve /d "\"!PARLEY_WINDOW!\" \"%%1\"" /f >nul`)
}

func unregisterScript() string {
	return batch("", `powershell -NoProfile -NonInteractive -Command "Remove-Item -LiteralPath (`+shortcutPath+`) -ErrorAction Ignore"`,
		`reg delete "%key%" /f >nul 2>nul`)
}

const shortcutPath = `[Environment]::GetFolderPath('Programs') + '\Parley.lnk'`

// batch returns a script that does first, then each for the key of every kind that Parley opens, then last.
func batch(first, last, each string) string {
	return strings.ReplaceAll(`@echo off
setlocal
`+first+`for %%e in (`+openedExtensions+`) do call :each SystemFileAssociations\.%%e
call :each Directory
`+last+`
exit /b 0

:each
set "key=HKCU\Software\Classes\%1\shell\Parley"
`+each+`
exit /b 0
`, "\n", "\r\n")
}
