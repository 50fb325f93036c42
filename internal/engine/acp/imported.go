package acp

import (
	"encoding/json"

	"parley/internal/timeline"
)

// Imported returns what lets a known agent resume a session that it ran outside Parley, up to a last turn at a position.
func Imported(known, session, folder, turn string, position int) []byte {
	data, _ := json.Marshal(kept{ // which has only strings and numbers
		identity: identity{Agent: timeline.ImportedAgent + known, Folder: folder}, ID: session, Turn: turn, Since: 1, Told: position,
	})
	return data
}

// claim makes an imported session this agent's, if it is of its kind.
func (s *session) claim(earlier kept, known string) (kept, error) {
	if earlier.Agent != timeline.ImportedAgent+known || earlier.Folder != s.identity.Folder {
		return earlier, nil
	}
	// Some agents list their modes only for a new session, and this one may have run in one that never asks.
	err := s.open()
	s.change(func() { earlier.identity, earlier.Settings = s.identity, s.settings.modes() })
	return earlier, err
}
