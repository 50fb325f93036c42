// Package heif reads the container of HEIC and AVIF pictures (ISO/IEC 23008-12), and puts their
// tiles together as it reduces them, so that a picture is never in memory at its full size.
package heif

import (
	"errors"
	"iter"

	"parley/internal/attachment/picture/field"
)

var errBroken = errors.New("the HEIF container is broken or cut short")

type box struct {
	kind string
	body []byte
}

type item struct {
	kind       string
	properties []box
	// references lists other items by the kind of reference.
	references map[string][]*item
	// extents are nil if one of them lies outside the file.
	extents [][]byte
}

type file struct {
	data    []byte
	primary *item
	byID    map[int]*item
	// items are in the order of the file.
	items []*item
}

// boxes ends early, and leaves r failed, at a box that is cut short.
func boxes(r *field.Reader) iter.Seq[box] {
	return func(yield func(box) bool) {
		for r.Len() >= 8 {
			size, kind := r.Uint(4), string(r.Bytes(4))
			switch size {
			case 0:
				size = r.Len()
			case 1:
				size = r.Uint(8) - 16
			default:
				size -= 8
			}
			if body := r.Bytes(size); !r.OK() || !yield(box{kind, body}) {
				return
			}
		}
	}
}

// versioned reads the header of a full box.
func versioned(body []byte) (r *field.Reader, version, flags int) {
	r = field.NewReader(body)
	return r, r.Uint(1), r.Uint(3)
}

// idSize is the width of identifiers and counts, which later versions of a box double.
func idSize(wide bool) int {
	if wide {
		return 4
	}
	return 2
}

func parse(data []byte) (*file, error) {
	for b := range boxes(field.NewReader(data)) {
		if b.kind != "meta" {
			continue
		}
		r, _, _ := versioned(b.body)
		parts := map[string][]byte{}
		for part := range boxes(r) {
			parts[part.kind] = part.body
		}
		f := &file{data: data, byID: map[int]*item{}}
		r, version, _ := versioned(parts["pitm"])
		f.primary = f.item(r.Uint(idSize(version > 0)))
		if r.OK() && f.readKinds(parts["iinf"]) && f.readLocations(parts["iloc"], parts["idat"]) &&
			f.readProperties(parts["iprp"]) && f.readReferences(parts["iref"]) {
			return f, nil
		}
		break
	}
	return nil, errBroken
}

func (f *file) item(id int) *item {
	if f.byID[id] == nil {
		f.byID[id] = &item{references: map[string][]*item{}}
		f.items = append(f.items, f.byID[id])
	}
	return f.byID[id]
}

func (f *file) readKinds(body []byte) bool {
	r, version, _ := versioned(body)
	r.Uint(idSize(version > 0))
	for b := range boxes(r) {
		if entry, version, _ := versioned(b.body); b.kind == "infe" && version >= 2 {
			it := f.item(entry.Uint(idSize(version > 2)))
			entry.Uint(2)
			it.kind = string(entry.Bytes(4))
		}
	}
	return r.OK()
}

func (f *file) readLocations(body, inline []byte) bool {
	r, version, _ := versioned(body)
	sizes := r.Uint(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15*min(version, 1)
	for count := r.Uint(idSize(version > 1)); count > 0 && r.OK(); count-- {
		it, from := f.item(r.Uint(idSize(version > 1))), f.data
		if version > 0 && r.Uint(2)&15 != 0 {
			from = inline
		}
		r.Uint(2)
		base, extents, total := r.Uint(baseSize), r.Uint(2), 0
		if extents > 1 && lengthSize == 0 {
			return false
		}
		for ; extents > 0 && r.OK(); extents-- {
			r.Uint(indexSize)
			offset, length := base+r.Uint(offsetSize), r.Uint(lengthSize)
			if length == 0 {
				length = max(len(from)-offset, 0)
			}
			if total += min(length, len(from)); offset+length > len(from) || total > len(from) {
				it.extents, from = nil, nil
				continue
			}
			it.extents = append(it.extents, from[offset:offset+length])
		}
	}
	return r.OK()
}

func (f *file) readProperties(body []byte) bool {
	var properties []box
	for b := range boxes(field.NewReader(body)) {
		switch b.kind {
		case "ipco":
			for property := range boxes(field.NewReader(b.body)) {
				properties = append(properties, property)
			}
		case "ipma":
			if !f.associate(b.body, properties) {
				return false
			}
		}
	}
	return len(properties) > 0
}

func (f *file) associate(body []byte, properties []box) bool {
	r, version, flags := versioned(body)
	indexSize := 1 + flags&1
	for count := r.Uint(4); count > 0 && r.OK(); count-- {
		it := f.item(r.Uint(idSize(version > 0)))
		for range r.Uint(1) {
			essential := 1 << (8*indexSize - 1)
			if index := r.Uint(indexSize) &^ essential; index > len(properties) {
				return false
			} else if index > 0 {
				it.properties = append(it.properties, properties[index-1])
			}
		}
	}
	return r.OK()
}

func (f *file) readReferences(body []byte) bool {
	list, version, _ := versioned(body)
	for b := range boxes(list) {
		r := field.NewReader(b.body)
		from := f.item(r.Uint(idSize(version > 0)))
		for count := r.Uint(2); count > 0 && r.OK(); count-- {
			from.references[b.kind] = append(from.references[b.kind], f.item(r.Uint(idSize(version > 0))))
		}
	}
	return body == nil || list.OK()
}
