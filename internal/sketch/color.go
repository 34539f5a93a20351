package sketch

import (
	"fmt"
	"image/color"

	"github.com/throng-sim/throng"
)

// A Color is red, green and blue. As text it is "#rrggbb".
type Color [3]uint8

// The colours that do not depend on the scene.
var (
	Background  = Color{0x0d, 0x11, 0x19}
	TargetColor = Color{0xff, 0xff, 0xff}
	WallColor   = Color{0xc3, 0xcb, 0xdb}
	ClosedColor = Color{0xe8, 0x56, 0x2a}
	FloorColor  = Color{0x1f, 0x2a, 0x3c}
	ExitColor   = Color{0x3d, 0xe0, 0x7a}
	GateColor   = Color{0xc7, 0x9b, 0xff}
)

var statusColors = [...]Color{
	throng.Moving:  {0x7a, 0xdc, 0xff},
	throng.Arrived: {0x62, 0xe8, 0x8b},
	throng.NoPath:  {0xff, 0x3b, 0x4e},
	throng.Partial: {0xff, 0x70, 0xd6},
	throng.Waiting: {0xa9, 0xb0, 0xbf},
	throng.Crowded: {0x25, 0xb5, 0x9c},
	throng.Blocked: {0xff, 0x8a, 0x2a},
}

// StatusColor returns the colour of a particle.
func StatusColor(s throng.Status) Color {
	if int(s) >= len(statusColors) {
		s = throng.Waiting
	}
	return statusColors[s]
}

// Stuck reports whether a status means that the target cannot be reached.
func Stuck(s throng.Status) bool { return s == throng.NoPath || s == throng.Partial }

// The largest island is quiet, so that the others stand out. None is red, which
// is kept for stuck particles.
var islandColors = [...]Color{
	{0x4c, 0x5d, 0x7e},
	{0x9a, 0x72, 0xf0}, {0x2f, 0xb0, 0x86}, {0xb8, 0xb2, 0x3e}, {0x3f, 0x86, 0xf0},
	{0xc4, 0x84, 0x58}, {0x78, 0xb8, 0x48}, {0xb8, 0x6c, 0xb8}, {0x38, 0xa8, 0xb8},
}

// IslandColor returns the colour of an island, by its rank in size from 0.
func IslandColor(rank int) Color {
	if rank == 0 {
		return islandColors[0]
	}
	return islandColors[1+(rank-1)%(len(islandColors)-1)]
}

// Flatten returns a colour as it looks over the background.
func Flatten(c color.NRGBA) Color { return Background.Mix(Color{c.R, c.G, c.B}, float32(c.A)/255) }

// Mix returns the colour that is the share t of the way from c to d.
func (c Color) Mix(d Color, t float32) Color {
	for i := range c {
		c[i] = uint8(float32(c[i]) + float32((float32(d[i])-float32(c[i]))*t) + 0.5)
	}
	return c
}

// MarshalText implements [encoding.TextMarshaler].
func (c Color) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%x", c[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Color) UnmarshalText(text []byte) error {
	var levels []byte
	if _, err := fmt.Sscanf(string(text), "#%x", &levels); err != nil || len(text) != 7 || len(levels) != len(c) {
		return fmt.Errorf("%q is not a colour: write it like \"#ffb000\"", text)
	}
	*c = Color(levels)
	return nil
}
