package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const oldestMacOS = "12.0"

// macImage writes Parley.app, for both kinds of processor, and a disk image of it. Its signature
// names no developer, which is enough to run but not to pass Gatekeeper.
func (p packer) macImage(ctx context.Context, output string) error {
	apple, intel := platform{"darwin", "arm64"}, platform{"darwin", "amd64"}
	for _, name := range bothPrograms {
		if err := errors.Join(p.build(ctx, apple, name), p.build(ctx, intel, name)); err != nil {
			return err
		}
		if err := run(command(ctx, "lipo", "-create", "-output", filepath.Join(p.scratch, name),
			filepath.Join(p.folder(apple), name), filepath.Join(p.folder(intel), name))); err != nil {
			return err
		}
	}
	programs, err := programFiles(p.scratch, apple, bothPrograms...)
	if err != nil {
		return err
	}
	legal, err := legalFiles(ctx, apple, bothPrograms...)
	if err != nil {
		return err
	}
	volume := filepath.Join(p.scratch, "volume")
	app, kept := filepath.Join(volume, "Parley.app"), filepath.Join(binDir, "Parley.app")
	if err := errors.Join(writeAll(under(volume, macBundle(programs, legal))),
		os.Symlink("/Applications", filepath.Join(volume, "Applications")), os.RemoveAll(kept)); err != nil {
		return err
	}
	return run(
		command(ctx, "codesign", "--force", "--deep", "--sign", "-", app),
		command(ctx, "hdiutil", "create", "-volname", "Parley", "-srcfolder", volume, "-format", "UDZO", "-ov", output),
		command(ctx, "ditto", app, kept),
	)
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
		<key>LSItemContentTypes</key><array><string>public.content</string><string>public.archive</string><string>public.folder</string></array>
	</dict></array>
	<key>LSMinimumSystemVersion</key><string>` + oldestMacOS + `</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`
