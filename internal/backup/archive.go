package backup

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/paths"
)

// A backup file is a gzipped tar. Its first entry is the label, and its last the database, so that one which is cut short lacks that.
const (
	labelName    = "parley-backup"
	label        = "1\n"
	databaseName = "parley.db"
)

var (
	errNotABackup = fault.New(fault.NotABackup, "That is not a backup of Parley's, and nothing was changed. Choose a file that `parley backup` or Settings made.")
	errDamaged    = fault.New(fault.BackupDamaged, "That backup is damaged or incomplete, and nothing was changed. Try another.")
	errNewer      = fault.New(fault.BackupNewer, "A newer Parley made that backup, and nothing was changed. Update Parley to restore it.")
)

func pack(from paths.Paths, to io.Writer) error {
	buffered := bufio.NewWriterSize(to, 256<<10)
	zipped, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // which fails only for a wrong level
	archive := tar.NewWriter(zipped)
	add := func(name string, size int64, content io.Reader) error {
		err := archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: time.Now()})
		if err == nil {
			_, err = io.Copy(archive, content)
		}
		return err
	}
	addFile := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return unlessAbsent(err)
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		return add(filepath.ToSlash(path[len(from.Data)+1:]), info.Size(), file)
	}
	err := add(labelName, int64(len(label)), strings.NewReader(label))
	for _, path := range []string{from.Attachments(), from.Files(), from.Database()} {
		if err == nil {
			err = filepath.WalkDir(path, addFile)
		}
	}
	if err != nil {
		return err
	}
	return cmp.Or(archive.Close(), zipped.Close(), buffered.Flush())
}

// unpack also takes a backup that a browser has gunzipped, and a bare database, such as the copy from before an upgrade.
func unpack(file io.Reader, into paths.Paths) (err error) {
	buffered := bufio.NewReaderSize(file, 256<<10)
	head, _ := buffered.Peek(16) // a shorter file is none of these
	source := &watched{Reader: buffered}
	if string(head) == "SQLite format 3\x00" {
		return source.explain(writeFile(into.Database(), source))
	} else if bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		if source.Reader, err = gzip.NewReader(buffered); err != nil {
			return errDamaged.Because(err)
		}
	}
	archive := tar.NewReader(source)
	if first, err := archive.Next(); err != nil || first.Name != labelName {
		return errNotABackup
	} else if version, err := io.ReadAll(io.LimitReader(archive, 16)); err != nil {
		return errDamaged.Because(err)
	} else if string(version) != label {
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
	return err == nil && (name == databaseName || len(parts) == 3 && (parts[0] == "attachments" || parts[0] == "files"))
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
