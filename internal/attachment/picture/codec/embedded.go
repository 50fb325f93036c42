package codec

import (
	"encoding/binary"
	"image"

	"parley/internal/attachment/picture/raster"
)

// decodeHEVC asks for 4:4:4, because libheif goes there from any format and the way back blurs.
func (s *sandbox) decodeHEVC(st stream, use func(Frame) error) error {
	// The program copies planes with libheif's padding, and does not say how wide that is.
	strideOf := func(plane int) int { return (max(64, (st.size.X+1)&^1)*sampleBytes(st.depths[plane]) + 15) &^ 15 }
	file := wrapHEVC(st)
	args := func(in, answers, out uint64) []uint64 {
		return []uint64{in, uint64(len(file)), 0, answers, answers + 4, answers + 8, answers + 12, answers + 16, out}
	}
	outBytes := (strideOf(0) + (st.planes-1)*strideOf(1)) * st.size.Y
	return s.decode(&libheif, file, outBytes, args, func(_ func(int) int, out []byte) error {
		frame := Frame{Step: image.Pt(1, 1)}
		for i := range st.planes {
			plane := planeOf(out, strideOf(i), st.size, st.depths[i], st.signal.FullRange)
			if i > 0 && st.step.Y == 2 {
				mendBorder(plane)
			}
			frame.Planes, out = append(frame.Planes, plane), out[strideOf(i)*st.size.Y:]
		}
		return use(frame)
	})
}

func wrapHEVC(st stream) []byte {
	const chromaAt, chroma444, fourByteLengths = 16, 3, 3
	config := make([]byte, configHeader+1)
	config[0], config[chromaAt], config[configHeader-1] = 1, chroma444, fourByteLengths
	var data []byte
	for _, unit := range st.units {
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(unit))), unit...)
	}
	// With any other signal libheif might convert the samples.
	plain := &Signal{1, 13, raster.Coding{Matrix: raster.MatrixBT601, FullRange: true}}
	return wrap(Image{HEVC, config, data, st.size, plain}, st.planes == 1)
}

// mendBorder redraws the outermost chroma, which libheif 1.18 takes from the wrong place when it
// enlarges 4:2:0. The two samples within are 3:1 and 1:3 blends of the right one and its neighbour.
func mendBorder(p raster.Plane) {
	if min(p.Size.X, p.Size.Y) < 4 {
		return
	}
	mend := func(at, inward int) {
		p.Pix[at] = byte(min(max((3*int(p.Pix[at+inward])-int(p.Pix[at+2*inward]))/2, 0), 255))
	}
	for x := range p.Size.X {
		mend(x, p.Stride)
		mend((p.Size.Y-1)*p.Stride+x, -p.Stride)
	}
	for y := range p.Size.Y {
		mend(y*p.Stride, 1)
		mend(y*p.Stride+p.Size.X-1, -1)
	}
}

// decodeAV1 gets RGBA from the program, with two bytes a sample if the image is deeper than 8 bits.
func (s *sandbox) decodeAV1(img Image, use func(Frame) error) error {
	const highDepth = 0x40
	if len(img.Config) < 4 {
		return errUndecodable
	}
	sample := 1
	if img.Config[2]&highDepth != 0 {
		sample = 2
	}
	file := wrap(img, false)
	args := func(in, answers, out uint64) []uint64 {
		return []uint64{in, uint64(len(file)), 0, 0, answers, answers + 4, answers + 8, answers + 12, answers + 16, out}
	}
	return s.decode(&libavif, file, 4*sample*img.Size.X*img.Size.Y, args, func(answer func(int) int, out []byte) error {
		if image.Pt(answer(0), answer(1)) != img.Size || sampleBytes(answer(2)) != sample {
			return errUndecodable
		}
		frame := Frame{Step: image.Pt(1, 1), RGB: true}
		for channel := range 3 {
			plane := raster.NewPlane(img.Size)
			raster.Pick(plane.Pix, out[(channel+1)*sample-1:], 4*sample)
			frame.Planes = append(frame.Planes, plane)
		}
		return use(frame)
	})
}
