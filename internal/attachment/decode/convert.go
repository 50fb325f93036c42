package decode

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"parley/internal/attachment/picture"
	"parley/internal/attachment/worker"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/timeline"
)

// ConvertCommand needs no runtime, and is its own worker.
func ConvertCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "convert IMAGE OUT.jpg",
		Short:   "Turn a picture into a JPEG that any model takes",
		Long:    "Turn a picture into a JPEG that any model takes: upright, in sRGB, at most 2048 pixels a side, with no location.",
		Example: "  parley convert photo.heic photo.jpg",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			name := filepath.Base(args[0])
			worker.DefaultCaps.Enforce(func() {
				fmt.Fprintf(os.Stderr, "parley: %q %v\n", name, fault.TooHard())
				os.Exit(1)
			})
			converted, err := convert(args[0], args[1])
			if err != nil {
				return fault.Named(name, err)
			}
			return os.WriteFile(args[1], converted.Data, 0o666)
		},
	}
}

func convert(from, to string) (none picture.Picture, _ error) {
	info, err := os.Stat(from)
	existing, _ := os.Stat(to)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return none, fault.Unreadable()
	case existing != nil && os.SameFile(info, existing):
		return none, fault.New(fault.Invalid, "would be overwritten. Give the result another name.")
	case info.Size() == 0:
		return none, fault.Empty()
	case info.Size() > timeline.MaxFile:
		return none, fault.TooLarge("100 MB")
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return none, fault.Unreadable()
	} else if picture.Sniff(data) == "" {
		return none, fault.New(fault.FileUnsupported, "is not a picture that Parley reads. Give it HEIC, AVIF, JPEG, PNG, WebP, GIF, TIFF or BMP.")
	}
	if pages := picture.Pages(data); pages > 1 {
		fmt.Fprintf(os.Stderr, "Only the first of its %d pages is converted.\n", pages)
	}
	return picture.JPEG(data, pictureOptions(paths.Default().Decoders()))
}
