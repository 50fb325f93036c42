package engine

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf16"

	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"
)

const scratchBytes = 64

var errNoMemory = errors.New("PDFium is out of memory")

// instance is one running copy of PDFium. After its first failure, which err keeps, every call returns 0.
type instance struct {
	ctx       context.Context
	module    api.Module
	functions map[string]api.Function
	stack     [10]uint64
	// scratch is where calls put small answers.
	scratch int
	err     error
}

func (e *Engine) start(file []byte) (*instance, error) {
	ctx := context.WithValue(context.Background(), fileKey{}, file)
	config := wazy.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
		WithFSConfig(wazy.NewFSConfig().WithFSMount(fontFiles(), "/"))
	module, err := e.runtime.InstantiateModule(ctx, e.compiled, config)
	if err != nil {
		return nil, err
	}
	in := &instance{ctx: ctx, module: module, functions: map[string]api.Function{}}
	in.call("FPDF_InitLibrary")
	in.scratch = in.allocate(scratchBytes)
	return in, nil
}

// call runs a function whose arguments and result are all 32-bit integers or pointers.
func (in *instance) call(name string, args ...int) int {
	if in.err != nil {
		return 0
	}
	function := in.functions[name]
	if function == nil {
		function = in.module.ExportedFunction(name)
		in.functions[name] = function
	}
	for i, arg := range args {
		in.stack[i] = uint64(uint32(arg))
	}
	if err := function.CallWithStack(in.ctx, in.stack[:]); err != nil {
		in.err = fmt.Errorf("call %s: %w", name, err)
		return 0
	}
	return int(int32(in.stack[0]))
}

// callDouble runs a function that returns a double.
func (in *instance) callDouble(name string, args ...int) float64 {
	if in.call(name, args...); in.err != nil {
		return 0
	}
	return api.DecodeF64(in.stack[0])
}

// callString runs a function whose last two arguments are a buffer for UTF-16 text and its size.
func (in *instance) callString(name string, args ...int) string {
	size := in.call(name, append(args, 0, 0)...)
	if size <= 2 {
		return ""
	}
	buffer := in.allocate(size)
	defer in.call("free", buffer)
	in.call(name, append(args, buffer, size)...)
	return string(utf16.Decode(in.units(buffer, size/2-1)))
}

func (in *instance) allocate(size int) int {
	at := in.call("calloc", size, 1)
	if at == 0 && in.err == nil {
		in.err = errNoMemory
	}
	return at
}

// bytes is a view of PDFium's memory, good until the next call.
func (in *instance) bytes(at, size int) []byte {
	view, ok := in.module.Memory().Read(uint32(at), uint32(size))
	if !ok {
		in.err = errNoMemory
		return make([]byte, size)
	}
	return view
}

func (in *instance) units(at, count int) []uint16 {
	view, units := in.bytes(at, 2*count), make([]uint16, count)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(view[2*i:])
	}
	return units
}

// key puts a short C string in scratch.
func (in *instance) key(name string) int {
	copy(in.bytes(in.scratch, scratchBytes), name+"\x00")
	return in.scratch
}

// floats returns the floats that a call left in scratch.
func (in *instance) floats() (values [6]float64) {
	view := in.bytes(in.scratch, scratchBytes)
	for i := range values {
		values[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(view[4*i:])))
	}
	return values
}

// double returns one of the doubles that a call left in scratch.
func (in *instance) double(index int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(in.bytes(in.scratch+8*index, 8)))
}

// rect returns the FS_RECTF that a call left in scratch.
func (in *instance) rect() Rect {
	v := in.floats()
	return Rect{min(v[0], v[2]), min(v[1], v[3]), max(v[0], v[2]), max(v[1], v[3])}
}
