package confine

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// MaxSize is the size of the largest file that Read returns.
const MaxSize = 32 << 20

// Read returns a regular file inside root. For one that is absent, the error wraps fs.ErrNotExist.
func Read(root, path string) ([]byte, error) {
	folder, relative, err := open(root, path)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return ReadIn(folder, relative, MaxSize)
}

// ReadIn is Read for a folder that is open, with another limit on the size.
func ReadIn(folder *os.Root, relative string, limit int64) ([]byte, error) {
	// Opening a named pipe would otherwise wait for a writer.
	file, err := folder.OpenFile(relative, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; check the path", relative, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, irregular(relative)
	}
	var content bytes.Buffer
	if info.Size() <= limit {
		content.Grow(int(info.Size()) + bytes.MinRead)
		_, err = content.ReadFrom(io.LimitReader(file, limit+1))
	}
	if max(info.Size(), int64(content.Len())) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB; use a command to work on a part of it", relative, limit>>20)
	}
	return content.Bytes(), err
}

// Write replaces or makes a file inside root in one step, along with its folders. It keeps the file's mode.
func Write(root, path string, data []byte) error {
	folder, relative, err := open(root, path)
	if err != nil {
		return err
	}
	defer folder.Close()
	info, err := folder.Lstat(relative)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Replace(folder, relative, data, 0o666, false)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return irregular(relative)
	default:
		return Replace(folder, relative, data, info.Mode().Perm(), true)
	}
}

// Replace puts a file in the place of whatever file or link has the name. Unless exact, the umask narrows its mode.
func Replace(folder *os.Root, relative string, data []byte, mode fs.FileMode, exact bool) error {
	return swap(folder, relative, func(draft string) error {
		file, err := folder.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		if exact {
			_ = file.Chmod(mode) // Some file systems have no modes.
		}
		_, err = file.Write(data)
		return cmp.Or(err, file.Sync(), file.Close())
	})
}

// Link puts a symbolic link in the place of whatever file or link has the name.
func Link(folder *os.Root, relative, target string) error {
	return swap(folder, relative, func(draft string) error { return folder.Symlink(target, draft) })
}

func swap(folder *os.Root, relative string, create func(draft string) error) error {
	draft := path.Join(path.Dir(relative), ".parley-"+rand.Text())
	err := folder.MkdirAll(path.Dir(relative), 0o777)
	if err == nil {
		err = create(draft)
	}
	if err == nil {
		err = folder.Rename(draft, relative)
	}
	if err != nil {
		_ = folder.Remove(draft)
		return fmt.Errorf("write %s: %w", relative, err)
	}
	return nil
}

func open(root, path string) (folder *os.Root, relative string, err error) {
	if relative, err = Resolve(root, path); err == nil {
		folder, err = os.OpenRoot(root)
	}
	return folder, relative, err
}

func irregular(relative string) error {
	return fmt.Errorf("%s is a folder or a device; name a file", relative)
}
