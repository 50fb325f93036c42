package export

import "parley/internal/timeline"

// The JSON is one object, of a Heading's fields and "entries". Those are in order: a conversation,
// then each of its turns followed by that turn's items. A file's bytes come before its first use.
const (
	formatName    = "parley-conversation"
	formatVersion = 1
	// pieceSize lets a file of any size pass through a little memory.
	pieceSize = 768 << 10
)

// Heading says what an export holds.
type Heading struct {
	Format    string        `json:"format"`
	Version   int           `json:"version"`
	ID        string        `json:"id"`
	Title     string        `json:"title"`
	UpdatedAt timeline.Time `json:"updatedAt"`
	// Messages counts what the user and the agent said.
	Messages int `json:"-"`
	// Origin is that of the first conversation, if another program had it first.
	Origin *Origin `json:"-"`
}

// entry has one of its fields.
type entry struct {
	Conversation *timeline.Conversation `json:"conversation,omitempty"`
	Origin       *Origin                `json:"origin,omitempty"`
	Summary      *summary               `json:"summary,omitempty"`
	Turn         *version               `json:"turn,omitempty"`
	Item         *wholeItem             `json:"item,omitempty"`
	// Attachment has a hash as its ID, and File the id of a tool's file. Entries of Data follow each, until its size is reached.
	Attachment *content `json:"attachment,omitempty"`
	File       *content `json:"file,omitempty"`
	Data       []byte   `json:"data,omitempty"`
}

type summary struct {
	Model   string `json:"model"`
	Through int    `json:"through"`
	Text    string `json:"text"`
}

type version struct {
	timeline.Turn
	Chosen bool `json:"chosen"`
}

// wholeItem has the provider's own fields as bytes, since it wants them back exactly.
type wholeItem struct {
	timeline.Item
	Producer string `json:"producer,omitempty"`
	Opaque   []byte `json:"opaque,omitempty"`
}

type content struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int    `json:"size"`
}

func filesOf(item timeline.Item) []timeline.File {
	if item.Call != nil && item.Call.Whole != nil {
		return append([]timeline.File{*item.Call.Whole}, item.Files...)
	}
	return item.Files
}
