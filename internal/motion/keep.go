package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/solver"
)

// With Settings.KeepRoutes, a share of the particles take no notice of a change of weights,
// unless it bars their way. A field is shared, so one of its followers can keep its route only
// by storing a copy before the field is repaired. It follows the field again at the next
// change that it does take notice of.

// keepsRoute reports whether a particle ignores a change. It draws anew for each.
func (mo *Motion) keepsRoute(row int, change uint32) bool {
	return mo.settings.KeepRoutes > 0 &&
		100*mo.particles.Draw(row, particle.ForKeeping+particle.Purpose(change)<<16) < mo.settings.KeepRoutes
}

// KeepFieldRoutes stores the routes of the field followers who ignore the changes of weight that
// have just been made. It must come before the router's update.
func (mo *Motion) KeepFieldRoutes() {
	if mo.settings.KeepRoutes == 0 {
		return
	}
	p, w := mo.particles, mo.workers[0]
	mo.routes.Attach(&p.Store)
	for row, c := range p.Cursors.Rows[:p.Live()] {
		f := mo.guides[c.Field]
		if !c.Routed() || c.Phase != particle.ToWaypoint || c.Flags.Has(particle.Stored|particle.Searching) || p.Pending.Rows[row] != 0 ||
			!f.Solved() || f.Group.Goal.Raced || f.Group.Goal.Flees || len(f.Group.Profile.Touched) == 0 || mo.routes.Rows[row].queued ||
			!mo.keepsRoute(row, mo.recheck.changes+1) {
			continue
		}
		m := mo.mover(w, row)
		start := solver.Start{Node: m.Waypoint(), Arc: m.Arc}
		if last, ok := m.readField(f.FlowField, start); ok {
			r := m.stored()
			if r.short = false; mo.world.AttachToEdge {
				m.joint().wanted = f.ExitPlace(start)
			}
			m.takeRoute(f.Group, start, last)
			r.kept, r.copied = true, true
			mo.bakeRoutes(int32(row))
			m = mo.mover(w, row)
			m.measureRoute()
			m.keep()
		}
	}
}

// staysOnCopy reports whether the particle is on a route that it kept, and that still holds.
func (m *mover) staysOnCopy() bool {
	return m.Flags.Has(particle.Stored) && m.Phase == particle.ToWaypoint && m.stored().copied && !m.stored().stale &&
		m.Goal(m.row).Target(m.target) != nil // it forgets its target when it is sent to another goal and back
}
