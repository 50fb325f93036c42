package heif

import (
	"errors"
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/raster"
)

// mostDecoders bounds memory on machines with many cores.
const mostDecoders = 8

// reduce decodes tiles on several cores. Each row of tiles is reduced as a whole, so no seam shows.
func (l layout) reduce(size image.Point, o codec.Options) (raster.Layers, error) {
	m := &mosaic{layout: l, size: size, bands: map[int]*band{}}
	var taken atomic.Int64
	var group errgroup.Group
	for range min(runtime.GOMAXPROCS(0), mostDecoders, len(l.tiles)) {
		group.Go(func() error {
			decoder := codec.NewDecoder(o)
			defer decoder.Close()
			for i := int(taken.Add(1)) - 1; i < len(l.tiles); i = int(taken.Add(1)) - 1 {
				img := l.tiles[i].coded()
				img.Size, img.Signal = l.tile, l.signal
				if err := decoder.Decode(img, func(frame codec.Frame) error { return m.place(i, frame) }); err != nil {
					taken.Store(int64(len(l.tiles)))
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return raster.Layers{}, err
	}
	layers := raster.Layers{Planes: raster.Planes(m.reducers)}
	if !m.first.RGB {
		layers.Coding = &l.signal.Coding
	}
	return layers, nil
}

type mosaic struct {
	layout
	size image.Point

	mu       sync.Mutex
	first    codec.Frame
	reducers []*raster.Reducer
	bands    map[int]*band
}

// band is a row of tiles.
type band struct {
	planes []raster.Plane
	placed atomic.Int64
}

func (m *mosaic) place(index int, frame codec.Frame) error {
	row, column := index/m.columns, index%m.columns
	b, err := m.band(row, frame)
	if err != nil {
		return err
	}
	for i, plane := range b.planes {
		width := plane.Size.X / m.columns
		for y := range plane.Size.Y {
			copy(plane.Row(y)[column*width:], frame.Planes[i].Row(y)[:width])
		}
	}
	if int(b.placed.Add(1)) == m.columns {
		for i, plane := range b.planes {
			m.reducers[i].AddRows(row*plane.Size.Y, plane)
		}
		b.planes = nil
	}
	return nil
}

func (m *mosaic) band(row int, frame codec.Frame) (*band, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.reducers == nil {
		m.first = codec.Frame{Step: frame.Step, RGB: frame.RGB}
		for i := range frame.Planes {
			m.reducers = append(m.reducers, raster.NewReducer(m.window, frame.StepOf(i), m.size))
		}
	}
	if len(frame.Planes) != len(m.reducers) || frame.Step != m.first.Step {
		return nil, errors.New("the tiles differ in format")
	}
	if m.bands[row] == nil {
		m.bands[row] = new(band)
		for i := range frame.Planes {
			tile := raster.Subsampled(m.pitch, frame.StepOf(i))
			m.bands[row].planes = append(m.bands[row].planes, raster.NewPlane(image.Pt(m.columns*tile.X, tile.Y)))
		}
	}
	return m.bands[row], nil
}
