package office

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"

	"parley/internal/fault"
)

// A large part that packs this well is a bomb: Office's own XML packs some tens of times.
const largePart, maxCompression = 50 << 20, 200

// opcPackage is a zip of parts that name each other through relationships.
type opcPackage struct {
	*reading
	files map[string]*zip.File
}

// part is one file of a package.
type part struct {
	*opcPackage
	name          string
	relationships []relationship
	byID          map[string]relationship
}

type relationship struct {
	// kind is the last word of the type, which Strict and Transitional share.
	kind string
	// target is a part's name, or an address if external.
	target   string
	external bool
}

func openPackage(r *reading, data []byte) *opcPackage {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if !errors.Is(err, zip.ErrInsecurePath) {
		check(err)
	}
	p := &opcPackage{reading: r, files: map[string]*zip.File{}}
	for _, file := range archive.File {
		p.files[partName(file.Name)] = file
	}
	return p
}

// partName is the form in which names are compared.
func partName(name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

// mainPart is "" for a zip that is no Office document.
func (p *opcPackage) mainPart() string {
	for _, rel := range p.part("/").relationships {
		if rel.kind == "officeDocument" {
			return rel.target
		}
	}
	return ""
}

// rootName is "" for a part that is not XML, as that of a binary workbook.
func (p *opcPackage) rootName(name string) string {
	if name == "" || path.Ext(name) == ".bin" {
		return ""
	}
	for decoder := newDecoder(p.open(name)); ; {
		token, err := decoder.RawToken()
		check(err)
		if start, ok := token.(xml.StartElement); ok {
			p.unpacked -= int(p.files[name].UncompressedSize64) // Only its beginning was read.
			return start.Name.Local
		}
	}
}

// open charges for the declared size, which archive/zip does not let a file exceed.
func (p *opcPackage) open(name string) io.Reader {
	file := p.files[name]
	if file == nil {
		panic(damaged("part %s is missing", name))
	}
	p.consume(int(min(file.UncompressedSize64, maxUnpacked+1)))
	if file.UncompressedSize64 > largePart && file.UncompressedSize64/maxCompression > file.CompressedSize64 {
		panic(fault.TooLarge("200:1 compression"))
	}
	r, err := file.Open()
	check(err)
	return r
}

func (p *opcPackage) part(name string) *part {
	opened := &part{opcPackage: p, name: name, byID: map[string]relationship{}}
	folder, base := path.Split(name)
	list := folder + "_rels/" + base + ".rels"
	if p.files[list] == nil {
		return opened
	}
	for n := range parseXML(p.open(list), "", nil).all("Relationship") {
		rel := relationship{kind: path.Base(n.attr("Type")), target: n.attr("Target"), external: n.attr("TargetMode") == "External"}
		if !rel.external {
			if !strings.HasPrefix(rel.target, "/") {
				rel.target = folder + rel.target
			}
			rel.target = partName(rel.target)
		}
		opened.relationships = append(opened.relationships, rel)
		opened.byID[n.attr("Id")] = rel
	}
	return opened
}

// root is nil for a part that is absent.
func (p *part) root() *node { return p.stream("", nil) }

func (p *part) stream(parent string, visit func(*node)) *node {
	if p == nil {
		return nil
	}
	return parseXML(p.open(p.name), parent, visit)
}

// required returns the part that a relationship names, which the text cannot do without.
func (p *part) required(id string) *part {
	found := p.follow(p.byID[id])
	if found == nil {
		panic(damaged("%s has no part %q", p.name, id))
	}
	return found
}

// related returns the first part of a kind, or nil.
func (p *part) related(kind string) *part {
	for _, rel := range p.relationships {
		if rel.kind == kind {
			return p.follow(rel)
		}
	}
	return nil
}

func (p *part) follow(rel relationship) *part {
	if rel.external || p.files[rel.target] == nil {
		return nil
	}
	return p.part(rel.target)
}

// address is where a link leads, or "" if it stays within the document.
func (p *part) address(id string) string {
	if rel := p.byID[id]; rel.external {
		return rel.target
	}
	return ""
}
