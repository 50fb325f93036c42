package checkpoint

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"parley/internal/fault"
)

// Copy gives a new folder the files of another's checkpoint, and removes those that it has besides. Ignored files stay.
func (k *Keeper) Copy(ctx context.Context, from, checkpoint, to string) error {
	source, target := k.store(from), k.store(to)
	if err := source.check(checkpoint); err != nil {
		return err
	}
	if err := target.lock(ctx); err != nil {
		return err
	}
	defer target.unlock()
	present, err := target.take(ctx)
	if err != nil {
		return err
	}
	// Only this reads the source's objects, so the target's own checkpoints outlast them.
	both := &store{folder: target.folder, dir: target.dir, git: target.git}
	both.git.Env = append(slices.Clone(both.git.Env), "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(filepath.Join(source.dir, "objects")))
	changes, err := both.compare(ctx, present, checkpoint, "")
	if err != nil {
		return err
	}
	// What a failed restore advises is of no use for a copy, which is given up.
	if err = both.apply(ctx, checkpoint, changes); fault.Is(err, fault.Internal) {
		return fault.OfWrite(errors.Unwrap(err))
	}
	return err
}
