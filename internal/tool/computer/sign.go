package computer

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"parley/internal/notify/desktop"
	"parley/internal/tool/computer/screen"
)

var red = color.RGBA{0xd2, 0x2f, 0x39, 0xff}

// sign is in English where the system has no font for the language.
func sign(language desktop.Language) screen.Sign {
	return func(height int, escape bool) *image.RGBA {
		english, chinese := "A Parley agent is controlling this computer. Click here to stop.", "Parley 的 Agent 正在操作這台電腦。點這裡即可停止。"
		if escape {
			english, chinese = "A Parley agent is controlling this computer. Press Esc or click here to stop.", "Parley 的 Agent 正在操作這台電腦。按 Esc 或點這裡即可停止。"
		}
		size := max(15, height/68)
		if language == desktop.Chinese {
			if picture := inSystemFont(chinese, size); picture != nil {
				return picture
			}
		}
		own, _ := opentype.Parse(gomedium.TTF)
		return lettered(own, english, size)
	}
}

func inSystemFont(text string, size int) *image.RGBA {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	match, _ := exec.CommandContext(ctx, "fc-match", "--format", "%{index} %{file}", "sans-serif:lang=zh-tw:charset=41 96fb").Output()
	number, path, _ := strings.Cut(string(match), " ")
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	collection, err := opentype.ParseCollectionReaderAt(file)
	if err != nil {
		return nil
	}
	index, _ := strconv.Atoi(number)
	typeface, err := collection.Font(index & 0xffff) // the rest names a variation
	if err != nil {
		return nil
	}
	return lettered(typeface, text, size)
}

// lettered returns nil if the font lacks a character.
func lettered(typeface *opentype.Font, text string, size int) *image.RGBA {
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil || strings.ContainsFunc(text, func(r rune) bool { _, _, drawn := face.GlyphBounds(r); return !drawn }) {
		return nil
	}
	picture := image.NewRGBA(image.Rect(0, 0, font.MeasureString(face, text).Ceil()+2*size, size*9/4))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect.Inset(1), image.NewUniform(red), image.Point{}, draw.Src)
	(&font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(size, size*3/2)}).DrawString(text)
	return picture
}
