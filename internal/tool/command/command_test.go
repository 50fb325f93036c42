//go:build !windows

package command

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScopesGoFromNarrowToWide(t *testing.T) {
	for line, want := range map[string][]string{
		" go  'test' ./...\n":  {"$ go test ./...", "$ go test …"},
		"ls -l *.go":           {"$ ls -l *.go", "$ ls …"},
		"make test":            {"$ make test", "$ make test …", "$ make …"},
		"npm run build":        {"$ npm run build", "$ npm run build …"},
		"python3 -m pytest -x": {"$ python3 -m pytest -x", "$ python3 -m pytest …"},
		`git commit -m "a; b"`: {"$ git commit -m 'a; b'", "$ git commit …"},
		"ls …":                 {"$ ls '…'", "$ ls …"},
	} {
		assert.Equal(t, want, Scopes(line))
	}
}

func TestLaunchersHaveOnlyTheirExactLine(t *testing.T) {
	for _, line := range []string{
		"python3.12 a.py", "bash build.sh", "/usr/bin/env ls", "sudo ls", "npx tsc", "find . -name a", "git -c a=b log", "go run .", "npm exec a",
		"go test -exec=a", "git rebase -ix a", "rg --pre a b", "A=1 go test", "docker compose run a", "uv run a", "xargs rm", "NODE.exe a.js", "git",
	} {
		assert.Equal(t, []string{"$ " + line}, Scopes(line))
	}
}

func TestShellsAndChainsHaveNoScope(t *testing.T) {
	for _, line := range []string{
		"", "bash", "'sh' -i", `b\ash`, "python3", "python -", "bash -lc ls", "sudo bash", "env A=1 sh -c ls", "eval 'a; b'", "A=1", "l?",
		"a; b", "a && b", "a | b", "a &", "a\nb", "a > b", "a < b", "a $(b)", "a `b`", `a "$B"`, "a <(b)", "(a)", "{ a; }", "! a", "a # b",
		"a $'b'", "a 'b", `a \; b`, "a\rb", "a \u202eb", "a *(e:b:)", "export A=1", "time a", "a " + strings.Repeat("b", maxLine),
	} {
		assert.Empty(t, Scopes(line), line)
	}
}

func TestGrantsCoverWholeWords(t *testing.T) {
	grants := []string{"write_file", "$ go test …", "$ rm '*'", "$ bash …", "$ git …"}
	for line, want := range map[string]bool{
		"go test": true, "go  \"test\" -run A ./...": true, `rm "*"`: true,
		"go testing": false, "go test; rm a": false, "go test -toolexec a": false, "go test {-exec,a}": false, "./go test": false,
		"A=1 go test": false, "rm *": false, "rm '*' a": false, "write_file": false, "bash a.sh": false, "git status": false,
	} {
		assert.Equal(t, want, Covered(grants, line), line)
	}
}

func TestLineUnwrapsOnlyAShellOfTheSystem(t *testing.T) {
	assert.Equal(t, "a | b", Line([]string{"/bin/bash", "-lc", "a | b"}))
	assert.Equal(t, "./bash -lc ls", Line([]string{"./bash", "-lc", "ls"}))
	assert.Equal(t, `'a=b' '' 'it'"'"'s' '$x'`, Line([]string{"a=b", "", "it's", "$x"}))
}

func TestMaskHidesSecretsAndKeepsTheRest(t *testing.T) {
	assert.Equal(t, map[string]string{
		"gh_token": masked, "A": masked, "DB": "postgres://me:" + masked + "@host/db", "URL": "https://host/?api_key=" + masked + "&b=1", "PATH": "/bin", "PWD": "/a", "KEY": "",
	}, Mask(map[string]string{
		"gh_token": "x", "A": "sk-ant-abcdefgh", "DB": "postgres://me:p@ss@host/db", "URL": "https://host/?api_key=x&b=1", "PATH": "/bin", "PWD": "/a", "KEY": "",
	}))
}

func FuzzExactScopeReadsAsItself(f *testing.F) {
	f.Add(`A=1 go "te"st '*' ~/a\ b`)
	f.Fuzz(func(t *testing.T, line string) {
		scopes := Scopes(line)
		if len(scopes) == 0 {
			return
		}
		assert.False(t, strings.HasSuffix(scopes[0], more))
		assert.False(t, Covered(scopes, line+"\nrm a"))
		if again := Scopes(strings.TrimPrefix(scopes[0], prompt)); len(again) > 0 {
			assert.Equal(t, scopes, again)
		}
	})
}
