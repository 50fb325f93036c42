package codec

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"runtime"
	"sync"
	_ "unsafe" // for go:linkname

	_ "github.com/gen2brain/avif" // for avifWasm
	_ "github.com/gen2brain/heic" // for heifWasm
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// Only the WebAssembly of these two modules is used: their own hosts compile it on every run, and
// heic's returns freed memory. Build with the tag nodynamic, or both search for libraries at start-up.

//go:linkname heifWasm github.com/gen2brain/heic.heifWasm
var heifWasm []byte

//go:linkname avifWasm github.com/gen2brain/avif.decodeWasm
var avifWasm []byte

var (
	libheif = program{packed: &heifWasm}
	libavif = program{packed: &avifWasm}
)

// program is compiled once in a process, on first use.
type program struct {
	packed *[]byte

	once     sync.Once
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	err      error
}

func (p *program) prepare(cacheDir string) error {
	p.once.Do(func() {
		// A cache that cannot be read or written costs only time.
		if p.err = p.compile(cacheDir); p.err != nil && cacheDir != "" {
			p.err = p.compile("")
		}
	})
	return p.err
}

func (p *program) compile(cacheDir string) error {
	unpacked, err := gzip.NewReader(bytes.NewReader(*p.packed))
	if err != nil {
		return err
	}
	wasm, err := io.ReadAll(unpacked)
	if err != nil {
		return err
	}
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false)
	if cacheDir != "" {
		cache, err := wazero.NewCompilationCacheWithDir(cacheDir)
		if err != nil {
			return err
		}
		config = config.WithCompilationCache(cache)
	}
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	p.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, p.runtime); err != nil {
		return err
	}
	p.compiled, err = p.runtime.CompileModule(ctx, wasm)
	return err
}
