package codec

import (
	"image"
	"unsafe"

	"parley/internal/attachment/picture/raster"
)

// library is the part of de265.h in use. libheif would convert each image, where its bare planes are wanted.
type library struct {
	start       func() int32
	newDecoder  func() uintptr
	freeDecoder func(decoder uintptr) int32
	push        func(decoder uintptr, unit *byte, length int32, time int64, user uintptr) int32
	flush       func(decoder uintptr) int32
	work        func(decoder uintptr, more *int32) int32
	warning     func(decoder uintptr) int32
	peek        func(decoder uintptr) uintptr
	width       func(picture uintptr, channel int32) int32
	height      func(picture uintptr, channel int32) int32
	depth       func(picture uintptr, channel int32) int32
	plane       func(picture uintptr, channel int32, stride *int32) *byte
}

func (l *library) functions() map[string]any {
	return map[string]any{
		"de265_init": &l.start, "de265_new_decoder": &l.newDecoder, "de265_free_decoder": &l.freeDecoder,
		"de265_push_NAL": &l.push, "de265_flush_data": &l.flush, "de265_decode": &l.work,
		"de265_get_warning": &l.warning, "de265_peek_next_picture": &l.peek,
		"de265_get_image_width": &l.width, "de265_get_image_height": &l.height,
		"de265_get_bits_per_pixel": &l.depth, "de265_get_image_plane": &l.plane,
	}
}

// The warnings of libde265 which mean that a part of the picture is wrong.
const (
	warnSliceEndsEarly = 1002
	warnOutsidePicture = 1004
	warnSliceHeader    = 1007
)

func (l *library) decode(s stream, use func(Frame) error) error {
	decoder := l.newDecoder()
	if decoder == 0 {
		return errUndecodable
	}
	defer l.freeDecoder(decoder)
	picture := l.run(decoder, s.units)
	if picture == 0 {
		return errUndecodable
	}
	frame := Frame{Step: s.step}
	for channel := range int32(s.planes) {
		var stride int32
		pix, size := l.plane(picture, channel, &stride), image.Pt(int(l.width(picture, channel)), int(l.height(picture, channel)))
		depth := s.depths[channel]
		if pix == nil || size != raster.Subsampled(s.size, frame.StepOf(int(channel))) || int(l.depth(picture, channel)) != depth {
			return errUndecodable
		}
		length := (size.Y-1)*int(stride) + size.X*sampleBytes(depth)
		frame.Planes = append(frame.Planes, planeOf(unsafe.Slice(pix, length), int(stride), size, depth, s.signal.FullRange))
	}
	return use(frame)
}

// run returns the first picture, or 0.
func (l *library) run(decoder uintptr, units [][]byte) (picture uintptr) {
	for _, unit := range units {
		if l.push(decoder, &unit[0], int32(len(unit)), 0, 0) != 0 {
			return 0
		}
	}
	l.flush(decoder)
	for more := int32(1); picture == 0 && more != 0 && l.work(decoder, &more) == 0; {
		picture = l.peek(decoder)
	}
	for {
		switch l.warning(decoder) {
		case 0:
			return picture
		case warnSliceEndsEarly, warnOutsidePicture, warnSliceHeader:
			return 0
		}
	}
}
