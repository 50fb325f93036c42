package backup

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/paths"
)

const databaseName = kept.DatabaseName

var (
	errNotABackup = fault.New(fault.NotABackup, "That is not a backup of Parley's, and nothing was changed. Choose a file that `parley backup` or Settings made.")
	errDamaged    = fault.New(fault.BackupDamaged, "That backup is damaged or incomplete, and nothing was changed. Try another.")
	errNewer      = fault.New(fault.BackupNewer, "A newer Parley made that backup, and nothing was changed. Update Parley to restore it.")
)

// unpack also takes a backup that a browser has gunzipped, and a bare database, such as the copy from before an upgrade.
func unpack(file io.Reader, into paths.Paths) (err error) {
	buffered := bufio.NewReaderSize(file, 256<<10)
	head, _ := buffered.Peek(len(kept.DatabaseMark)) // a shorter file is none of these
	source := &watched{Reader: buffered}
	if string(head) == kept.DatabaseMark {
		return source.explain(writeFile(into.Database(), source))
	} else if bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		if source.Reader, err = gzip.NewReader(buffered); err != nil {
			return errDamaged.Because(err)
		}
	}
	archive := tar.NewReader(source)
	if first, err := archive.Next(); err != nil || first.Name != kept.LabelName {
		return errNotABackup
	} else if version, err := io.ReadAll(io.LimitReader(archive, 16)); err != nil {
		return errDamaged.Because(err)
	} else if string(version) != kept.Label {
		return errNewer
	}
	for {
		entry, err := archive.Next()
		if err != nil || entry.Typeflag != tar.TypeReg || !belongs(entry.Name) {
			return errDamaged.Because(err)
		}
		path, content := filepath.Join(into.Data, filepath.FromSlash(entry.Name)), &watched{Reader: archive}
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = writeFile(path, content)
		}
		if err != nil {
			return content.explain(err)
		} else if entry.Name == databaseName {
			// The checksum comes at the very end.
			_, err = io.Copy(io.Discard, source)
			return source.explain(err)
		}
	}
}

func belongs(name string) bool {
	parts := strings.Split(name, "/")
	_, err := filepath.Localize(name)
	return err == nil && (name == databaseName || name == databaseName+"-wal" || len(parts) == 3 && (parts[0] == "attachments" || parts[0] == "files"))
}

// watched tells a failure to read from a failure to write.
type watched struct {
	io.Reader
	failed bool
}

func (w *watched) Read(into []byte) (int, error) {
	n, err := w.Reader.Read(into)
	w.failed = err != nil && !errors.Is(err, io.EOF)
	return n, err
}

func (w *watched) explain(err error) error {
	if w.failed {
		return errDamaged.Because(err)
	}
	return fault.OfWrite(err)
}
