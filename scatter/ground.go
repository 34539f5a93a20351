package scatter

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/spatial"
)

// A Vec is a position, in world units.
type Vec = spatial.Vec

// A Ground is a surface, or else a set of lines, to place discs on.
type Ground struct {
	pieces []piece
	lines  bool
	floor  *floorplan.Floor // nil unless the pieces are its triangles
}

// A piece is a triangle or, on a ground of lines, the segment from a to b.
type piece struct {
	a, b, c Vec
	source  int // the floor's triangle that it is part of
}

// OnFloor returns the ground of a floor. Discs keep clear of its rim. A nil floor has none.
func OnFloor(f *floor.Floor) Ground {
	if f == nil {
		return Ground{}
	}
	g := OnTriangles(f.Triangles())
	g.floor = (*floorplan.Floor)(f)
	return g
}

// OnTriangles returns a ground that is filled by area.
func OnTriangles(triangles [][3]Vec) Ground {
	g := Ground{pieces: make([]piece, len(triangles))}
	for i, t := range triangles {
		g.pieces[i] = piece{t[0], t[1], t[2], i}
	}
	return g
}

// OnCells returns the ground of a grid map: a square of side 1 round each centre, across z.
func OnCells(centres []Vec) Ground {
	var g Ground
	for len(centres) > 0 {
		run := 1
		for run < len(centres) && centres[run] == centres[run-1].Add(Vec{X: 1}) {
			run++
		}
		lo, hi := centres[0].Sub(Vec{X: 0.5, Y: 0.5}), centres[run-1].Add(Vec{X: 0.5, Y: 0.5})
		g.pieces = append(g.pieces, piece{a: lo, b: Vec{X: hi.X, Y: lo.Y, Z: lo.Z}, c: hi}, piece{a: lo, b: hi, c: Vec{X: lo.X, Y: hi.Y, Z: lo.Z}})
		centres = centres[run:]
	}
	return g
}

// OnSegments returns a ground that is filled by length, such as a graph's edges.
func OnSegments(segments [][2]Vec) Ground {
	g := Ground{pieces: make([]piece, len(segments)), lines: true}
	for i, s := range segments {
		g.pieces[i] = piece{a: s[0], b: s[1]}
	}
	return g
}

// Within returns the part of the ground that is inside a box. Its bounds may be infinite.
func (g Ground) Within(lo, hi Vec) Ground {
	all := g.pieces
	g.pieces = nil
	for _, p := range all {
		corners := []Vec{p.a, p.b, p.c}
		if g.lines {
			corners = corners[:2]
		}
		corners = clip(clip(corners, func(v Vec) float64 { return v.X - lo.X }), func(v Vec) float64 { return hi.X - v.X })
		corners = clip(clip(corners, func(v Vec) float64 { return v.Y - lo.Y }), func(v Vec) float64 { return hi.Y - v.Y })
		corners = clip(clip(corners, func(v Vec) float64 { return v.Z - lo.Z }), func(v Vec) float64 { return hi.Z - v.Z })
		if g.lines && len(corners) > 1 {
			order := func(v, w Vec) int { return cmp.Compare(v.Dist(p.a), w.Dist(p.a)) }
			g.pieces = append(g.pieces, piece{a: slices.MinFunc(corners, order), b: slices.MaxFunc(corners, order)})
			continue
		}
		for i := 2; i < len(corners); i++ {
			g.pieces = append(g.pieces, piece{corners[0], corners[i-1], corners[i], p.source})
		}
	}
	return g
}

// clip returns the part of a convex polygon where a linear function is 0 or more
// (Sutherland and Hodgman).
func clip(corners []Vec, depth func(Vec) float64) (kept []Vec) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		from, to := depth(a), depth(b)
		if from >= 0 {
			kept = append(kept, a)
		}
		if from*to < 0 {
			kept = append(kept, a.Lerp(b, from/(from-to)))
		}
	}
	return kept
}

// size returns a piece's area or length.
func (g *Ground) size(p *piece) float64 {
	if g.lines {
		return p.a.Dist(p.b)
	}
	return p.b.Sub(p.a).Cross(p.c.Sub(p.a)).Len() / 2
}

// pointOf returns the point of a piece that two even draws from 0 to 1 pick evenly.
func (g *Ground) pointOf(p *piece, u, v float64) Vec {
	if g.lines {
		return p.a.Lerp(p.b, u)
	}
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return p.a.Add(p.b.Sub(p.a).Scale(u)).Add(p.c.Sub(p.a).Scale(v))
}
