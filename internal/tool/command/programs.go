package command

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	shells = "sh bash zsh dash ash ksh mksh csh tcsh fish nu elvish xonsh rbash pwsh powershell cmd wsl busybox"
	// interpreters take code as an argument or from a file.
	interpreters = `python py pythonw pypy ipython node nodejs deno bun tsx ts-node ruby irb perl php lua luajit r rscript
		julia java jshell groovy scala kotlin swift elixir iex erl ghci runghc tclsh expect osascript cscript wscript
		awk gawk mawk nawk sed gsed ed ex vi vim nvim emacs gdb lldb sqlite psql mysql`
	// launchers run the command that follows.
	launchers = `env sudo doas su runas pkexec xargs parallel find nohup nice ionice time timeout gtimeout watch setsid stdbuf
		chroot unshare nsenter flock taskset chrt strace ltrace perf valgrind script screen tmux ssh at batch crontab
		command builtin exec eval source . trap alias noglob nocorrect repeat caffeinate arch xcrun xvfb-run systemd-run
		npx pnpx bunx uvx corepack cross-env dotenv entr hyperfine open xdg-open start call iex invoke-expression
		invoke-command start-process nix-shell`
	// multitools have subcommands that launch anything, so their prefix must name another.
	multitools = `git gh go npm pnpm yarn cargo rustup uv pip pipx poetry pipenv pdm hatch conda mamba micromamba pixi bundle gem
		composer dotnet docker podman docker-compose kubectl nix mise asdf direnv pyenv rbenv nvm fnm volta stack cabal
		brew cmake parley`
	launchingSubcommands = `run exec x dlx eval shell develop tool env node create init explore config alias submodule bisect
		difftool mergetool filter-branch with sh`
	// groups only lead to further subcommands, some of which launch.
	groups = "compose container workspace workspaces"
	// runsScript are the programs for which "run NAME" is one of the project's own scripts.
	runsScript = "npm"
)

var (
	// suffix is a version or an extension, as in python3.12 and cmd.exe.
	suffix = regexp.MustCompile(`[-\d.]*(\.(exe|cmd|bat|com))?$`)
	// launchingOption finds the options by which an ordinary program runs another.
	launchingOption = regexp.MustCompile(`^--?(exec|execdir|exec-batch|toolexec|vettool|eval|extcmd|pre|rsh|config|shell|` +
		`upload-pack|receive-pack|open-files-in-pager|checkpoint-action|hostname-bin|[a-z-]+-(command|program|shell|options))(=|$)`)
	// launchingLetters are the short forms of such options, by program or subcommand.
	launchingLetters = map[string]string{
		"rebase": "x", "clone": "uc", "git grep": "O", "fd": "xX", "rsync": "e", "tar": "IF", "scp": "So", "man": "P",
	}
	inlineScript = regexp.MustCompile(`(?i)^(-[a-z]*c[a-z]*|--command.*|-e[a-z]*|/[ck].*)$`)
)

func has(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

func program(w word) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(w.value, `\`, "/")))
	if short := suffix.ReplaceAllString(name, ""); short != "" {
		return strings.TrimPrefix(short, "=") // To zsh, =sh is the path of sh.
	}
	return name
}

// openEnded reports whether even the exact line does not tell what runs.
func openEnded(words []word) bool {
	name, rest := program(words[0]), words[1:]
	bare := !slices.ContainsFunc(rest, func(w word) bool { return !strings.HasPrefix(w.value, "-") })
	switch {
	case has(shells, name):
		return bare || slices.ContainsFunc(rest, func(w word) bool { return inlineScript.MatchString(w.value) || holdsLine(w) })
	case has(interpreters, name):
		return bare && !slices.ContainsFunc(rest, func(w word) bool { return w.value == "--version" })
	case has(launchers, name):
		for i, w := range rest {
			if holdsLine(w) || has(shells+" "+interpreters, program(w)) && openEnded(rest[i:]) {
				return true
			}
		}
		return bare
	}
	return false
}

func holdsLine(w word) bool { return strings.ContainsAny(w.value, ";&|<>`$") }

// launches reports whether a line runs something that a prefix of it would not show.
func launches(words []word) bool {
	name := program(words[0])
	if has(shells+" "+launchers, name) || has(interpreters, name) && !runsModule(words) {
		return true
	}
	letters := launchingLetters[name]
	if name == "git" && len(words) > 1 {
		letters = launchingLetters[words[1].value] + launchingLetters["git "+words[1].value]
	}
	if slices.ContainsFunc(words[1:], func(w word) bool {
		short := strings.HasPrefix(w.value, "-") && !strings.HasPrefix(w.value, "--")
		// Braces can spell any option.
		return launchingOption.MatchString(w.value) || short && strings.ContainsAny(w.value, letters) || w.expands && strings.Contains(w.value, "{")
	}) {
		return true
	}
	if !has(multitools, name) || len(words) < 2 || namesScript(words) {
		return false
	}
	return has(launchingSubcommands, words[1].value) || has(groups, words[1].value) && len(words) > 2 && has(launchingSubcommands, words[2].value)
}

func shortestPrefix(words []word) int {
	switch multitool := has(multitools, program(words[0])); {
	case runsModule(words), namesScript(words), multitool && len(words) > 1 && has(groups, words[1].value):
		return 3
	case multitool:
		return 2
	default:
		return 1
	}
}

func namesScript(words []word) bool {
	return len(words) > 1 && has(runsScript, program(words[0])) && words[1].value == "run"
}

// runsModule is true of the likes of `python -m pytest`, but not of modules that run any code.
func runsModule(words []word) bool {
	return len(words) > 2 && program(words[0]) == "python" && words[1].value == "-m" && has("pytest unittest mypy ruff black flake8 pylint", words[2].value)
}
