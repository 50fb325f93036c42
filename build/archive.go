package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// writeArchive writes a .zip or a .tar.gz that holds one folder, named after it. It lists no
// folders, so unpacking it over /usr/local changes the owner and the mode of none.
func writeArchive(path string, date time.Time, files []file) error {
	write, folder := writeTarball, strings.TrimSuffix(filepath.Base(path), ".tar.gz")
	if name, isZip := strings.CutSuffix(folder, ".zip"); isZip {
		write, folder = writeZip, name
	}
	files = under(folder, files)
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	var archive bytes.Buffer
	if err := write(&archive, date, files); err != nil {
		return err
	}
	return file{path, archive.Bytes(), 0o644}.write()
}

func writeTarball(to io.Writer, date time.Time, files []file) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: filepath.ToSlash(f.path), Mode: int64(f.mode), Size: int64(len(f.content)), ModTime: date}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(to io.Writer, date time.Time, files []file) error {
	archive := zip.NewWriter(to)
	for _, f := range files {
		header := &zip.FileHeader{Name: filepath.ToSlash(f.path), Method: zip.Deflate, Modified: date}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
