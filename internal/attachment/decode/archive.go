package decode

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"parley/internal/attachment/archive"
	"parley/internal/attachment/office"
	"parley/internal/fault"
)

const deepestArchive = 2

// whyUnread has the faults that keep one member out, and leave the others to be read.
var whyUnread = map[fault.Code]string{
	fault.FileEmpty:       "empty",
	fault.FileEncrypted:   "not read: protected by a password",
	fault.FileDamaged:     "not read: damaged",
	fault.FileUnsupported: "not read: not a document or picture",
	fault.FileEncoding:    "not read: text in an unknown encoding",
	fault.FileOtherFormat: "not read: OpenDocument or RTF",
	fault.FileTooLarge:    "not read: past the limit of ",
}

// isOffice knows the zip files that are documents, whose parts are not an archive's entries.
func isOffice(data []byte) bool { return office.RefuseOther(data) != nil || office.Is(data) }

// readArchive gives the listing, then each member that can be read.
func (r *reading) readArchive(s source) (document, error) {
	switch s.depth {
	case deepestArchive:
		return document{}, archive.PastLimit("2 levels of archives")
	case 0:
		if err := archive.Measure(s.data, isOffice); err != nil {
			return document{}, err
		}
		r.budget = archive.NewBudget()
	}
	var listing, members strings.Builder
	count := 0
	err := archive.Walk(s.data, r.budget, func(entry archive.Entry) error {
		count++
		member, read, err := source{entry.Data, entry.Name, s.depth + 1}, document{}, entry.Err
		if s.depth > 0 {
			member.path = s.path + "/" + entry.Name
		}
		if err == nil {
			read, err = r.read(member)
		}
		fmt.Fprintf(&listing, "- %s (%d bytes", entry.Name, entry.Size)
		if err == nil {
			fmt.Fprintf(&members, "\n\n===== %s =====\n%s", member.path, read.text)
		} else if cause := fault.From(err); whyUnread[cause.Code] == "" || errors.Is(err, archive.ErrPastLimit) {
			return err
		} else {
			listing.WriteString("; " + whyUnread[cause.Code] + cause.Values["limit"])
			if cause.Code != fault.FileEmpty {
				r.content.Unread++
			}
		}
		listing.WriteString(")\n")
		return nil
	})
	format := strings.TrimPrefix(path.Base(archive.Sniff(s.data)), "vnd.")
	return document{format, "The archive holds:\n" + strings.TrimSuffix(listing.String(), "\n") + members.String(), count}, err
}
