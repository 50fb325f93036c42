package codec

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"parley/internal/fault"
)

const (
	// mostLeaked bounds an instance's memory between images, since libheif's wrapper frees none of them.
	mostLeaked = 24 << 20
	// roomToWork is about how many times its input and output a program needs.
	roomToWork = 8
	// answerBytes has room for the numbers that either program reports.
	answerBytes = 32
)

// sandbox runs one program on image after image.
type sandbox struct {
	cacheDir string
	running  *program
	instance api.Module
}

// arguments lays out a call of a program's decode function from the addresses of its buffers.
type arguments func(file, answers, out uint64) []uint64

// decode lends what the program wrote to use: its answers, and outBytes of pixels.
func (s *sandbox) decode(p *program, file []byte, outBytes int, args arguments, use func(answer func(int) int, out []byte) error) error {
	ctx, total := context.Background(), answerBytes+outBytes+len(file)
	if total > math.MaxInt32 {
		return fault.TooHard()
	}
	if err := s.start(p, mostLeaked+roomToWork*total); err != nil {
		return err
	}
	got, err := s.instance.ExportedFunction("malloc").Call(ctx, uint64(total))
	if err != nil || uint32(got[0]) == 0 {
		return fault.TooHard().Because(err)
	}
	answers := uint64(uint32(got[0]))
	out := answers + answerBytes
	in := out + uint64(outBytes)
	s.instance.Memory().Write(uint32(in), file)
	if got, err = s.instance.ExportedFunction("decode").Call(ctx, args(in, answers, out)...); err != nil || uint32(got[0]) == 0 {
		s.close()
		return errUndecodable
	}
	written, _ := s.instance.Memory().Read(uint32(answers), uint32(answerBytes+outBytes))
	answer := func(i int) int { return int(binary.LittleEndian.Uint32(written[4*i:])) }
	if err := use(answer, written[answerBytes:]); err != nil {
		return err
	}
	_, err = s.instance.ExportedFunction("free").Call(ctx, answers)
	return err
}

func (s *sandbox) start(p *program, reserve int) (err error) {
	if s.running == p && s.instance.Memory().Size() < mostLeaked {
		return nil
	}
	s.close()
	if err := p.prepare(s.cacheDir); err != nil {
		return err
	}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize")
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(func(_, most uint64) experimental.LinearMemory {
		return &memory{make([]byte, 0, min(uint64(reserve), most))}
	}))
	if s.instance, err = p.runtime.InstantiateModule(ctx, p.compiled, config); err == nil {
		s.running = p
	}
	return err
}

func (s *sandbox) close() {
	if s.running != nil {
		_ = s.instance.Close(context.Background())
	}
	s.running, s.instance = nil, nil
}

// memory grows within room reserved at the start, where wazero's own would leave a copy behind at each step.
type memory struct{ bytes []byte }

func (m *memory) Reallocate(size uint64) []byte {
	m.bytes = slices.Grow(m.bytes, int(size)-len(m.bytes))[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }
