package steering

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/soa"
)

// A closed door is a waypoint or an edge, and has no width of its own. Routes keep off it, but
// a crowd would push those in front straight through. So each gets leaves, which are segments
// that reach to the closed waypoints beside it and to the walls on either side.
//
// A leaf is a guess at the door's shape, and so is no wall. It stops only particles that are
// pushed at it, and never one whose route leads across it, such as one who was in the doorway
// when it closed.

// jambReach is how far from a door its walls may be, in lengths of its longest edge.
const jambReach = 3

// leaves are a cache, made from the closed doors and the walls.
type leaves struct {
	index *crowd.Walls // nil if no door is closed
	fresh bool
}

// ForgetDoors must be called when the doors, the walls or the graph have changed.
func (s *Steering) ForgetDoors() { s.leaves = leaves{} }

func (s *Steering) hangLeaves() (err error) {
	if s.leaves.fresh {
		return nil
	}
	var list []crowd.Wall
	g, up, points := s.world.Graph, s.world.Up, s.world.Points
	shut := map[int32]bool{}
	for a, b := range s.metric.ShutDoors() {
		shut[a] = shut[a] || a == b
	}
	for a, b := range s.metric.ShutDoors() {
		middle := geom.Along(points.At(a), points.At(b), 0.5)
		shortest, longest := float32(math.MaxFloat32), float32(0)
		for _, other := range g.Head[g.First[a]:g.First[a+1]] {
			length := geom.Length(points.At(other).Sub(points.At(a)))
			shortest, longest = min(shortest, length), max(longest, length)
			if a == b && shut[other] && a < other {
				list = append(list, crowd.Wall{A: up.Ground(middle), B: up.Ground(points.At(other))})
			}
		}
		if a != b {
			// It meets the leaf of the next edge in a row, and stops short of the waypoints.
			along := up.Ground(points.At(b).Sub(middle))
			across := geom.Unit(up.Point(-along.Y, along.X, 0)).Scale(0.55 * shortest)
			list = append(list, crowd.Wall{A: up.Ground(middle.Add(across)), B: up.Ground(middle.Sub(across))})
		}
		list = s.appendJambs(list, middle, jambReach*longest)
	}
	s.leaves = leaves{}
	if len(list) > 0 {
		s.leaves.index, err = crowd.NewWalls(list, s.settings.Height)
	}
	s.leaves.fresh = err == nil
	return err
}

// appendJambs adds a leaf from a door to the nearest wall, and one to the nearest on its other side.
func (s *Steering) appendJambs(list []crowd.Wall, door soa.Point, reach float32) []crowd.Wall {
	up := s.world.Up
	walls := s.world.WallIndex().AppendNear(nil, up.Ground(door), reach)
	var taken soa.Point
	for range 2 {
		nearest, least := soa.Point{}, reach
		for _, w := range walls {
			way := geom.NearestOnSegment(up.Point(w.A.X, w.A.Y, w.A.Height), up.Point(w.B.X, w.B.Y, w.B.Height), door).Sub(door)
			if length := geom.Length(way); length < least && way.Dot(taken) <= 0 {
				nearest, least = way, length
			}
		}
		if least == reach {
			break
		}
		list, taken = append(list, crowd.Wall{A: up.Ground(door), B: up.Ground(door.Add(nearest))}), nearest
	}
	return list
}

// holdAtDoors takes back the moves that ran into a leaf. That cannot cause an overlap,
// since the crowd never counts on a particle's moving away.
func (s *Steering) holdAtDoors(lo, hi int) {
	up, legs, leaves := s.world.Up, &s.particles.Legs, s.leaves.index
	for row := lo; row < hi; row++ {
		before, after := s.step.before[row], legs.Position.At(row)
		from, radius := up.Ground(before), s.radiusOf(row)
		if before == after || leaves.Clear(from, up.Ground(after), radius) {
			continue
		}
		// It may come this near only if its leg does.
		end := up.Ground(legs.End.At(row))
		if s.particles.Cursors.Rows[row].Rate == 0 || leaves.Clear(from, end, radius) || s.crossesLeaf(from, up.Ground(after), end) {
			legs.Position.Set(row, before)
			s.vx.Rows[row], s.vy.Rows[row] = 0, 0
		}
	}
}

// crossesLeaf reports whether a move takes a particle's centre through a leaf that the way to
// the end of its leg does not cross.
func (s *Steering) crossesLeaf(from, to, end crowd.Point) bool {
	var room [32]crowd.Wall
	stride := geom.Length(soa.Point{X: to.X - from.X, Y: to.Y - from.Y})
	for _, leaf := range s.leaves.index.AppendNear(room[:0], from, 2*stride) {
		if crosses(leaf, crowd.Wall{A: from, B: to}) && !crosses(leaf, crowd.Wall{A: from, B: end}) {
			return true
		}
	}
	return false
}

func crosses(v, w crowd.Wall) bool {
	return leftOf(v, w.A) != leftOf(v, w.B) && leftOf(w, v.A) != leftOf(w, v.B)
}

func leftOf(w crowd.Wall, p crowd.Point) bool {
	return float32((w.B.X-w.A.X)*(p.Y-w.A.Y)) > float32((w.B.Y-w.A.Y)*(p.X-w.A.X))
}
