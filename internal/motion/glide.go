package motion

import "slices"

// On finely sampled curves, most particles pass a sample in every step. It is then quicker to
// sweep over all the rows, a vector at a time, than to pick out the corners one by one. The
// corner pipeline is the sweep's twin in plain Go: either gives the same bits.

const (
	glideBatch = 256 // rows in one call of the kernel
	glideShare = 3   // it pays when one row in so many is at a corner
)

// glided has a bit for each row of a batch that the kernel has left undone.
type glided struct {
	others    [glideBatch / 32]uint32 // they are due, but not plainly at a sample
	sprinters [glideBatch / 32]uint32 // their next leg is due too
}

// glide takes a shard's particles past the samples that they have reached, if enough of them
// are at corners. It returns the corners that are left, in the same memory.
func (mo *Motion) glide(w *worker, lo, hi int, corners []int32) []int32 {
	p, points := mo.particles, mo.world.Points
	if glideShare*len(corners) < hi-lo || len(points.All) == int(points.Waypoints) || !mo.sprints() {
		return corners
	}
	t, left, first := mo.turning(), corners[:0], lo
	for undone := (glided{}); first+glideBatch <= hi && t.glideSIMD(mo.kernel, p.Cursors.Rows, points.Waypoints, first, &undone); {
		for i := range undone.others {
			for bit := range setBits(undone.others[i]) {
				left = append(left, int32(first+bit))
			}
			for bit := range setBits(undone.sprinters[i]) {
				c := &p.Cursors.Rows[first+bit]
				mo.sprintAlong(w, int32(first+bit), c, points.All[c.To].Next, p.Legs.End.At(first+bit), float64(p.Legs.Due.Rows[first+bit]))
			}
			mo.makeRoomInSprint(w)
			first += 32
		}
	}
	// What has been written over is below first too, so the search still works.
	swept, _ := slices.BinarySearch(corners, int32(first))
	return append(left, corners[swept:]...)
}
