package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// placing is the part of ask's flags that says where, and how, an agent works.
type placing struct {
	dir, base, profile  string
	worktree, temporary bool
	settings            []string
}

func (p *placing) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&p.dir, "dir", "", "work in the folder at `PATH`")
	flags.BoolVar(&p.worktree, "worktree", false, "work in a new git worktree of that folder, or of this one")
	flags.StringVar(&p.base, "base", "", "the `BRANCH` that the worktree starts from")
	flags.BoolVar(&p.temporary, "temporary", false, "work in an empty scratch folder")
	flags.StringVar(&p.profile, "profile", "", "the coding agent's profile with this `NAME`")
	flags.StringArrayVar(&p.settings, "set", nil, "one of a coding agent's settings, as `ID=VALUE` (repeatable)")
	_ = cmd.MarkFlagDirname("dir") // which fails only for a flag that is not there
}

func (p *placing) apply(send *protocol.Send) error {
	settings, err := pairs("--set", p.settings)
	switch {
	case err != nil:
		return err
	case p.temporary && (p.worktree || p.dir != ""), p.base != "" && !p.worktree:
		return usagef("--temporary goes with neither --dir nor --worktree, and --base needs --worktree")
	case p.temporary:
		send.Where = &protocol.Where{Place: timeline.Temporary}
	case p.worktree || p.dir != "":
		send.Where = &protocol.Where{Place: timeline.Local, Base: p.base}
		if send.Where.Dir, err = filepath.Abs(cmp.Or(p.dir, ".")); p.worktree {
			send.Where.Place = timeline.Worktree
		}
	}
	if p.profile != "" || len(settings) > 0 {
		send.Choices = &timeline.Choices{Profile: p.profile, Settings: settings}
	}
	return err
}
