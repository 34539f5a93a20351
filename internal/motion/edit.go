package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// Unplace puts a particle at a position, with no route.
func (mo *Motion) Unplace(row int, at spatial.Vec) {
	mo.traffic.Remove(row)
	if mo.routes.Attached() {
		mo.routes.Rows[row].wanted = none // or a search that it asked for would replace its next route
	}
	mo.show(row, mo.particles.Unplace(row, at.Sub(mo.world.Origin)))
}

// show puts a particle and its path point at p.
func (mo *Motion) show(row int, p soa.Point) {
	mo.particles.Legs.Position.Set(row, p)
	if mo.bodies.Attached() {
		mo.bodies.Rows[row] = body{path: p, shown: p}
	}
}

// Halt parks a particle until the next update lays its leg again.
func (mo *Motion) Halt(row int) {
	p := mo.particles
	p.Mileage.Rows[row] = p.Travelled(row, p.Clock.To)
	if c := &p.Cursors.Rows[row]; c.Rate != 0 {
		p.Legs.Park(row, mo.PathPoint(row))
		c.Rate, c.Flags = 0, c.Flags&^particle.Split
	}
	p.Replan(row)
}

// RetestLegs has the legs laid again that the course bears on, after it has changed: all
// of them or, if it is gone, those that were cut short at a checkpoint.
func (mo *Motion) RetestLegs() {
	for row, c := range mo.particles.Cursors.Rows[:mo.particles.Live()] {
		if mo.race.On() || c.Flags.Has(particle.Split) {
			mo.Halt(row)
		}
	}
}

// Push shifts a particle away from its path point.
func (mo *Motion) Push(row int, offset spatial.Vec) {
	p := mo.particles
	if p.Cursors.Rows[row].Phase == particle.Unplaced {
		mo.Unplace(row, mo.exactPosition(row).Add(offset))
		p.Replan(row)
		return
	}
	if mo.steered && p.Cursors.Rows[row].Flags.Has(particle.NoPath) {
		mo.Restart(row) // it may have been pushed out of a closed room
	}
	by := geom.Narrow(offset)
	p.Legs.Position.Set(row, p.Legs.Position.At(row).Add(by))
	p.Marks.Rows[row], p.AnyMarks = p.Marks.Rows[row]|particle.Pushed, true
	if mo.bodies.Attached() {
		b := &mo.bodies.Rows[row]
		b.gap, b.shown = b.gap.Add(by), b.shown.Add(by)
	}
}

// Teleport puts a particle at a position, to be routed as if it were new.
func (mo *Motion) Teleport(row int, at spatial.Vec) {
	p := mo.particles
	mo.ForgetRoute(row)
	mo.forgetStop(row)
	mo.Unplace(row, at)
	p.Targets.Rows[row], p.Mileage.Rows[row], p.Marks.Rows[row] = 0, 0, 0
	if mo.race.On() {
		mo.race.Path.Rows[row].Progress = mo.race.Shown.Rows[row] // the events have told that one
	}
	p.Replan(row)
}

// Recover puts a particle at the recovery position of the last checkpoint that it passed,
// and reports whether there is one.
func (mo *Motion) Recover(row int) (moved bool) {
	p, progress := mo.particles, mo.race.Shown.Rows[row]
	pose, ok := mo.race.Track.Recovery(progress)
	if !ok || progress.Finished() {
		return false
	}
	mo.Halt(row)
	mo.ForgetRoute(row)
	at, c := mo.world.Local(pose.Position), &p.Cursors.Rows[row]
	*c = particle.Cursor{To: none, Arc: none, Field: c.Field, Flags: c.Flags & (particle.Early | particle.Locked)}
	mo.race.Path.Rows[row].Progress = progress
	p.Legs.Park(row, at)
	p.Legs.Stride.Set(row, geom.Narrow(pose.Rotation.Rotate(mo.world.Up.Vec().Cross(spatial.Vec{X: 1}))))
	mo.show(row, at)
	p.Marks.Rows[row], p.AnyMarks = particle.Resting, true
	return true
}
