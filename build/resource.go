package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"parley/build/icon"
)

// object is JSON for a tool's settings.
type object = map[string]any

func writeJSON(path string, settings object) error {
	content, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	return file{path, content, 0o644}.write()
}

// writeResource puts a Windows program's icon, manifest and version beside its source, where the linker finds them.
func writeResource(ctx context.Context, name, arch, version string) (path string, err error) {
	dir, err := os.MkdirTemp("", "parley-resource-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := (file{filepath.Join(dir, "icon.png"), icon.PNG, 0o644}).write(); err != nil {
		return "", err
	}
	const english = "0409"
	settings := filepath.Join(dir, "winres.json")
	if err := writeJSON(settings, object{
		// Wails gives its window the icon that has this number.
		"RT_GROUP_ICON": object{"#3": object{"0000": "icon.png"}},
		"RT_MANIFEST": object{"#1": object{english: object{
			"minimum-os": "win10", "execution-level": "as invoker", "dpi-awareness": "per monitor v2",
			"long-path-aware": true, "use-common-controls-v6": true,
		}}},
		"RT_VERSION": object{"#1": object{"0000": object{
			"fixed": object{"file_version": release, "product_version": release},
			"info": object{english: object{
				"ProductName": "Parley", "FileDescription": "Parley", "OriginalFilename": name + ".exe",
				"FileVersion": release, "ProductVersion": version, "LegalCopyright": "© " + authors,
			}},
		}}},
	}); err != nil {
		return "", err
	}
	prefix := filepath.Join("app", name, "rsrc")
	return fmt.Sprintf("%s_windows_%s.syso", prefix, arch), winres.run(ctx, "make", "--in", settings, "--out", prefix, "--arch", arch)
}
