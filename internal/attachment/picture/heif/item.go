package heif

import (
	"bytes"
	"image"
	"slices"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/field"
	"parley/internal/attachment/picture/raster"
)

func (it *item) data() []byte {
	if len(it.extents) == 1 {
		return it.extents[0]
	}
	return slices.Concat(it.extents...)
}

// property returns what follows prefix in the first property of a kind that starts with it.
func (it *item) property(kind, prefix string) []byte {
	for _, p := range it.properties {
		if rest, ok := bytes.CutPrefix(p.body, []byte(prefix)); ok && p.kind == kind {
			return rest
		}
	}
	return nil
}

func (it *item) size() image.Point {
	r, _, _ := versioned(it.property("ispe", ""))
	return image.Pt(r.Uint(4), r.Uint(4))
}

func (it *item) profile() []byte {
	if restricted := it.property("colr", "rICC"); restricted != nil {
		return restricted
	}
	return it.property("colr", "prof")
}

func (it *item) signal() *codec.Signal {
	r := field.NewReader(it.property("colr", "nclx"))
	signal := codec.Signal{Primaries: r.Uint(2), Transfer: r.Uint(2), Coding: raster.Coding{Matrix: r.Uint(2), FullRange: r.Uint(1) >= 0x80}}
	if !r.OK() {
		return nil
	}
	return &signal
}

func (it *item) isAlpha() bool {
	r, _, _ := versioned(it.property("auxC", ""))
	role := r.Text()
	return role == "urn:mpeg:hevc:2015:auxid:1" || role == "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"
}

func (it *item) coded() codec.Image {
	config := it.property("hvcC", "")
	if it.kind == codec.AV1 {
		config = it.property("av1C", "")
	}
	return codec.Image{Kind: it.kind, Config: config, Data: it.data(), Size: it.size(), Signal: it.signal()}
}

// attached lists the items that refer to an image in one way.
func (f *file) attached(to *item, reference string) (found []*item) {
	for _, it := range f.items {
		if slices.Contains(it.references[reference], to) {
			found = append(found, it)
		}
	}
	return found
}
