package motion

import (
	"context"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// Nearly every particle that is carried is just walking along an edge. All on one arc turn and
// stretch alike, so that is worked out once for each arc, and a particle needs only two
// scattered reads: its arc's warp and its leg's end.

// A warp is what a new pose does to an arc.
type warp struct {
	// change is how the way from its tail to its head has changed, for each unit of its old length.
	change soa.Point
	// reach is a little over that old length, and 0 for an arc that had none.
	reach float32
}

// measureWarps works out the warps from an earlier pose, if particles can be carried by them.
func (mo *Motion) measureWarps(was *spatial.Graph) {
	r := &mo.ride
	if r.warps = r.warps[:0]; !mo.keepsToEdges() {
		return
	}
	if cap(r.warps) < len(was.Head) {
		r.warps = pages.Make[warp](len(was.Head))
	}
	r.warps = r.warps[:len(was.Head)]
	if r.pairs == nil {
		r.pairs = mo.world.ArcPairs()
	}
	_ = mo.inShards(context.Background(), len(r.pairs), 2*soa.ShardSize, func(_ *worker, lo, hi int) {
		shifts, warps, lengths := r.shifts, r.warps, was.Length
		for _, p := range r.pairs[lo:hi] {
			length, out, back := lengths[p.Arc], &warps[p.Arc], &warps[p.Twin]
			change, reach := shifts[p.Head].Sub(shifts[p.Tail]).Scale(1/length), 1.001*length
			out.change.X, out.change.Y, out.change.Z, out.reach = change.X, change.Y, change.Z, reach
			back.change.X, back.change.Y, back.change.Z, back.reach = -change.X, -change.Y, -change.Z, reach
		}
	})
}

// carryQuickly carries the rows from lo up to hi that are just walking along an edge, and
// returns the others.
func (mo *Motion) carryQuickly(w *worker, lo, hi int) (others []int32) {
	if len(mo.ride.warps) == 0 {
		others = w.rows[:0]
		for row := lo; row < hi; row++ {
			others = append(others, int32(row))
		}
		return others
	}
	p, points := mo.particles, mo.world.Points
	job := warping{&p.Legs, p.Cursors.Rows, mo.ride.warps, points.All, points.Waypoints, float32(p.Clock.To)}
	done, others := job.runSIMD(mo.kernel, lo, hi, w.rows[:0])
	return job.run(lo+done, hi, others)
}

// A warping is all that carrying particles by their warps reads and writes.
type warping struct {
	legs      *soa.Legs
	cursors   []particle.Cursor
	warps     []warp
	points    []world.PathPoint
	waypoints int32
	odometer  float32
}

// run is the twin of the SIMD kernel. It appends the rows that it cannot carry to others.
func (j *warping) run(lo, hi int, others []int32) []int32 {
	for row := lo; row < hi; row++ {
		if !j.carry(row) {
			others = append(others, int32(row))
		}
	}
	return others
}

func (j *warping) carry(row int) bool {
	c := &j.cursors[row]
	if c.Phase != particle.ToWaypoint || c.Flags.Has(particle.Split) || c.Arc == none || uint32(c.To) >= uint32(j.waypoints) {
		return false
	}
	// The stride is a share of the edge, so it changes as the edge does. That takes it off
	// the particle's rate, which the leg's time must make up for.
	w, left := &j.warps[c.Arc], j.legs.Due.Rows[row]-j.odometer
	stride := j.legs.Stride.At(row).Add(w.change.Scale(c.Rate))
	length := geom.Length(stride)
	if !(left > 0 && left*c.Rate < w.reach && length > 0) {
		return false
	}
	end := j.points[c.To].Point
	j.legs.Due.Rows[row] = j.odometer + float32(left*(length/c.Rate))
	j.legs.Stride.Set(row, stride.Scale(c.Rate/length))
	j.legs.End.Set(row, end)
	j.legs.Position.Set(row, end.Sub(stride.Scale(left)))
	return true
}
