package command

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAssignedSecretsAreMaskedAndNeverAScope(t *testing.T) {
	for line, shown := range map[string]string{
		"API_TOKEN=abcdef123456789 ls":           "API_TOKEN=•••••• ls",
		`CI=1 DB_PASSWORD="p@ss&word" make`:      "CI=1 DB_PASSWORD=•••••• make",
		"cd a && GH=ghp_abcdefgh12345 gh pr":     "cd a && GH=•••••• gh pr",
		"DB_URL=postgres://me:hunter2@db/x psql": "DB_URL=postgres://me:••••••@db/x psql",
	} {
		assert.Equal(t, shown, Masker(line).Replace(line))
		assert.Equal(t, inJSON(shown), Masker(line).Replace(inJSON(line)))
		assert.Empty(t, Scopes(line))
		assert.Empty(t, Scopes(shown))
	}
	assert.Empty(t, Scopes("env API_TOKEN=abcdef123456789 ls"))
	assert.Len(t, Scopes("TOKENIZERS_PARALLELISM=false CC=clang make"), 1)
}

func TestMaskingHidesNothingThatRuns(t *testing.T) {
	for _, line := range []string{
		"TOKEN=$(reboot) ls", "TOKEN=`reboot` ls", "TOKEN=reboot; $TOKEN", "TOKEN=reboot printenv TOKEN | sh", "TOKEN='rm -rf x' run",
		"GIT_ASKPASS=program git pull", "KEY=./script run", "LD_PRELOAD=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.so ls", "AUTH=https://example.com/x run", "SKIP_AUTH=true run",
	} {
		assert.Equal(t, line, Masker(line).Replace(line))
	}
}
