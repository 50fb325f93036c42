package codec

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"parley/internal/fault"
)

const (
	// mostLeaked bounds an instance's memory between images, since libheif's wrapper frees none of them.
	mostLeaked = 24 << 20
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
	if err := s.start(p); err != nil {
		return err
	}
	ctx, total := context.Background(), answerBytes+outBytes+len(file)
	if total > math.MaxInt32 {
		return fault.TooHard()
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

func (s *sandbox) start(p *program) (err error) {
	if s.running == p && s.instance.Memory().Size() < mostLeaked {
		return nil
	}
	s.close()
	if err := p.prepare(s.cacheDir); err != nil {
		return err
	}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize")
	if s.instance, err = p.runtime.InstantiateModule(context.Background(), p.compiled, config); err == nil {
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
