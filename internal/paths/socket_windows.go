package paths

import "os"

// The temporary folder is the user's own on Windows.
func shortPrivateDir() (string, error) { return os.TempDir(), nil }
