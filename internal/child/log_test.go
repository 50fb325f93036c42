package child

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLogLeavesNoPartOfASecret(t *testing.T) {
	var log Log
	log.Hide("true", "hunter2", "hunter2-and-more\nsecond line")
	fmt.Fprint(&log, "true: hunter2-a")
	fmt.Fprint(&log, "nd-more, second line\n")
	assert.Equal(t, "true: •••, •••\n", log.String())
	assert.Equal(t, "••!", log.Excerpt("key hunter2!\n", 8))

	rest := strings.Repeat("x", MaxLog-len("ter2\n"))
	fmt.Fprint(&log, "hunter2\n"+rest)
	assert.Equal(t, rest, log.String())
}
