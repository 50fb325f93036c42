package listing

import (
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// share is the least number of files that is worth a goroutine.
const share = 500

// Examine tells which of the paths are files and which folders, in their order. It drops
// those that are gone or lie behind a link. A file that cannot be examined has fs.ModeIrregular.
func Examine(folder string, paths []string) (files []File, folders []string) {
	files = make([]File, len(paths))
	size := max(share, len(paths)/runtime.GOMAXPROCS(0)+1)
	var workers sync.WaitGroup
	for start := 0; start < len(paths); start += size {
		workers.Go(func() {
			e := examiner{base: base{path: folder}, real: map[string]bool{"": true}}
			defer e.close()
			for i := start; i < min(start+size, len(paths)); i++ {
				files[i] = e.examine(strings.TrimSuffix(paths[i], "/"))
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(files, func(file File) bool {
		if file.Mode.IsDir() {
			folders = append(folders, file.Path)
		}
		return file.Path == "" || file.Mode.IsDir()
	}), folders
}

type examiner struct {
	base
	// real says of a folder whether no link leads to it.
	real map[string]bool
}

func (e *examiner) examine(path string) File {
	// An index may hold any name.
	if !e.isReal(parent(path)) || path == "." || path == ".." || strings.HasSuffix(path, "/..") {
		return File{}
	}
	stamp, exists := e.lstat(path)
	if !exists {
		return File{}
	}
	return File{path, stamp}
}

func (e *examiner) isReal(folder string) bool {
	is, known := e.real[folder]
	if !known {
		mode := e.examine(folder).Mode
		is = mode.IsDir() || mode == fs.ModeIrregular
		e.real[folder] = is
	}
	return is
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }
