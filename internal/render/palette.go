package render

import (
	"image"
	"math"

	"github.com/throng-sim/throng/internal/sketch"
)

const (
	paletteSize = 255 // the last of a GIF's 256 indexes is transparent
	shadeBits   = 6   // of each level that tell shades apart
)

// A palette holds the colours of a whole animation, so that none flickers.
type palette struct {
	colors  []sketch.Color
	indexOf []uint8 // by shade: the nearest colour's index plus 1, once it is known
}

func shadeOf(c sketch.Color) int {
	const drop = 8 - shadeBits
	return int(c[0]>>drop)<<(2*shadeBits) | int(c[1]>>drop)<<shadeBits | int(c[2]>>drop)
}

// newPalette takes the key colours at several strengths, and then whichever
// colour of the picture is worst served, until it is full.
func newPalette(picture *image.RGBA, keys []sketch.Color) *palette {
	type shade struct {
		color       sketch.Color
		count, miss int
	}
	var shades []shade
	places := map[int]int{}
	for i := 0; i < len(picture.Pix); i += 4 {
		color := sketch.Color(picture.Pix[i:])
		if place, seen := places[shadeOf(color)]; seen {
			shades[place].count++
		} else {
			places[shadeOf(color)] = len(shades)
			shades = append(shades, shade{color, 1, math.MaxInt32})
		}
	}

	p := &palette{indexOf: make([]uint8, 1<<(3*shadeBits))}
	take := func(color sketch.Color) {
		p.colors = append(p.colors, color)
		for i, s := range shades {
			shades[i].miss = min(s.miss, difference(s.color, color))
		}
	}
	take(sketch.Background)
	for _, key := range keys {
		for _, strength := range []float32{1, 0.8, 0.6, 0.4, 0.2} {
			take(sketch.Background.Mix(key, strength))
		}
	}
	for len(p.colors) < paletteSize {
		worst := shades[0]
		for _, s := range shades {
			if s.miss*s.count > worst.miss*worst.count {
				worst = s
			}
		}
		take(worst.color)
	}
	return p
}

func (p *palette) index(color sketch.Color) uint8 {
	known := &p.indexOf[shadeOf(color)]
	if *known == 0 {
		least := math.MaxInt
		for i, candidate := range p.colors {
			if d := difference(color, candidate); d < least {
				least, *known = d, uint8(i+1)
			}
		}
	}
	return *known - 1
}

func (p *palette) reduce(picture *image.RGBA) *image.Paletted {
	reduced := image.NewPaletted(picture.Rect, nil)
	for _, color := range p.colors {
		reduced.Palette = append(reduced.Palette, opaque(color))
	}
	for i := range reduced.Pix {
		reduced.Pix[i] = p.index(sketch.Color(picture.Pix[4*i:]))
	}
	return reduced
}

func difference(a, b sketch.Color) (sum int) {
	for i := range a {
		d := int(a[i]) - int(b[i])
		sum += d * d
	}
	return sum
}
