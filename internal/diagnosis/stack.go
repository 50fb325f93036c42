package diagnosis

import "regexp"

const mostFrames = 20

// frames returns the first functions of a Go stack trace, without arguments, folders or the panic's own text.
func frames(trace string) (found []string) {
	frame := regexp.MustCompile(`(?m)^([\w./*()\[\]%-]+)\(.*\)\n\t.*/([\w.-]+\.(?:go|s):\d+)`)
	for _, match := range frame.FindAllStringSubmatch(trace, mostFrames) {
		found = append(found, match[1]+" "+match[2])
	}
	return found
}

// lastCrash returns the sort and the frames of the last crash in a crash log.
func lastCrash(log string) []string {
	starts := regexp.MustCompile(`(?m)^(panic|fatal error|SIG[A-Z]+):`).FindAllStringSubmatchIndex(log, -1)
	if len(starts) == 0 {
		return nil
	}
	last := starts[len(starts)-1]
	return append([]string{log[last[2]:last[3]]}, frames(log[last[0]:])...)
}
