package main

// supplement is what a component's own licence files leave out.
type supplement struct {
	note string
	// own are further files in the component, and kept are upstream's texts in build/licences.
	own, kept []string
}

var supplements = map[string]supplement{
	"github.com/gen2brain/heic": {
		note: `This module embeds libheif and libde265 as WebAssembly, under the GNU LGPL version 3.
Their source is at https://github.com/strukturag/libheif and https://github.com/strukturag/libde265,
and the module's lib/Makefile names the versions and builds them. To use your own build of either, put it
in a copy of the module as lib/heif.wasm.gz, and run this in Parley's source:

    go mod edit -replace github.com/gen2brain/heic=YOUR_COPY
    go run ./build binary`,
		own: []string{"lib/LICENSE.libheif", "lib/LICENSE.libde265"},
	},
	"github.com/gen2brain/avif": {
		note: "This module embeds libavif, libaom and libyuv as WebAssembly.",
		own:  []string{"lib/LICENSE.libavif", "lib/LICENSE.aom"},
		kept: []string{"libyuv.txt"},
	},
	"github.com/klippa-app/go-pdfium": {
		note: `This module embeds PDFium as WebAssembly, with the libraries and fonts that it is built from.
It is based in part on the work of the Independent JPEG Group, and of the FreeType Team (https://freetype.org).
The C and C++ libraries named last are in all of Parley's WebAssembly.`,
		kept: []string{"pdfium.txt", "c-libraries.txt"},
	},
	"github.com/wlynxg/chardet": {
		note: `This module is a port of Python's chardet (https://github.com/chardet/chardet), which was published under
the GNU LGPL version 2.1 or later. That text follows the module's own.`,
		kept: []string{"LGPL-2.1.txt"},
	},
	"katex": {
		note: `The KaTeX fonts are copyright 2009-2010 Design Science, Inc. and 2014-2018 Khan Academy,
with their names reserved, under the SIL Open Font License, which follows the package's own.`,
		kept: []string{"OFL-1.1.txt"},
	},
	"@shikijs/langs": {
		note: "Each grammar is under the licence of its own project, as listed at\nhttps://github.com/shikijs/textmate-grammars-themes/blob/main/packages/tm-grammars/NOTICE",
	},
	"@lobehub/icons-static-svg": {
		note: "Copyright 2023 LobeHub. Each mark belongs to the maker that it stands for.",
		kept: []string{"MIT.txt"},
	},
}
