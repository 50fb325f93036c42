package fault

import (
	"errors"
	"io/fs"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFullDiskIsKnownByItsWordsAlone(t *testing.T) {
	for _, err := range []error{
		&fs.PathError{Op: "write", Path: "a", Err: syscall.ENOSPC},
		errors.New(`cannot write data to tempfile "a": write a: no space left on device`),
		errors.New("write a: There is not enough space on the disk."), //nolint:revive,staticcheck // As Windows says it.
		errors.New("fatal: sha1 file 'a' write error. Out of diskspace"),
	} {
		assert.True(t, Is(OfWrite(err), DiskFull), err)
	}
	assert.True(t, Is(OfWrite(fs.ErrPermission), StorageFailed))
}
