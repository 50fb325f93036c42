// Package engine runs PDFium as WebAssembly. It sees the PDF that it is given and one built-in
// font, and nothing of the machine.
package engine

import (
	"context"
	"runtime"
	_ "unsafe" // for go:linkname

	_ "github.com/klippa-app/go-pdfium/webassembly" // for pdfiumWasm
	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"
	"github.com/samyfodil/wazy/imports/wasi_snapshot_preview1"
)

// Only go-pdfium's WebAssembly is used: its own host allocates on every call, and links all of its API.
//
//go:linkname pdfiumWasm github.com/klippa-app/go-pdfium/internal/pdfium_wasm.Module
var pdfiumWasm []byte

// Engine is compiled PDFium. It is safe for concurrent use.
//
// It runs on wazy, a fork of wazero with the same API, which reads a PDF in about 70% of the time.
type Engine struct {
	runtime  wazy.Runtime
	compiled wazy.CompiledModule
}

// Compile takes seconds, unless cacheDir holds the result of an earlier run.
func Compile(cacheDir string) (*Engine, error) {
	engine, err := compile(cacheDir)
	if err != nil && cacheDir != "" {
		return compile("") // A cache that cannot be read or written costs only time.
	}
	return engine, err
}

func compile(cacheDir string) (*Engine, error) {
	config := wazy.NewRuntimeConfig().WithDebugInfoEnabled(false).
		WithCoreFeatures(api.CoreFeaturesV2 | api.CoreFeatureExceptionHandling)
	if cacheDir != "" {
		cache, err := wazy.NewCompilationCacheWithDir(cacheDir)
		if err != nil {
			return nil, err
		}
		config = config.WithCompilationCache(cache)
	}
	ctx := api.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	host := wazy.NewRuntimeWithConfig(ctx, config)
	compiled, err := host.CompileModule(ctx, pdfiumWasm)
	if err != nil {
		return nil, err
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, host); err != nil {
		return nil, err
	}
	callbacks := host.NewHostModuleBuilder("env")
	for _, imported := range compiled.ImportedFunctions() {
		module, name, _ := imported.Import()
		if module != "env" {
			continue
		}
		callback := api.GoModuleFunc(func(_ context.Context, _ api.Module, stack []uint64) { clear(stack) })
		if name == "FPDF_FILEACCESS_CB" {
			callback = readBlock
		}
		callbacks.NewFunctionBuilder().WithGoModuleFunction(callback, imported.ParamTypes(), imported.ResultTypes()).Export(name)
	}
	_, err = callbacks.Instantiate(ctx)
	return &Engine{host, compiled}, err
}

type fileKey struct{}

// readBlock hands PDFium the part of the file that it asks for, so no instance needs a copy of all of it.
func readBlock(ctx context.Context, module api.Module, stack []uint64) {
	file, _ := ctx.Value(fileKey{}).([]byte)
	from, to := uint64(uint32(stack[1])), uint32(stack[2])
	end := from + uint64(uint32(stack[3]))
	stack[0] = 0
	if end <= uint64(len(file)) && module.Memory().Write(to, file[from:end]) {
		stack[0] = 1
	}
}
