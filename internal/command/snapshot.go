package command

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// byID returns the engine's rows in order of id.
func byID(e *throng.Engine, rows []int32) []int32 {
	ids := e.IDs()
	rows = resized(rows, len(ids))
	for row := range rows {
		rows[row] = int32(row)
	}
	if !slices.IsSorted(ids) {
		slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(ids[a], ids[b]) })
	}
	return rows
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// A camera copies the particles' state into the columns of an output.
type camera struct {
	run *scene.Run
	// rows holds the engine's rows in order of id, as of the last focus.
	rows            []int32
	heading, target bool
	own             []scene.Channel
	// rowOfID finds a particle's own channels. It is nil if ids are rows.
	rowOfID map[int64]int
}

func newCamera(s *scene.Scene) *camera {
	c := &camera{}
	for _, channel := range s.Output {
		switch {
		case channel.Numbers != nil || channel.Text != nil:
			c.own = append(c.own, channel)
		case channel.Name == "target":
			c.target = true
		default:
			c.heading = true
		}
	}
	if len(c.own) > 0 && s.Particles.IDs != nil {
		c.rowOfID = make(map[int64]int, len(s.Particles.IDs))
		for row, id := range s.Particles.IDs {
			c.rowOfID[id] = row
		}
	}
	return c
}

func (c *camera) focus(r *scene.Run) { c.run, c.rows = r, byID(r.Engine, c.rows) }

// prepare sizes a frame's columns for so many particles.
func (c *camera) prepare(f *write.Frame, n int) {
	f.Number, f.Origin = c.run.Frame(), c.run.Engine.Positions().Origin
	f.IDs, f.PathPercent, f.Arrived, f.Status = resized(f.IDs, n), resized(f.PathPercent, n), resized(f.Arrived, n), resized(f.Status, n)
	for axis := range 3 {
		f.Position[axis], f.Velocity[axis], f.PathPoint[axis] = resized(f.Position[axis], n), resized(f.Velocity[axis], n), resized(f.PathPoint[axis], n)
		if c.heading {
			f.Heading[axis] = resized(f.Heading[axis], n)
		}
	}
	if c.target {
		f.Target = resized(f.Target, n)
	}
	f.Channels = resized(f.Channels, len(c.own))
	for i, own := range c.own {
		channel := &f.Channels[i]
		if channel.Name = own.Name; own.Text != nil {
			channel.Text = resized(channel.Text, n+1)[:n] // never nil
		} else {
			channel.Numbers = resized(channel.Numbers, n)
		}
	}
}

// capture copies the particles from lo up to hi, in order of id, to a frame's
// rows from first on. Calls for different rows may be concurrent.
func (c *camera) capture(f *write.Frame, first, lo, hi int) {
	e := c.run.Engine
	for i, row := range c.rows[lo:hi] {
		h, to := e.Handle(int(row)), first+i
		s, _ := e.State(h) // the handle is fresh
		f.IDs[to], f.PathPercent[to], f.Arrived[to], f.Status[to] = s.ID, float32(s.PathPercent), s.Arrived, uint8(s.Status)
		store(&f.Position, to, s.Position.Sub(f.Origin))
		store(&f.PathPoint, to, s.PathPoint.Sub(f.Origin))
		store(&f.Velocity, to, s.Velocity)
		if c.heading {
			store(&f.Heading, to, s.Heading)
		}
		if c.target {
			f.Target[to], _ = e.Target(h)
		}
		c.captureOwn(f, to, s.ID)
	}
}

func (c *camera) captureOwn(f *write.Frame, to int, id int64) {
	from := int(id)
	if c.rowOfID != nil {
		from = c.rowOfID[id]
	}
	for i, own := range c.own {
		if own.Text != nil {
			f.Channels[i].Text[to] = own.Text[from]
		} else {
			f.Channels[i].Numbers[to] = own.Numbers[from]
		}
	}
}

func store(columns *[3][]float32, row int, v throng.Vec) {
	columns[0][row], columns[1][row], columns[2][row] = float32(v.X), float32(v.Y), float32(v.Z)
}
