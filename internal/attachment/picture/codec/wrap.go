package codec

import (
	"encoding/binary"
	"slices"
)

// wrap returns a HEIF file that holds img and nothing else, which is the only input that the programs take.
func wrap(img Image, grey bool) []byte {
	const item, essential = 1, 0x80
	brand, configKind := "heic", "hvcC"
	if img.Kind == AV1 {
		brand, configKind = "avif", "av1C"
	}
	properties := [][]byte{box(configKind, img.Config), fullBox("ispe", 0, u32(img.Size.X), u32(img.Size.Y))}
	if s := img.Signal; s != nil {
		fullRange := []byte{0}
		if s.FullRange {
			fullRange[0] = 0x80
		}
		properties = append(properties, box("colr", []byte("nclx"), u16(s.Primaries), u16(s.Transfer), u16(s.Matrix), fullRange))
	}
	if grey {
		properties = append(properties, fullBox("pixi", 0, []byte{1, 8}))
	}
	associations := []byte{byte(len(properties)), essential | 1, 2, 3, 4}[:1+len(properties)]
	header := func(dataAt int) []byte {
		return slices.Concat(
			box("ftyp", []byte(brand), u32(0), []byte("mif1"+brand)),
			fullBox("meta", 0,
				fullBox("hdlr", 0, u32(0), []byte("pict"), make([]byte, 13)),
				fullBox("pitm", 0, u16(item)),
				fullBox("iloc", 0, []byte{0x44, 0}, u16(1), u16(item), u16(0), u16(1), u32(dataAt), u32(len(img.Data))),
				fullBox("iinf", 0, u16(1), fullBox("infe", 2, u16(item), u16(0), []byte(img.Kind+"\x00"))),
				box("iprp", box("ipco", properties...), fullBox("ipma", 0, u32(1), u16(item), associations)),
			),
			u32(8+len(img.Data)), []byte("mdat"),
		)
	}
	return append(header(len(header(0))), img.Data...)
}

func box(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(u32(8+len(body)), []byte(kind), body)
}

func fullBox(kind string, version byte, parts ...[]byte) []byte {
	return box(kind, []byte{version, 0, 0, 0}, slices.Concat(parts...))
}

func u16(v int) []byte { return binary.BigEndian.AppendUint16(nil, uint16(v)) }

func u32(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }
