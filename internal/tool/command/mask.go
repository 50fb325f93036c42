package command

import "parley/internal/secret"

const masked = secret.Mask

// Mask returns a copy of an environment that is safe to show and to store.
func Mask(env map[string]string) map[string]string {
	shown := make(map[string]string, len(env))
	for name, value := range env {
		shown[name] = secret.Variable(name, value)
	}
	return shown
}
