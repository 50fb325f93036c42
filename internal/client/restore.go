package client

import (
	"io"
	"net/http"
	"slices"

	"github.com/gofrs/flock"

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
