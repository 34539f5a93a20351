package course

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A Gate is the drawn width of a checkpoint, after padding. Left and right are
// as seen looking along the normal.
type Gate struct {
	Centre, Left, Right spatial.Vec
	Width               float64 // never below 0
}

// Gate returns the padded gate, which lies level. A zero up means z. A
// checkpoint without a normal has no sides, so all three points are its centre.
func (c *Checkpoint) Gate(up spatial.Vec) Gate {
	gate := Gate{c.Position, c.Position, c.Position, max(float64(2*c.Radius)-c.PadLeft-c.PadRight, 0)}
	if c.Normal != nil {
		right := restFrame(up).facing(direction(*c.Normal)).right
		gate.Centre = c.Position.Add(right.Scale((c.PadLeft - c.PadRight) / 2))
		gate.Left = gate.Centre.Sub(right.Scale(gate.Width / 2))
		gate.Right = gate.Centre.Add(right.Scale(gate.Width / 2))
	}
	return gate
}

// An Alignment says how a gate's decorations are turned.
type Alignment uint8

// The alignments.
const (
	AlignTerrain    Alignment = iota // square on the ground beneath, facing the way of the gate
	AlignCheckpoint                  // facing exactly along the normal, whatever the ground
	AlignAbsolute                    // turned by the caller's rotation alone
)

// SideOptions place the decoration on a gate's right; the left is its mirror image.
type SideOptions struct {
	Align Alignment

	// Outward and Forward move the edge, on the level, before the ray is cast.
	// Lift raises the result along the decoration's ground normal if it is
	// aligned to the terrain, and along up otherwise.
	Outward, Forward, Lift float64

	Rotation Quat        // applied before the alignment
	Scale    spatial.Vec // zero means 1, 1, 1

	// Reach is how far above and below the edge to look for ground. 0 means
	// twice the sum of the radius and the offsets on the level.
	Reach float64
}

// A Transform places a decoration.
type Transform struct {
	Pose
	Scale spatial.Vec
}

// Sides returns a transform for each edge of the padded gate, on the terrain
// beneath it. Where the ray misses, or the terrain is nil, the edge itself is
// used. A zero up means z. It is not ok for a checkpoint without a normal.
func (c *Checkpoint) Sides(up spatial.Vec, terrain Terrain, options SideOptions) (left, right Transform, ok bool) {
	if c.Normal == nil {
		return left, right, false
	}
	if options.Scale == (spatial.Vec{}) {
		options.Scale = spatial.Vec{X: 1, Y: 1, Z: 1}
	}
	if options.Reach == 0 {
		options.Reach = 2 * (c.Radius + math.Abs(options.Outward) + math.Abs(options.Forward))
	}
	rest := restFrame(up)
	facing := rest.facing(direction(*c.Normal))
	level := facing.standingOn(rest.up)
	place := func(edge spatial.Vec, outward float64, turn Quat) Transform {
		edge = edge.Add(level.right.Scale(outward)).Add(level.forward.Scale(options.Forward))
		point, normal := dropOnto(terrain, edge, rest.up, options.Reach)
		lift := rest.up
		switch options.Align {
		case AlignTerrain:
			turn, lift = rest.rotationTo(level.standingOn(normal)).after(turn), normal
		case AlignCheckpoint:
			turn = rest.rotationTo(facing).after(turn)
		}
		return Transform{Pose{point.Add(lift.Scale(options.Lift)), turn}, options.Scale}
	}
	gate, turn := c.Gate(up), options.Rotation.orIdentity().unit()
	return place(gate.Left, -options.Outward, turn.mirrored(rest.right)), place(gate.Right, options.Outward, turn), true
}

// dropOnto returns the ground at p and its upward unit normal, or else p and up.
func dropOnto(terrain Terrain, p, up spatial.Vec, reach float64) (point, normal spatial.Vec) {
	if terrain == nil {
		return p, up
	}
	point, normal, hit := terrain.Raycast(p.Add(up.Scale(reach)), p.Sub(up.Scale(reach)))
	switch {
	case !hit:
		return p, up
	case normal == spatial.Vec{}:
		return point, up
	case normal.Dot(up) < 0:
		normal = opposite(normal)
	}
	return point, direction(normal)
}
