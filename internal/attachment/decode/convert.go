package decode

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/attachment/picture"
	"parley/internal/attachment/worker"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/timeline"
)

const standardOutput = "-"

// ConvertCommand needs no runtime, and is its own worker.
func ConvertCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "convert IMAGE OUT.jpg",
		Short: "Turn a picture into a JPEG that any model takes",
		Long: "Turn a picture into a JPEG that any model takes: upright, in sRGB, at most 2048 pixels a side, with no location.\n\n" +
			"With - for OUT.jpg, it goes to standard output.",
		Example: "  parley convert photo.heic photo.jpg",
		Args:    cobra.MatchAll(cobra.ExactArgs(2), namesAJPEG),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := filepath.Base(args[0])
			worker.DefaultCaps.Enforce(func() {
				fmt.Fprintf(os.Stderr, "parley: %q %v\n", name, fault.TooHard())
				os.Exit(1)
			})
			converted, err := convert(args[0], args[1])
			if err != nil {
				return fault.Named(name, err)
			} else if args[1] == standardOutput {
				_, err = cmd.OutOrStdout().Write(converted.Data)
				return err
			}
			return os.WriteFile(args[1], converted.Data, 0o666)
		},
	}
}

// namesAJPEG refuses only the names of other formats, since scripts write to such as mktemp's tmp.Xa3f.
func namesAJPEG(_ *cobra.Command, args []string) error {
	if filepath.Clean(args[0]) == filepath.Clean(args[1]) {
		return nil // convert refuses that, for the graver cause
	}
	others := strings.Fields(".png .apng .gif .webp .tif .tiff .bmp .heic .heif .hif .avif .jxl .jp2 .ico .svg .psd .pdf")
	if extension := filepath.Ext(args[1]); slices.Contains(others, strings.ToLower(extension)) {
		return fmt.Errorf("convert writes only JPEG; name the result %q", strings.TrimSuffix(args[1], extension)+".jpg")
	}
	return nil
}

func convert(from, to string) (none picture.Picture, _ error) {
	info, err := os.Stat(from)
	existing, _ := os.Stat(to)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return none, fault.Missing()
	case err != nil:
		return none, fault.Unreadable()
	case info.IsDir():
		return none, fault.IsFolder()
	case to != standardOutput && existing != nil && os.SameFile(info, existing):
		return none, fault.New(fault.Invalid, "would be overwritten. Give the result another name.")
	case info.Size() > timeline.MaxFile:
		return none, fault.TooLarge("100 MB")
	}
	data, err := readWithinLimit(from)
	if err != nil {
		return none, err
	} else if picture.Sniff(data) == "" {
		return none, fault.New(fault.FileUnsupported, "is not a picture that Parley reads. Give it HEIC, AVIF, JPEG, PNG, WebP, GIF, TIFF or BMP.")
	}
	if pages := picture.Pages(data); pages > 1 {
		fmt.Fprintf(os.Stderr, "Only the first of its %d pages is converted.\n", pages)
	}
	return picture.JPEG(data, pictureOptions(paths.Default().Decoders()))
}

// readWithinLimit also reads a pipe, whose size shows only at its end.
func readWithinLimit(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Unreadable()
	}
	defer file.Close()
	switch data, err := io.ReadAll(io.LimitReader(file, timeline.MaxFile+1)); {
	case err != nil:
		return nil, fault.Unreadable()
	case len(data) == 0:
		return nil, fault.Empty()
	case len(data) > timeline.MaxFile:
		return nil, fault.TooLarge("100 MB")
	default:
		return data, nil
	}
}
