package cost

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Turn prices changes of direction: going from a through u to v pays
// Weight * Ramp(angle at u) * length(u,v). Start from [DefaultTurn].
type Turn struct {
	// Weight is 0 or more.
	Weight float64
	// Ramp maps an angle, from 0 (straight on) to 180 degrees (back), to a value
	// from 0 to 1. It need not rise.
	Ramp Curve
}

// DefaultTurn returns a weight of 1 and a ramp from 0 straight on to 1 back.
func DefaultTurn() Turn { return Turn{Weight: 1, Ramp: Curve{{0, 0}, {180, 1}}} }

func (t *Turn) validate() error {
	if !amount(t.Weight) {
		return fmt.Errorf("the turn weight is %v: it must be finite, and 0 or more", t.Weight)
	}
	if err := t.Ramp.validate(180); err != nil {
		return fmt.Errorf("turn ramp: %w", err)
	}
	for _, p := range t.Ramp {
		if p[1] < 0 || p[1] > 1 {
			return fmt.Errorf("turn ramp: point %v has the value %v: it must be from 0 to 1", p, p[1])
		}
	}
	return nil
}

func (t *Turn) equal(other *Turn) bool {
	if t == nil || other == nil {
		return t == other
	}
	return t.Weight == other.Weight && slices.Equal(t.Ramp, other.Ramp)
}

// free reports whether no turn costs anything, so that searches can ignore them.
func (t *Turn) free() bool {
	return t == nil || t.Weight == 0 || !slices.ContainsFunc(t.Ramp, func(p [2]float64) bool { return p[1] > 0 })
}

// corners applies a Turn to a graph.
type corners struct {
	graph *spatial.Graph
	turn  Turn
}

// Turn returns the cost of taking the arc out after the arc in.
func (c *corners) Turn(in, out int32) float32 {
	g := c.graph
	if g.Length[in] == 0 {
		return 0
	}
	corner := g.Points[g.Head[in]]
	before, after := corner.Sub(g.Points[g.Tail(in)]), g.Points[g.Head[out]].Sub(corner)
	angle := degrees(before.Cross(after).Len(), before.Dot(after))
	return narrow(c.turn.Weight * c.turn.Ramp.at(angle) * float64(g.Length[out]))
}

// degrees returns the angle of the vector (x, y), for y >= 0, to within 1e-7
// degrees. Unlike math.Atan2 it gives the same bits on every machine.
func degrees(y, x float64) float64 {
	const tanEighth = math.Sqrt2 - 1
	run := math.Abs(x)
	var angle float64
	switch {
	case y == 0:
	case y <= tanEighth*run:
		angle = smallAngle(y / run)
	case run <= tanEighth*y:
		angle = 90 - smallAngle(run/y)
	default:
		angle = 45 + smallAngle((y-run)/(y+run))
	}
	if x < 0 {
		return 180 - angle
	}
	return angle
}

// smallAngle sums the arctangent series, in degrees, for angles up to 22.5.
func smallAngle(tan float64) float64 {
	square, sum := tan*tan, 0.0
	for _, term := range [...]float64{1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1} {
		sum = term - float64(square*sum)
	}
	return float64(tan * sum * (180 / math.Pi))
}
