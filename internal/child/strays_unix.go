//go:build !windows

package child

import (
	"os"
	"os/exec"
)

// familyVariable holds a mark that only one family's members inherit.
const familyVariable = "PARLEY_FAMILY"

// strays is a shell function, since it must work once this process is gone. Beyond the process groups that it is
// given, it prints those that the marked members have made, as `timeout` does. Without Linux's /proc it finds none.
//
// Like a terminal that closes, it spares what has left the session: that may be the user's browser, opened for a sign-in.
const strays = `strays() {
	known=" $* "
	read -r stat </proc/self/stat || return
	set -- ${stat##*) }
	for file in $(grep -ls ") . [0-9]* [0-9]* $4 " /proc/[0-9]*/stat | sed 's/stat$/environ/' | xargs grep -lszxF "$0"); do
		read -r stat <"${file%environ}stat" && set -- ${stat##*) } || continue
		case $known in *" -$3 "*) ;; *) known="$known-$3 " && echo "-$3" ;; esac
	done
}
`

// helper returns a shell that knows strays, and has the mark as $0.
func helper(script, mark string, args ...string) *exec.Cmd {
	shell := exec.Command("/bin/sh", append([]string{"-c", strays + script, mark}, args...)...)
	shell.Env, shell.Dir = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}, "/"
	return shell
}
