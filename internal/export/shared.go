package export

import (
	"encoding/base64"
	"io"
	"strconv"

	"parley/internal/timeline"
)

// Shared makes a document a page for others to read. Only HTML can show one.
type Shared struct {
	// Files returns those that show with an item, in place of its own.
	Files func(timeline.Turn, timeline.Item) []File
	// First and Next are the addresses of the page's first part and of the one after this, if they are others.
	First, Next string
	// Framed is for a preview, whose links must not lead its frame away, and which can download nothing.
	Framed bool
}

// File is one on a shared page. It is fetched from its Link, or else is in the page itself, or without Open is only named.
type File struct {
	Name          string
	Picture       bool
	Width, Height int
	// AsText is true of a document of which only the words are given.
	AsText bool
	Link   string
	Open   func() (Content, error)
}

// Content is a file as its reader gets it. Write must be called, once.
type Content struct {
	Name, MediaType string
	Write           func(io.Writer) error
}

func (p htmlPage) file(f File, w words) error {
	remark := ""
	if f.AsText {
		remark = w.asText
	}
	if p.framed && f.Link != "" && !f.Picture {
		p.put("<p class=\"file\"><span>%s</span> <small>%s</small></p>\n", f.Name, remark)
		return nil
	}
	content := Content{Name: f.Name}
	if f.Link == "" {
		var err error
		if f.Open != nil {
			content, err = f.Open()
		}
		if f.Open == nil || err != nil {
			p.note(w.attachment + f.Name)
			return nil
		}
	}
	if f.Picture {
		p.put(`<figure><img alt="%s"`, f.Name)
		if f.Width > 0 {
			p.put(` width="%s" height="%s"`, strconv.Itoa(f.Width), strconv.Itoa(f.Height))
		}
		p.put(` src="`)
		defer p.put("\"><figcaption>%s</figcaption></figure>\n", f.Name)
	} else {
		p.put(`<p class="file"><a`)
		if f.Link == "" {
			p.put(` download="%s"`, content.Name)
		}
		p.put(` href="`)
		defer p.put("\">%s</a> <small>%s</small></p>\n", f.Name, remark)
	}
	if f.Link != "" {
		p.put("%s", f.Link)
		return nil
	}
	p.put("data:%s;base64,", content.MediaType)
	encoder := base64.NewEncoder(base64.StdEncoding, p.out)
	defer encoder.Close()
	return content.Write(encoder)
}

func (p htmlPage) sharedHead(s *Shared, w words) {
	p.put("<p class=\"note\">%s</p>\n", w.shared)
	if s.First != "" {
		p.put("<nav><a href=\"%s\">%s</a></nav>\n", s.First, w.first)
	}
}

func (p htmlPage) sharedFoot(s *Shared, w words) {
	if s.Next != "" {
		p.put("<nav><a rel=\"next\" href=\"%s\">%s</a></nav>\n", s.Next, w.next)
	}
}
