package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng"
)

// countRamp runs from the quietest street that anyone entered to the busiest.
var countRamp = ramp{{0x2f, 0x4f, 0x8f}, {0x8a, 0x4f, 0xb0}, {0xe8, 0x5c, 0x6a}, {0xfb, 0xb0, 0x4a}, {0xff, 0xf6, 0xc8}}

// A street is all the edges along one line between two of the ground's points, either way.
type street struct {
	ends    [2]uint32
	bends   []throng.Vec
	entered int64
}

// A streetMap holds the streets between each two points, by those points in rising order.
type streetMap map[[2]uint32][]*street

func pairOf(ends [2]uint32) [2]uint32 { return [2]uint32{min(ends[0], ends[1]), max(ends[0], ends[1])} }

// on returns the street that an edge runs along, and adds it if it is new.
func (m streetMap) on(ends [2]uint32, bends []throng.Vec) *street {
	if pairOf(ends) != ends {
		ends, bends = pairOf(ends), slices.Clone(bends)
		slices.Reverse(bends)
	}
	i := slices.IndexFunc(m[ends], func(s *street) bool { return slices.Equal(s.bends, bends) })
	if i < 0 {
		i, m[ends] = len(m[ends]), append(m[ends], &street{ends: ends, bends: bends})
	}
	return m[ends][i]
}

// streets returns the edges of the graphs that have shapes or, with counts, of all graphs.
func (p *painter) streets() streetMap {
	all, e, first := streetMap{}, p.run.Engine, 0
	for i, built := range e.Graphs() {
		given := p.run.Graphs[i]
		if first += built.Len(); given.Shapes == nil && !p.options.ByCount {
			continue
		}
		pointOf := make(map[int64]uint32, built.Len())
		for row := range built.Len() {
			id, _ := built.Waypoint(row)
			pointOf[id] = uint32(first - built.Len() + row)
		}
		byRow := make([]*street, len(given.Edges))
		for row, edge := range given.Edges {
			var bends []throng.Vec
			if given.Shapes != nil {
				bends = given.Shapes[row]
			}
			byRow[row] = all.on([2]uint32{pointOf[edge.From], pointOf[edge.To]}, bends)
		}
		for c := range e.EdgeCounts() {
			switch {
			case c.GraphName != built.Name() || c.Index < 0:
			case c.Row >= 0:
				byRow[c.Row].entered += c.Entered
			default:
				all.on([2]uint32{pointOf[c.From], pointOf[c.To]}, nil).entered += c.Entered
			}
		}
	}
	return all
}

func (p *painter) paintStreet(s *street, places []pixel, width float32, ink ink) {
	from := places[s.ends[0]]
	for _, bend := range s.bends {
		to := p.camera.project(p.space.Point(bend))
		p.canvas.line(from, to, width, ink)
		from = to
	}
	p.canvas.line(from, places[s.ends[1]], width, ink)
}

// paintCounts draws the streets that anyone entered, the busiest on top. Colour and width go by
// the square root of the count, or a few main roads would hide all the rest.
func (p *painter) paintCounts(streets streetMap, places []pixel, width float32) {
	var used []*street
	for _, edge := range p.ground.Edges {
		for _, s := range streets[pairOf(edge)] {
			if s.entered > 0 {
				used = append(used, s)
			}
		}
		delete(streets, pairOf(edge))
	}
	slices.SortStableFunc(used, func(a, b *street) int { return cmp.Compare(a.entered, b.entered) })
	if p.backdrop.busiest = 0; len(used) > 0 {
		p.backdrop.busiest = used[len(used)-1].entered
	}
	for _, s := range used {
		level := float32(math.Sqrt(float64(s.entered) / float64(p.backdrop.busiest)))
		p.paintStreet(s, places, width+3*level*p.pen, p.canvas.ink(countRamp.at(level), 1))
	}
}
