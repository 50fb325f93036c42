package client

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"

	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// FromInput is the name of a backup that a starting runtime reads from its standard input.
const FromInput = "-"

// Restore replaces all the data with a backup file, or with no file with the kept backup of
// that name. It works when the database does not open, and returns once the runtime is back.
func (c *Client) Restore(name string, file io.Reader) error {
	switch err := c.Connect(); {
	case err == nil:
	case !slices.Contains([]fault.Code{fault.DamagedDatabase, fault.MigrationFailed, fault.NewerDatabase, fault.StorageFailed}, fault.From(err).Code):
		return err
	case file != nil:
		return c.startRestoring(FromInput, file)
	default:
		return c.startRestoring(name, nil)
	}
	if file != nil {
		name = timeline.NewID()
		answer, err := c.exchange(http.MethodPut, "/files/backups/"+name, io.NopCloser(file))
		if err != nil {
			return err
		}
		_ = answer.Close()
	}
	leaving, err := c.connection()
	if err == nil {
		err = call(leaving, "Backups.Restore", protocol.ID{ID: name}, nil)
	}
	if err != nil {
		return err
	}
	_ = leaving.Close()
	return c.Connect()
}

// storedFolder matches a hash or an id, so that someone's own folder of "files" beside a database is not read.
var storedFolder = regexp.MustCompile(`^(?:[0-9a-f]{64}|[0-9a-v]{20})$`)

// RestorePath is Restore for a backup file, a backup's folder, or a database with the files that lie beside it.
func (c *Client) RestorePath(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, kept.DatabaseName)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	head := make([]byte, len(kept.DatabaseMark))
	if _, err := file.ReadAt(head, 0); err != nil || string(head) != kept.DatabaseMark {
		return c.Restore("", file)
	}
	reader, writer := io.Pipe()
	packed := make(chan error, 1)
	go func() {
		err := kept.Pack(writer, path, storedFolder.MatchString)
		_ = writer.CloseWithError(err)
		packed <- err
	}()
	err = c.Restore("", reader)
	_ = reader.Close()
	if unread := <-packed; err != nil && unread != nil && !errors.Is(unread, io.ErrClosedPipe) {
		return fault.New(fault.BackupDamaged, "That backup could not be read (%v), and nothing was changed. Mend that, or try another.", unread).With("detail", unread.Error())
	}
	return err
}

func (c *Client) startRestoring(name string, file io.Reader) error {
	turn := flock.New(c.options.Paths.Lock("start"), flock.SetPermissions(0o600))
	err := turn.Lock()
	if err == nil {
		defer func() { _ = turn.Unlock() }()
		err = start(c.options, file, "--restore", name)
	}
	if err != nil {
		return fault.OfStart(err)
	}
	return nil
}
