package viewer

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/sketch"
)

// A coloring is what the colours of the particles or of the waypoints stand for.
type coloring struct {
	By     string   `json:"by"`
	Legend []swatch `json:"legend"`
}

type swatch struct {
	Text  string       `json:"text"`
	Color sketch.Color `json:"color"`
}

// Neither list has red or pink, which are kept for stuck particles. Tags are darker, so
// that particles stand out on them.
var (
	kindColors = []sketch.Color{
		{0x7a, 0xdc, 0xff}, {0x62, 0xe8, 0x8b}, {0xb8, 0x9a, 0xff}, {0xff, 0xe0, 0x66},
		{0xff, 0x9d, 0x5c}, {0x4f, 0x8c, 0xff}, {0xd9, 0xd9, 0xd9}, {0x25, 0xb5, 0x9c},
	}
	ramp = []sketch.Color{{0x3c, 0x60, 0xd8}, {0x2f, 0xb4, 0xd0}, {0x62, 0xe8, 0x8b}, {0xd4, 0xf0, 0x5a}, {0xff, 0xfb, 0xc8}}
)

// readValues notes what the sampled particles are to be coloured by. It needs the
// engine, and so the lock. A page that has not chosen gets kinds if there are several.
func (v *Viewer) readValues(f *frame, by string) {
	e, kinds := v.run.Engine, len(v.scene.Settings.Kinds)
	if !slices.Contains([]string{"status", "kind", "speed", "density"}, by) {
		if by = "status"; kinds > 1 {
			by = "kind"
		}
	}
	f.Colors, f.values = coloring{By: by}, f.values[:0]
	if by == "kind" {
		for kind := range min(max(kinds, 1), len(kindColors)) {
			f.Colors.Legend = append(f.Colors.Legend, swatch{v.kindName(kind), kindColors[kind]})
		}
	}
	for i := 0; i < len(f.particles) && (by == "kind" || by == "speed"); i++ {
		s, _ := e.State(e.Handle(int(f.particles[i].Row)))
		if f.values = append(f.values, float64(s.Kind)); by == "speed" {
			f.values[i] = s.Velocity.Len()
		}
	}
}

// palette completes the legend, and returns the colour of each sampled particle.
func (f *frame) palette() func(i int) sketch.Color {
	switch f.Colors.By {
	case "status":
		return func(i int) sketch.Color { return sketch.StatusColor(f.particles[i].Status) }
	case "kind":
		return func(i int) sketch.Color { return kindColors[int(f.values[i])%len(kindColors)] }
	case "density":
		f.values = appendDensities(f.values, f.particles, f.State.Particles, f.spacing)
	}
	top, steps := 1.0, float64(len(ramp)-1)
	if len(f.values) > 0 && slices.Max(f.values) > 0 {
		top = roundScale(slices.Max(f.values))
	}
	for i := 0; i < len(ramp); i += 2 {
		f.Colors.Legend = append(f.Colors.Legend, swatch{fmt.Sprintf("%g", top*float64(i)/steps), ramp[i]})
	}
	return func(i int) sketch.Color {
		level := min(f.values[i]/top, 1) * steps
		below := min(int(level), len(ramp)-2)
		return ramp[below].Mix(ramp[below+1], float32(level)-float32(below))
	}
}

// roundScale rounds up to one of a few round numbers, so that the end of a scale does
// not change with every frame.
func roundScale(v float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, step := range []float64{1, 2, 3, 5} {
		if v <= 1.001*step*unit {
			return step * unit
		}
	}
	return 10 * unit
}

// appendDensities appends the particles in a square unit around each of a sample, as
// seen from above. Each is shared among the four nearest nodes of a grid, and reads
// them back alike (cloud in cell), so the grid does not show.
func appendDensities(dst []float64, sample []sketch.Particle, population int, spacing float64) []float64 {
	const mostCells = 200 // along a side
	box, radius := sketch.EmptyBox(), float32(0)
	for _, p := range sample {
		box.Add(p.At)
		radius = max(radius, p.Radius)
	}
	if radius > 0 {
		spacing = 4 * float64(radius)
	}
	cell := max(spacing, box.Size(0)/mostCells, box.Size(1)/mostCells, 1e-9)
	const side = mostCells + 2
	grid := make([]float64, side*side)
	eachNode := func(p sketch.Point, visit func(node *float64, share float64)) {
		x, fx := math.Modf((float64(p[0]) - float64(box.Lo[0])) / cell)
		y, fy := math.Modf((float64(p[1]) - float64(box.Lo[1])) / cell)
		at := int(y)*side + int(x)
		visit(&grid[at], (1-fx)*(1-fy))
		visit(&grid[at+1], fx*(1-fy))
		visit(&grid[at+side], (1-fx)*fy)
		visit(&grid[at+side+1], fx*fy)
	}
	each := float64(population) / float64(len(sample)) / (cell * cell)
	for _, p := range sample {
		eachNode(p.At, func(node *float64, share float64) { *node += share * each })
	}
	for _, p := range sample {
		density := 0.0
		eachNode(p.At, func(node *float64, share float64) { density += share * *node })
		dst = append(dst, density)
	}
	return dst
}

// groundColors returns each waypoint's colour. A page that has not chosen gets tags if
// there are any, unless there are gaps between islands to see.
func (v *Viewer) groundColors(by string) ([]sketch.Color, coloring) {
	g := v.ground
	if by != "tag" && (by == "island" || v.tags == nil || len(g.Islands) > len(v.run.Graphs)) {
		return g.Colors, coloring{By: "island"}
	}
	colors, c := slices.Repeat([]sketch.Color{sketch.IslandColor(0)}, len(g.Points)), coloring{By: "tag"}
	var used [32]bool
	used[0] = v.tags == nil
	for i, tag := range v.tags {
		colors[i], used[tag] = sketch.IslandColor(int(tag)), true
	}
	g.ShadeByHeight(colors)
	for tag := range used {
		if used[tag] {
			c.Legend = append(c.Legend, swatch{fmt.Sprint(tag), sketch.IslandColor(tag)})
		}
	}
	return colors, c
}
