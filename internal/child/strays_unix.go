//go:build !windows

package child

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// familyVariable holds a mark that only one family's members inherit.
const familyVariable = "PARLEY_FAMILY"

// strays is a shell function, since the watcher needs it once this process is gone. It prints the other
// process groups that the marked members have made, as `timeout` does. Without Linux's /proc it finds none.
//
// Like a terminal that closes, it spares what has left the session: that may be the user's browser, opened for a sign-in.
const strays = `strays() {
	read -r stat </proc/self/stat || return
	set -- ${stat##*) }
	for file in $(grep -ls ") . [0-9]* [0-9]* $4 " /proc/[0-9]*/stat | sed 's/stat$/environ/' | xargs grep -lszxF "$0"); do
		read -r stat <"${file%environ}stat" && set -- ${stat##*) } && [ "$3" != $$ ] && echo "-$3"
	done
}
`

// helper returns a shell that knows strays, and has the mark as $0.
func helper(script, mark string) *exec.Cmd {
	shell := exec.Command("/bin/sh", "-c", strays+script, mark)
	shell.Env, shell.Dir = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}, "/"
	return shell
}

func strayGroups(mark string) (groups []int) {
	found, _ := helper("strays", mark).Output()
	for field := range strings.FieldsSeq(string(found)) {
		if group, _ := strconv.Atoi(field); group < -1 {
			groups = append(groups, -group)
		}
	}
	return groups
}
