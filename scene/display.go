package scene

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/throng-sim/throng/internal/document"
)

// Display says how to draw a scene. It never changes the simulation.
type Display struct {
	ShowPaths bool
	PathColor color.NRGBA
}

func (l *loader) loadDisplay() {
	t := l.root.Table("display")
	l.Display.ShowPaths = t.Key("show_paths").Bool(t.Given() || !l.root.Key("display").Given())
	l.Display.PathColor = colorOf(t.Key("path_color"))
}

func colorOf(v document.Value) color.NRGBA {
	digits := strings.TrimPrefix(v.Text("#ffb000"), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	var c []byte
	if _, err := fmt.Sscanf(digits, "%x", &c); err != nil || len(c) != 4 || len(digits) != 8 {
		v.Want(`a colour such as "#ffb000"`)
		return color.NRGBA{}
	}
	return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
}
