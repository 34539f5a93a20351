package scatter

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// Options say what to place.
type Options struct {
	Seed uint64
	// Count discs are placed, which are numbered from First.
	First, Count int
	// Radius is that of each disc. Radii, one for each disc placed, replace it where they are not 0.
	Radius float64
	Radii  []float64
	// Overlap lets discs overlap each other, as those that appear at different
	// times may. Then, or if they have no radius, a disc's place depends on its
	// number and the seed alone, so that a scatter can be made in shares.
	Overlap bool
	// Blocked, if not nil, reports whether something else is in the way of a disc.
	Blocked func(centre Vec, radius float64) bool
}

func (o *Options) radius(disc int) float64 {
	if disc < len(o.Radii) && o.Radii[disc] != 0 {
		return o.Radii[disc]
	}
	return o.Radius
}

// A FullError says that the ground cannot hold so many discs.
type FullError struct {
	// Fit is how many of the largest discs there is room for.
	Fit int

	count  int
	radius float64
	lo, hi Vec // the ground's bounds
}

// Error says how many fit, and where.
func (e *FullError) Error() string {
	return fmt.Sprintf("%d particles of radius %v do not fit on the ground between (%.6g, %.6g, %.6g) and (%.6g, %.6g, %.6g), which holds %d: "+
		"use fewer, a smaller radius or more ground, or spread their births over time",
		e.count, e.radius, e.lo.X, e.lo.Y, e.lo.Z, e.hi.X, e.hi.Y, e.hi.Z, e.Fit)
}

// ErrNoGround is returned for a ground that has no area or length.
var ErrNoGround = errors.New("there is no ground to scatter on")

// maxThrows is how many places are tried for a disc before the ground counts as too full for chance.
const maxThrows = 1000

// Place returns the discs' centres. It tries random places for one disc after another, until
// each fits. That fills about half of the ground; a denser crowd takes places at random in a
// hexagonal packing. Beyond that the error is a [*FullError].
func (g Ground) Place(ctx context.Context, o Options) ([]Vec, error) {
	largest := o.Radius
	if len(o.Radii) >= o.Count {
		largest = 0
	}
	for disc := range o.Radii {
		largest = max(largest, o.radius(disc))
	}
	if o.Count < 0 || !(o.Radius >= 0 && largest < math.Inf(1)) || slices.ContainsFunc(o.Radii, func(r float64) bool { return r < 0 }) {
		return nil, errors.New("the count or a radius is below 0 or not finite: correct it")
	}
	totals, total := make([]float64, len(g.pieces)), 0.0
	for i := range g.pieces {
		total += g.size(&g.pieces[i])
		totals[i] = total
	}
	if o.Count > 0 && !(total > 0) {
		return nil, ErrNoGround
	}
	placed := newDiscs(largest, o.Overlap)
	for disc := range o.Count {
		if disc%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		draws, radius, throws := streamOf(o.Seed, o.First+disc), o.radius(disc), 0
		for ; throws < maxThrows; throws++ {
			p := &g.pieces[sort.SearchFloat64s(totals, draws.next()*total)]
			if at := g.pointOf(p, draws.next(), draws.next()); placed.leaveRoom(at, radius) && g.admits(p, at, radius, &o) {
				placed.add(at, radius)
				break
			}
		}
		if throws == maxThrows {
			return g.pack(ctx, o, largest)
		}
	}
	return placed.centres, nil
}

// admits reports whether a disc on a piece is clear of all but other discs.
func (g *Ground) admits(p *piece, at Vec, radius float64, o *Options) bool {
	if g.floor != nil {
		if room := max(radius, g.floor.Margin()); !g.floor.Owns(p.source, at) || g.floor.Room(at, room) < room {
			return false
		}
	}
	return o.Blocked == nil || !o.Blocked(at, radius)
}

// A stream is the draws of SplitMix64 (Steele, Lea and Flood, 2014).
type stream uint64

func streamOf(seed uint64, disc int) stream { return stream(scramble(scramble(seed) + uint64(disc))) }

// next returns a number from 0 up to 1.
func (s *stream) next() float64 {
	*s += 0x9e3779b97f4a7c15
	return float64(scramble(uint64(*s))>>11) / (1 << 53)
}

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
