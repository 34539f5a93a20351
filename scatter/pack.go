package scatter

import (
	"context"
	"iter"
	"math"
)

// pack places the discs at sites of a dense packing of the largest, drawn at random.
func (g *Ground) pack(ctx context.Context, o Options, radius float64) ([]Vec, error) {
	sites := newDiscs(radius, false)
	for i := 0; i < len(g.pieces) && radius > 0; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// A little over the diameter, so that rounding cannot make neighbours overlap.
		for at := range g.sites(&g.pieces[i], 2*radius*(1+1e-4)) {
			if sites.leaveRoom(at, radius) && g.admits(&g.pieces[i], at, radius, &o) {
				sites.add(at, radius)
			}
		}
	}
	free := sites.centres
	if len(free) == 0 || len(free) < o.Count && !o.Overlap {
		lo, hi := g.bounds()
		return nil, &FullError{Fit: len(free), count: o.Count, radius: radius, lo: lo, hi: hi}
	}
	centres := make([]Vec, o.Count)
	for disc := range centres {
		draws := streamOf(o.Seed, o.First+disc)
		site := int(draws.next() * float64(len(free)))
		if centres[disc] = free[site]; !o.Overlap {
			free[site], free = free[len(free)-1], free[:len(free)-1]
		}
	}
	return centres, nil
}

func (g *Ground) bounds() (lo, hi Vec) {
	lo, hi = g.pieces[0].a, g.pieces[0].a
	for _, p := range g.pieces {
		if g.lines {
			p.c = p.b
		}
		lo = Vec{X: min(lo.X, p.a.X, p.b.X, p.c.X), Y: min(lo.Y, p.a.Y, p.b.Y, p.c.Y), Z: min(lo.Z, p.a.Z, p.b.Z, p.c.Z)}
		hi = Vec{X: max(hi.X, p.a.X, p.b.X, p.c.X), Y: max(hi.Y, p.a.Y, p.b.Y, p.c.Y), Z: max(hi.Z, p.a.Z, p.b.Z, p.c.Z)}
	}
	return lo, hi
}

// sites yields points of a piece that are a pitch apart. On triangles they are of
// one hexagonal lattice, seen along the axis that the triangle faces most.
func (g *Ground) sites(p *piece, pitch float64) iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		if g.lines {
			for along, way := 0.0, p.b.Sub(p.a); along <= way.Len() && yield(p.a.Add(way.Unit().Scale(along))); {
				along += pitch
			}
			return
		}
		across, along := latticeAxes(p.b.Sub(p.a).Cross(p.c.Sub(p.a)))
		rowPitch := float64(pitch * (math.Sqrt(3) / 2))
		lowest, highest := min(across.Dot(p.a), across.Dot(p.b), across.Dot(p.c)), max(across.Dot(p.a), across.Dot(p.b), across.Dot(p.c))
		for row := math.Ceil(lowest / rowPitch); row <= highest/rowPitch; row++ {
			from, to, ok := p.cut(across, float64(row*rowPitch))
			if along.Dot(from) > along.Dot(to) {
				from, to = to, from
			}
			first, last, shift := along.Dot(from)/pitch, along.Dot(to)/pitch, math.Mod(row, 2)/2
			for column := math.Ceil(first-shift) + shift; ok && column < last; column++ {
				if !yield(from.Lerp(to, (column-first)/(last-first))) {
					return
				}
			}
		}
	}
}

func latticeAxes(normal Vec) (across, along Vec) {
	switch x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z); {
	case z >= max(x, y):
		return Vec{Y: 1}, Vec{X: 1}
	case y >= x:
		return Vec{Z: 1}, Vec{X: 1}
	}
	return Vec{Z: 1}, Vec{Y: 1}
}

// cut returns the ends of the line on a triangle where a coordinate has a value.
func (p *piece) cut(axis Vec, value float64) (from, to Vec, ok bool) {
	ends := make([]Vec, 0, 2)
	for _, side := range [...][2]Vec{{p.a, p.b}, {p.b, p.c}, {p.c, p.a}} {
		if a, b := axis.Dot(side[0])-value, axis.Dot(side[1])-value; (a > 0) != (b > 0) {
			ends = append(ends, side[0].Lerp(side[1], a/(a-b)))
		}
	}
	if len(ends) < 2 {
		return from, to, false
	}
	return ends[0], ends[1], true
}
