package main

import "strings"

// execEscapes quote an argument of a desktop entry's Exec key. Each backslash
// is doubled once for the quoting, and once more for the file's string syntax.
var execEscapes = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

// openedTypes are those for which a file manager offers Parley under "Open with". Source files count as text/plain.
var openedTypes = []string{
	"image/heic", "image/heif", "image/avif", "image/jpeg", "image/png", "image/webp", "image/gif", "image/tiff", "image/bmp",
	"application/pdf", "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint",
	"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	"application/vnd.openxmlformats-officedocument.presentationml.presentation",
	"application/zip", "application/vnd.rar", "application/json", "text/plain", "text/markdown", "text/csv",
}

func desktopEntry(program string) string {
	return `[Desktop Entry]
Type=Application
Name=Parley
GenericName=AI chat
GenericName[zh_TW]=AI 對話
Comment=Chat with any model
Comment[zh_TW]=和任何模型對話
Exec="` + execEscapes.Replace(program) + `" %F
MimeType=` + strings.Join(openedTypes, ";") + `;
Icon=parley
Terminal=false
Categories=Network;Chat;
Keywords=AI;LLM;assistant;
StartupWMClass=parley-desktop
`
}

func forwardingScript(program string) string {
	return "#!/bin/sh\nexec '" + strings.ReplaceAll(program, "'", `'\''`) + "' \"$@\"\n"
}

// The list of localizations is what lets the webview report a Chinese system's language.
const infoPlist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleName</key><string>Parley</string>
	<key>CFBundleIdentifier</key><string>app.parley.desktop</string>
	<key>CFBundleExecutable</key><string>parley-desktop</string>
	<key>CFBundleIconFile</key><string>parley</string>
	<key>CFBundleVersion</key><string>` + release + `</string>
	<key>CFBundleShortVersionString</key><string>` + release + `</string>
	<key>CFBundleDevelopmentRegion</key><string>en</string>
	<key>CFBundleLocalizations</key><array><string>en</string><string>zh-Hant</string></array>
	<key>CFBundleDocumentTypes</key><array><dict>
		<key>CFBundleTypeRole</key><string>Viewer</string>
		<key>LSHandlerRank</key><string>Alternate</string>
		<key>LSItemContentTypes</key><array><string>public.content</string><string>public.archive</string></array>
	</dict></array>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`

// shortcutScript takes its paths from the environment, so that none needs quoting.
const shortcutScript = `$ErrorActionPreference = 'Stop'; ` +
	`$path = Join-Path ([Environment]::GetFolderPath('Programs')) 'Parley.lnk'; ` +
	`$link = (New-Object -ComObject WScript.Shell).CreateShortcut($path); ` +
	`$link.TargetPath = $env:PARLEY_TARGET; $link.IconLocation = $env:PARLEY_ICON; $link.Save()`
