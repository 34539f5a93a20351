package render

import (
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/throng-sim/throng/internal/sketch"
)

type fonts struct{ title, body, small font.Face }

func newFonts(pen float32) (f fonts, err error) {
	for _, want := range []struct {
		face *font.Face
		file []byte
		size float32
	}{{&f.title, gobold.TTF, 17}, {&f.body, goregular.TTF, 13.5}, {&f.small, goregular.TTF, 11.5}} {
		parsed, err := opentype.Parse(want.file)
		if err != nil {
			return f, err
		}
		if *want.face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(want.size * pen), DPI: 72}); err != nil {
			return f, err
		}
	}
	return f, nil
}

// text writes from a point on the baseline.
func (c *canvas) text(face font.Face, at pixel, text string, color sketch.Color) {
	d := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(opaque(color)), Face: face, Dot: fixed.P(int(at.x), int(at.y))}
	d.DrawString(text)
}

// haloText stays readable over anything.
func (c *canvas) haloText(face font.Face, at pixel, text string, color sketch.Color) {
	for i := range 9 {
		c.text(face, at.moved(float32(i%3-1), float32(i/3-1)), text, sketch.Background)
	}
	c.text(face, at, text, color)
}

func measure(face font.Face, text string) float32 {
	return float32(font.MeasureString(face, text)) / 64
}

// shorten returns text on one line, cut to a width in pixels.
func shorten(face font.Face, text string, width float32) string {
	text = strings.Join(strings.Fields(text), " ")
	if measure(face, text) <= width {
		return text
	}
	kept := ""
	for _, r := range text {
		if measure(face, kept+string(r)+"…") > width {
			break
		}
		kept += string(r)
	}
	return kept + "…"
}

// wrap breaks text into lines of at most a width in pixels.
func wrap(face font.Face, text string, width float32) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && measure(face, lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(face, word, width))
		}
	}
	return lines
}
