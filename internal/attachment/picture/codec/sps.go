package codec

import (
	"bytes"
	"image"

	"parley/internal/attachment/picture/raster"
)

// format is what a sequence parameter set says about the decoded image.
type format struct {
	size, step image.Point
	planes     int
	// depths are the bits in a sample of each plane.
	depths [3]int
	signal Signal
}

const (
	unspecified = 2
	longestSide = 1 << 16
	profileBits = 88
	levelBits   = 8
)

// parseSPS follows section 7.3.2.2 of ITU-T H.265 as far as the colour description.
func parseSPS(payload []byte) (format, error) {
	b := &bits{data: bytes.ReplaceAll(payload, []byte{0, 0, 3}, []byte{0, 0})}
	b.skip(4)
	subLayers := b.read(3)
	b.skip(1)
	skipProfiles(b, subLayers)
	b.golomb()
	f := format{planes: 3, step: image.Pt(1, 1)}
	switch b.golomb() {
	case 0:
		f.planes = 1
	case 1:
		f.step = image.Pt(2, 2)
	case 2:
		f.step = image.Pt(2, 1)
	default:
		b.skip(1)
	}
	coded := image.Pt(b.golomb(), b.golomb())
	if f.size = coded; b.flag() {
		f.size = coded.Sub(image.Pt(f.step.X*(b.golomb()+b.golomb()), f.step.Y*(b.golomb()+b.golomb())))
	}
	luma, chroma := 8+b.golomb(), 8+b.golomb()
	f.depths = [3]int{luma, chroma, chroma}
	if b.overrun() || min(f.size.X, f.size.Y) < 1 || max(coded.X, coded.Y) > longestSide || max(luma, chroma) > 16 {
		return format{}, errBrokenStream
	}
	skipCodingTools(b, subLayers)
	f.signal = readSignal(b)
	return f, nil
}

func skipProfiles(b *bits, subLayers int) {
	b.skip(profileBits + levelBits)
	if subLayers == 0 {
		return
	}
	present := 0
	for range subLayers {
		present += b.read(1)*profileBits + b.read(1)*levelBits
	}
	b.skip(2*(8-subLayers) + present)
}

func skipCodingTools(b *bits, subLayers int) {
	orderBits := b.golomb() + 4
	if !b.flag() {
		subLayers = 0
	}
	b.skipGolombs(3*(subLayers+1) + 6) // buffering, then sizes of blocks
	if scaled := b.flag(); scaled && b.flag() {
		skipScalingLists(b)
	}
	b.skip(2)
	if pcm := b.flag(); pcm {
		b.skip(8)
		b.skipGolombs(2)
		b.skip(1)
	}
	skipReferenceSets(b)
	if longTerm := b.flag(); longTerm {
		b.skip(min(b.golomb(), 32) * (orderBits + 1))
	}
	b.skip(2)
}

func skipScalingLists(b *bits) {
	for size, lists := range []int{6, 6, 6, 2} {
		for range lists {
			values := 1
			if b.flag() {
				values = []int{16, 64, 65, 65}[size]
			}
			b.skipGolombs(values)
		}
	}
}

func skipReferenceSets(b *bits) {
	pictures := 0
	for set := range min(b.golomb(), 64) {
		if predicted := set > 0 && b.flag(); predicted {
			b.skip(1)
			b.golomb()
			candidates := pictures + 1
			for pictures = 0; candidates > 0; candidates-- {
				if used := b.flag(); used || b.flag() {
					pictures++
				}
			}
			continue
		}
		pictures = min(b.golomb()+b.golomb(), 32)
		for range pictures {
			b.golomb()
			b.skip(1)
		}
	}
}

func readSignal(b *bits) Signal {
	const freeAspect = 255
	signal := Signal{unspecified, unspecified, raster.Coding{Matrix: unspecified}}
	if !b.flag() {
		return signal
	}
	if b.flag() && b.read(8) == freeAspect {
		b.skip(32)
	}
	if overscan := b.flag(); overscan {
		b.skip(1)
	}
	if !b.flag() {
		return signal
	}
	b.skip(3)
	if signal.FullRange = b.flag(); b.flag() {
		signal.Primaries, signal.Transfer, signal.Matrix = b.read(8), b.read(8), b.read(8)
	}
	return signal
}
