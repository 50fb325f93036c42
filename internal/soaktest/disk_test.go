//go:build linux && soak

package soaktest

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// endure brings the trouble about and ends it, at random moments of the load. Now and then the runtime is killed meanwhile, and another is started.
func (r *rig) endure(cause string, begin func() (end func())) {
	r.trouble = regexp.MustCompile(`(?is)(` + cause + `).*\b(free some space|check that|mend that)\b`)
	for range *spells {
		r.troubled.Store(true)
		stop := r.load()
		time.Sleep(upTo(r.dice, time.Second))
		end := begin()
		time.Sleep(upTo(r.dice, 1500*time.Millisecond))
		started := true
		if r.dice.IntN(4) == 0 {
			r.crash(stop)
			if started = r.succeeded("start", r.start()); started {
				stop = r.load()
				time.Sleep(upTo(r.dice, 500*time.Millisecond))
			}
		}
		if end(); !started {
			r.kill()
			require.NoError(r.t, r.start())
		}
		stop()
		r.troubled.Store(false)
		r.settle()
		r.verify()
	}
	r.finish()
	r.demand(r.t, *spells/15, "refused: send", "turn failed: chat", "turn completed: chat")
}

func mount(t *testing.T, source, target, kind string, flags uintptr, options string) (unmount func()) {
	require.NoError(t, unix.Mount(source, target, kind, flags, options))
	unmount = func() { _ = unix.Unmount(target, unix.MNT_DETACH) }
	t.Cleanup(unmount)
	return unmount
}

func TestFullDisk(t *testing.T) {
	r, disk := newRig(t), t.TempDir()
	mount(t, "none", disk, "tmpfs", 0, "size=64m")
	for _, folder := range []string{r.Paths().Data, r.Paths().Config, r.Paths().State} {
		part, err := os.MkdirTemp(disk, "")
		require.NoError(t, err)
		mount(t, part, filepath.Dir(folder), "", unix.MS_BIND, "")
	}
	r.setUp()
	r.endure("disk is full|no room|unable to write file", func() func() {
		filler, err := os.Create(filepath.Join(disk, "filler"))
		require.NoError(t, err)
		var size int64
		for step := int64(16 << 20); step >= 4096; step /= 2 {
			for unix.Fallocate(int(filler.Fd()), 0, size, step) == nil {
				size += step
			}
		}
		// What is left over decides which write is the first to fail.
		require.NoError(t, filler.Truncate(size-pick[int64](r.dice, 0, 0, 16<<10, 200<<10)))
		return func() { require.NoError(t, errors.Join(filler.Truncate(0), filler.Close())) }
	})
}

// setWritable changes the owner's right to write, for all in the data folder but its sockets.
func (r *rig) setWritable(writable bool, was map[string]fs.FileMode) {
	_ = filepath.WalkDir(r.Paths().Data, func(path string, entry fs.DirEntry, _ error) error {
		if info, err := entry.Info(); err == nil && !writable && (info.IsDir() || info.Mode().IsRegular()) {
			was[path] = info.Mode()
			_ = os.Chmod(path, info.Mode()&^0o222)
		} else if mode, changed := was[path]; changed {
			_ = os.Chmod(path, mode)
		} else if err == nil && writable && info.Mode().IsRegular() { // SQLite gives a new log the mode of its database
			_ = os.Chmod(path, info.Mode()|0o200)
		}
		return nil
	})
}

func TestReadOnlyWhileRunning(t *testing.T) {
	r := newRig(t)
	// Git must not inherit the limit below, since it writes to the user's repository too.
	git, err := exec.LookPath("git")
	require.NoError(t, errors.Join(err,
		os.WriteFile(filepath.Join(r.Home, "git"), []byte("#!/bin/sh\nulimit -S -f unlimited; exec "+git+` "$@"`), 0o700),
		os.WriteFile(filepath.Join(r.Home, ".profile"), []byte(`PATH="$HOME:$PATH"`), 0o600)))
	r.setUp()
	r.endure("could not write|could not use its database|permission denied", func() func() {
		// Modes do not reach the files that are open, as a disk that turns read-only does. A limit on the size of files does.
		limit := func(size uint64) {
			_ = unix.Prlimit(r.runtime.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil)
		}
		if r.dice.IntN(3) > 0 {
			limit(0)
		}
		modes := map[string]fs.FileMode{}
		r.setWritable(false, modes)
		return func() {
			r.setWritable(true, modes)
			limit(unix.RLIM_INFINITY)
		}
	})
}

func TestReadOnlyFromTheStart(t *testing.T) {
	r := newRig(t)
	r.setUp()
	stop := r.load()
	time.Sleep(3 * time.Second)
	r.crash(stop)

	data := r.Paths().Data
	unmount := mount(t, data, data, "", unix.MS_BIND, "")
	require.NoError(t, unix.Mount("", data, "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY, ""))
	_, fromCommand := r.Output(program(t, "parley"), "ask", "Hello")
	for _, err := range []error{fromCommand, r.start()} {
		assert.Regexp(t, data+".*read-only file system.*try again", err)
	}
	r.kill()

	unmount()
	require.NoError(t, r.start())
	r.work(time.Second)
	r.finish()
}
