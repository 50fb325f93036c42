package pdf

import (
	"bytes"
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"parley/internal/attachment/pdf/engine"
	"parley/internal/fault"
)

const (
	// Each worker has an instance of the engine, with its own copy of the fonts.
	mostWorkers, leastPagesEach = 4, 8

	damagedPage = "[This page is damaged and could not be read.]"
)

var errIncomplete = errors.New("parts of the PDF are missing")

// Document is what a PDF says.
type Document struct {
	Pages []Page
	// Encrypted files are those that opened with the empty password. Providers refuse them.
	Encrypted bool
	// HidesFiles is true if it holds files whose streams do not say what they are, which WithoutLocation would pass over.
	HidesFiles bool
}

// Read returns the text of every page. A damaged page among good ones says so in its text.
// Progress, which may be nil, gets the share done, from one goroutine at a time.
func (r *Reader) Read(data []byte, progress func(done float64)) (Document, error) {
	file, err := r.open(data)
	if err != nil {
		return Document{}, err
	}
	encrypted, repaired := file.Encrypted, file.Repaired()
	job := &reading{reader: r, data: data, progress: progress, pages: make([]Page, file.Pages)}
	job.files.Store(int64(file.Files()))
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers, file.Pages/leastPagesEach) - 1 {
		workers.Go(func() { job.work(nil) })
	}
	job.work(file)
	workers.Wait()

	unread := func(p Page) bool { return p == Page{} || p.Text == damagedPage }
	nothingRead := !slices.ContainsFunc(job.pages, func(p Page) bool { return !unread(p) })
	cutShort := !bytes.Contains(data[max(0, len(data)-margin):], []byte("%%EOF"))
	switch {
	case nothingRead && (repaired || job.failure != nil), cutShort && repaired && slices.ContainsFunc(job.pages, unread):
		return Document{}, fault.Damaged(cmp.Or(job.failure, errIncomplete))
	case nothingRead:
		return Document{}, fault.Empty()
	}
	return Document{Pages: job.pages, Encrypted: encrypted, HidesFiles: hidesFiles(data, int(job.files.Load()))}, nil
}

// reading shares the pages of a file among workers.
type reading struct {
	reader *Reader
	data   []byte
	taken  atomic.Int64
	// files counts those attached to the document and to the pages read so far.
	files atomic.Int64

	mu       sync.Mutex
	pages    []Page
	done     int
	failure  error
	progress func(done float64)
}

// work reads pages until none is left. It opens the file if it is given none, and again after a page stops the engine.
func (j *reading) work(file *engine.Document) {
	for index := int(j.taken.Add(1)) - 1; index < len(j.pages); index = int(j.taken.Add(1)) - 1 {
		var page Page
		var err error
		if file == nil {
			file, err = j.reader.open(j.data)
		}
		if err == nil {
			err = file.WithPage(index, func(p *engine.Page) {
				page = readPage(p)
				j.files.Add(int64(p.Files))
			})
			if file.Err() != nil {
				file.Close()
				file = nil
			}
		}
		j.finish(index, page, err)
	}
	if file != nil {
		file.Close()
	}
}

func (j *reading) finish(index int, page Page, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.pages[index] = page; err != nil {
		j.pages[index], j.failure = Page{Text: damagedPage}, err
	}
	if j.done++; j.progress != nil {
		j.progress(float64(j.done) / float64(len(j.pages)))
	}
}
