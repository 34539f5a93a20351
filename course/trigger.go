package course

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A Move is the straight way that one corner of a vehicle went in a step.
type Move struct{ From, To spatial.Vec }

// Inside reports whether any of the corners is within the radius and, if there
// is a normal, on the plane or in front of it.
func (c *Checkpoint) Inside(corners ...spatial.Vec) bool {
	g := c.trigger()
	for _, corner := range corners {
		if g.contains(corner) && (!g.directional || g.ahead(corner) >= 0) {
			return true
		}
	}
	return false
}

// Crossing returns the smallest share of the step, from 0 to 1, at which any
// corner triggers the checkpoint. Without a normal that is where it enters the
// sphere, or 0 if it began inside. With one, it is where it goes from behind
// the plane to on or in front of it, at a point within the sphere.
func (c *Checkpoint) Crossing(corners ...Move) (at float64, hit bool) {
	g := c.trigger()
	return g.firstCrossing(corners, 0)
}

// A trigger is what the tests need of a checkpoint, small enough to stay in cache.
type trigger struct {
	centre, normal spatial.Vec
	radius         float64
	hold           uint64 // its bit in Progress.held, or 0 if it has none
	index          int32
	directional    bool
	holdsPoints    bool // even a single point can come round to it without leaving
}

func (c *Checkpoint) trigger() trigger {
	g := trigger{centre: c.Position, radius: c.Radius}
	if c.Normal != nil {
		g.normal, g.directional = direction(*c.Normal), true
	}
	return g
}

// excess is above 0 outside the sphere: the squared distance less the squared radius.
func (g *trigger) excess(offset spatial.Vec) float64 {
	return offset.Dot(offset) - float64(g.radius*g.radius)
}

func (g *trigger) contains(p spatial.Vec) bool { return g.excess(p.Sub(g.centre)) <= 0 }

// ahead returns how far p is in front of the plane.
func (g *trigger) ahead(p spatial.Vec) float64 { return p.Sub(g.centre).Dot(g.normal) }

func (g *trigger) overlaps(h *trigger) bool {
	return g.centre.Dist(h.centre) <= (g.radius+h.radius)*holdMargin
}

// firstCrossing ignores whatever happens before the share since of the step.
func (g *trigger) firstCrossing(corners []Move, since float64) (first float64, hit bool) {
	for _, m := range corners {
		if at, ok := g.crossing(m.From, m.To, since); ok && (!hit || at < first) {
			first, hit = at, true
		}
	}
	return first, hit
}

// crossing is written so that a NaN anywhere is a miss.
func (g *trigger) crossing(from, to spatial.Vec, since float64) (at float64, hit bool) {
	if !g.directional {
		enter, exit, ok := g.chord(from, to)
		if ok && exit >= since {
			return max(enter, since), true
		}
		return 0, false
	}
	if before, after := g.ahead(from), g.ahead(to); before < 0 && after >= 0 {
		if at = before / (before - after); at >= since && g.contains(from.Lerp(to, at)) {
			return at, true
		}
	}
	return 0, false
}

// chord returns the part of a move that lies in the sphere.
func (g *trigger) chord(from, to spatial.Vec) (enter, exit float64, ok bool) {
	startsInside, endsInside := g.contains(from), g.contains(to)
	if startsInside && endsInside {
		return 0, 1, true
	}
	// Measuring from the line's nearest point keeps a long move precise, where
	// the usual discriminant would cancel.
	offset, step := from.Sub(g.centre), to.Sub(from)
	squared := step.Dot(step)
	nearest := -offset.Dot(step) / squared
	depth := -g.excess(offset.Add(step.Scale(nearest)))
	half := math.Sqrt(max(depth, 0) / squared)
	enter, exit = unitClamp(nearest-half), unitClamp(nearest+half)
	switch {
	case startsInside:
		return 0, exit, exit >= 0
	case endsInside:
		return enter, 1, enter <= 1
	}
	return enter, exit, depth >= 0 && nearest > 0 && nearest < 1
}

func unitClamp(x float64) float64 { return min(max(x, 0), 1) }
