package export

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
	"parley/internal/timeline"
)

const largestEntry = 64 << 20

// ErrOtherFile is for a file that does not claim to be Parley's export.
var ErrOtherFile = errors.New("it is not an export of Parley's")

func broken(detail string) error {
	return fault.New(fault.BadExport, "That export is damaged (%s), and nothing of it was imported. Export the conversation again.", detail).With("detail", detail)
}

// reader goes through an export an entry at a time, in whatever order a program has put the object's fields.
type reader struct {
	Heading
	decoder *json.Decoder
	room    *io.LimitedReader
	// inside is true among the entries, and ours once the file has shown whose it is.
	inside, ours bool
}

func newReader(file io.Reader) (*reader, error) {
	// PowerShell saves what a command prints as UTF-16.
	r := &reader{room: &io.LimitedReader{R: transform.NewReader(file, unicode.BOMOverride(transform.Nop)), N: largestEntry}}
	r.decoder = json.NewDecoder(r.room)
	if first, _ := r.decoder.Token(); first != json.Delim('{') {
		return nil, ErrOtherFile
	}
	return r, nil
}

// next returns io.EOF after the whole of a sound file.
func (r *reader) next() (e entry, err error) {
	for r.room.N = largestEntry; err == nil; {
		switch {
		case r.inside && r.decoder.More():
			if err = r.decoder.Decode(&e); err == nil {
				r.ours = r.ours || e.Conversation != nil
				return e, nil
			}
		case r.inside:
			r.inside = false
			_, err = r.decoder.Token()
		case r.decoder.More():
			err = r.field()
		default:
			if _, err = r.decoder.Token(); err == nil && r.Format == formatName {
				return e, io.EOF
			} else if err == nil {
				return e, ErrOtherFile
			}
		}
	}
	switch {
	case !r.ours:
		return e, ErrOtherFile
	case fault.Is(err, fault.ExportNewer):
		return e, err
	case r.room.N <= 0:
		return e, broken("an entry is past the limit of 64 MB")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return e, broken("it ends too soon")
	}
	return e, broken(err.Error())
}

func (r *reader) field() error {
	token, err := r.decoder.Token()
	name, _ := token.(string)
	if err != nil {
		return err
	} else if name == "entries" {
		token, err = r.decoder.Token()
		if r.inside = true; err == nil && token != json.Delim('[') {
			err = ErrOtherFile
		}
		return err
	}
	into, known := map[string]any{"format": &r.Format, "version": &r.Version, "id": &r.ID, "title": &r.Title, "updatedAt": &r.UpdatedAt}[name]
	if !known && !r.ours {
		return ErrOtherFile
	} else if !known {
		into = new(json.RawMessage)
	}
	err = r.decoder.Decode(into)
	if r.ours = r.ours || r.Format == formatName; r.ours && r.Version > formatVersion {
		return fault.New(fault.ExportNewer, "A newer Parley made that export. Update Parley to import it.")
	}
	return err
}

// Inspect reads all of an export, and changes nothing.
func Inspect(file io.Reader) (Heading, error) {
	r, err := newReader(file)
	if err != nil {
		return Heading{}, err
	}
	for conversations := 0; ; {
		switch e, err := r.next(); {
		case errors.Is(err, io.EOF):
			return r.Heading, nil
		case err != nil:
			return Heading{}, err
		case e.Conversation != nil:
			if conversations++; conversations == 1 {
				r.ID = e.Conversation.ID
			}
		case e.Origin != nil && conversations == 1:
			r.Origin = e.Origin
		case e.Item != nil && conversations == 1 && e.Item.Text != "" && slices.Contains([]timeline.Kind{timeline.User, timeline.Assistant}, e.Item.Kind):
			r.Messages++
		}
	}
}

// pieces reads the bytes that follow a file's entry.
type pieces struct {
	*reader
	left    int
	piece   []byte
	failure error
}

func (p *pieces) Read(into []byte) (int, error) {
	if len(p.piece) == 0 && p.left == 0 {
		return 0, io.EOF
	} else if len(p.piece) == 0 {
		e, err := p.next()
		if p.piece, p.left = e.Data, p.left-len(e.Data); err != nil || len(e.Data) == 0 || p.left < 0 {
			p.failure = broken("a file in it is not of its stated size")
			return 0, p.failure
		}
	}
	n := copy(into, p.piece)
	p.piece = p.piece[n:]
	return n, nil
}
