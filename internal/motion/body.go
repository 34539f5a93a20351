package motion

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A body is a particle that is not always shown on its path point: it trails, is spread
// sideways, or is never moved.
type body struct {
	path  soa.Point
	gap   soa.Point // from the path point, by trailing or a push
	side  soa.Point // from there, by the spread
	shown soa.Point
	moved soa.Point // in the last step

	unfaded float32 // the distance that is known to come before the spread fades
	epoch   uint32  // of its field, when that was measured
}

// A trail holds one step's constants for trailing.
type trail struct {
	keep    float32 // the share of a gap that is left after the step
	landing float32 // a gap that counts as closed, squared
}

func (mo *Motion) attachBodies() {
	if mo.bodies.Attached() {
		return
	}
	bodies := make([]body, mo.particles.Len())
	for row := range bodies {
		path, shown := mo.PathPoint(row), mo.particles.Legs.Position.At(row)
		bodies[row] = body{path: path, gap: shown.Sub(path), shown: shown}
	}
	mo.bodies.Attach(&mo.particles.Store)
	copy(mo.bodies.Rows, bodies)
}

// trails reports whether particles lag behind their path points.
func (mo *Motion) trails() bool {
	return mo.settings.VelocityBlend < 100 && mo.settings.Placement != StayOffPath && !mo.steered
}

// CaughtUp reports whether a particle is not trailing behind its path point.
func (mo *Motion) CaughtUp(row int) bool {
	return !mo.trails() || mo.bodies.Rows[row].gap == soa.Point{}
}

func (mo *Motion) trailing() trail {
	if !mo.trails() {
		return trail{landing: math.MaxFloat32}
	}
	clock, landing := &mo.particles.Clock, 1e-3*mo.world.MeanEdge()
	keep := math.Pow(1-mo.settings.VelocityBlend/100, 30*(clock.End-clock.Start))
	return trail{keep: float32(keep), landing: float32(landing * landing)}
}

// carryBodies turns the path points that the step has written into positions.
func (mo *Motion) carryBodies(w *worker, lo, hi int) {
	p, off, spreads := mo.particles, mo.settings.Placement == StayOffPath, mo.settings.Spread > 0
	tracks := mo.race.On() && mo.trails()
	for row := lo; row < hi; row++ {
		b, c, path := &mo.bodies.Rows[row], &p.Cursors.Rows[row], p.Legs.Position.At(row)
		if off {
			b.path, b.gap = path, b.shown.Sub(path)
			p.Legs.Position.Set(row, b.shown)
			continue
		}
		was, advance := b.path.Add(b.gap), path.Sub(b.path)
		b.path, b.gap = path, b.gap.Sub(advance).Scale(mo.trail.keep)
		landed := c.Rate == 0 && b.gap.Dot(b.gap) < mo.trail.landing
		if landed {
			b.gap = soa.Point{}
		}
		if tracks && c.Phase != particle.Unplaced && !c.Flags.Has(particle.Early) {
			mo.race.TrackShown(w.index, row, was, path.Add(b.gap))
			if mo.Goal(row).Raced {
				mo.race.CatchUp(w.index, row, was, path.Add(b.gap), landed && c.Phase == particle.AtEnd)
			} else {
				// No route depends on its path point's progress. Should it join the race, it
				// goes on from the checkpoints that have been told.
				mo.race.Path.Rows[row].Progress = mo.race.Shown.Rows[row]
			}
		}
		if landed && c.Phase == particle.AtEnd && c.Flags&^particle.Stored == 0 && (!mo.Racing(row) || mo.race.Shown.Rows[row].Finished()) {
			c.Flags |= particle.Arrived
			mo.arrive(w, row, p.Targets.Rows[row], p.Clock.End)
		}
		if !spreads {
			b.side = soa.Point{}
		} else if c.Phase != particle.Unplaced && !c.Flags.Has(particle.NoPath) {
			mo.easeSpread(row, geom.Length(advance))
		}
		shown := path.Add(b.gap).Add(b.side)
		b.shown, b.moved = shown, shown.Sub(b.shown)
		p.Legs.Position.Set(row, shown)
	}
}

// Velocity returns the velocity of a particle that is under way and not steered.
func (mo *Motion) Velocity(row int) spatial.Vec {
	switch p := mo.particles; {
	case mo.trails() && p.Clock.End > p.Clock.Start:
		return geom.Widen(mo.bodies.Rows[row].moved).Scale(1 / (p.Clock.End - p.Clock.Start))
	case p.Cursors.Rows[row].Rate == 0:
		return spatial.Vec{}
	default:
		// Adding zero clears a negative zero.
		return geom.Widen(p.Legs.Stride.At(row)).Scale(p.Clock.Speed.At(p.Clock.End)).Add(spatial.Vec{})
	}
}
