package kept

import (
	"archive/tar"
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A backup file is a gzipped tar. Its first entry is the label, and its last the database, so that one which is cut short lacks that.
const (
	LabelName    = "parley-backup"
	Label        = "1\n"
	DatabaseName = "parley.db"
	// DatabaseMark is how every SQLite file begins.
	DatabaseMark = "SQLite format 3\x00"
)

// Pack writes a database as a backup file, with those folders of stored files beside it whose names takes accepts.
func Pack(to io.Writer, database string, takes func(folder string) bool) error {
	buffered := bufio.NewWriterSize(to, 256<<10)
	zipped, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // which fails only for a wrong level
	p := packer{tar.NewWriter(zipped)}
	err := p.add(LabelName, int64(len(Label)), strings.NewReader(Label))
	for _, kind := range []string{"attachments", "files"} {
		if err == nil {
			err = p.addStored(filepath.Dir(database), kind, takes)
		}
	}
	// Data that was set aside after a crash has its last commits in the log.
	if _, absent := os.Stat(database + "-wal"); err == nil && absent == nil {
		err = p.addFile(DatabaseName+"-wal", database+"-wal")
	}
	if err == nil {
		err = p.addFile(DatabaseName, database)
	}
	if err != nil {
		return err
	}
	return cmp.Or(p.Close(), zipped.Close(), buffered.Flush())
}

type packer struct{ *tar.Writer }

func (p packer) addStored(data, kind string, takes func(string) bool) error {
	folders, err := os.ReadDir(filepath.Join(data, kind))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, folder := range folders {
		var files []fs.DirEntry
		if err == nil && folder.IsDir() && takes(folder.Name()) {
			files, err = os.ReadDir(filepath.Join(data, kind, folder.Name()))
		}
		for _, file := range files {
			if name := path.Join(kind, folder.Name(), file.Name()); err == nil && file.Type().IsRegular() {
				err = p.addFile(name, filepath.Join(data, name))
			}
		}
	}
	return err
}

func (p packer) addFile(name, source string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return p.add(name, info.Size(), file)
}

func (p packer) add(name string, size int64, content io.Reader) error {
	err := p.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: time.Now()})
	if err == nil {
		_, err = io.Copy(p, content)
	}
	return err
}
