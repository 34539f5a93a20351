package command

import (
	"cmp"
	"math"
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
	rows                    []int32
	heading, normal, target bool
	// state is set if any column needs the engine's State, which takes far longer than
	// a position or a status. widths is set if each particle has its own.
	state, status, widths bool
	// own holds the particles' and the waypoints' channels, as of the particles' latest file.
	own    []scene.Channel
	listed *throng.Particles
	// rowOfID finds a particle's own channels. It is nil if ids are rows.
	rowOfID map[int64]int
	// legends returns those of the text columns. It is nil if the output needs none.
	legends func(*scene.Run) map[string][]string
	legend  map[string][]string
}

func newCamera(s *scene.Scene, format write.Format) *camera {
	c := &camera{widths: format == write.USDA && s.Cache.Width == 0 && s.Settings.Avoidance != nil && s.Particles.Radii != nil}
	if format != write.CSV && (hasLabels(s) || slices.ContainsFunc(s.Output, func(c scene.Channel) bool { return c.Text != nil })) {
		c.legends = func(r *scene.Run) map[string][]string { return legends(s, r) }
	}
	wants := func(names ...string) bool {
		return s.Cache.Columns == nil || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(s.Cache.Columns, name) })
	}
	onSurface := slices.ContainsFunc(s.Graphs, func(g throng.Graph) bool { return g.Surface })
	for _, channel := range s.Output {
		switch {
		case isOwn(channel):
			c.own = append(c.own, channel)
		case channel.Name == "normal":
			c.normal = true
		case channel.Name == "target":
			c.target = true
		default:
			c.heading, c.normal = true, c.normal || onSurface && channel.Name == "orient"
		}
	}
	c.state, c.status = c.heading || wants("vx", "vy", "vz", "path_x", "path_y", "path_z", "path_percent", "arrived"), wants("status")
	return c
}

func isOwn(c scene.Channel) bool { return c.Numbers != nil || c.Text != nil || c.OfWaypoints }

func (c *camera) focus(r *scene.Run) {
	c.run, c.rows = r, byID(r.Engine, c.rows)
	listed, output := r.Particles()
	if listed == c.listed {
		return
	}
	if c.listed, c.rowOfID = listed, nil; c.legends != nil {
		c.legend = c.legends(r)
	}
	c.own = slices.DeleteFunc(slices.Clone(output), func(c scene.Channel) bool { return !isOwn(c) })
	if len(c.own) > 0 && listed.IDs != nil {
		c.rowOfID = make(map[int64]int, len(listed.IDs))
		for row, id := range listed.IDs {
			c.rowOfID[id] = row
		}
	}
}

// bytesEach returns the bytes that a particle takes in a prepared frame, at least.
func (c *camera) bytesEach() int {
	bytes := 20 + 8*len(c.own)
	if c.state {
		bytes += 30
	}
	if c.heading {
		bytes += 12
	}
	return bytes
}

// prepare sizes a frame's columns for so many particles.
func (c *camera) prepare(f *write.Frame, n int) {
	f.Number, f.Origin = c.run.Number(), c.run.Engine.Positions().Origin
	f.IDs, f.Legends = resized(f.IDs, n), c.legend
	if c.state {
		f.PathPercent, f.Arrived = resized(f.PathPercent, n), resized(f.Arrived, n)
	}
	if c.status {
		f.Status = resized(f.Status, n)
	}
	if c.widths {
		f.Widths = resized(f.Widths, n)
	}
	for axis := range 3 {
		f.Position[axis] = resized(f.Position[axis], n)
		if c.state {
			f.Velocity[axis], f.PathPoint[axis] = resized(f.Velocity[axis], n), resized(f.PathPoint[axis], n)
		}
		if c.heading {
			f.Heading[axis] = resized(f.Heading[axis], n)
		}
		if c.normal {
			f.Normal[axis] = resized(f.Normal[axis], n)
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
	e, rows := c.run.Engine, c.rows[lo:hi]
	positions := e.Positions()
	gather(f.IDs[first:], e.IDs(), rows)
	for axis, column := range [3][]float32{positions.X, positions.Y, positions.Z} {
		gather(f.Position[axis][first:], column, rows)
	}
	if !c.state && !c.status && !c.widths && !c.normal && !c.target && len(c.own) == 0 {
		return
	}
	for i, row := range rows {
		h, to := e.Handle(int(row)), first+i // the handle is fresh, so no call fails
		if c.state {
			s, _ := e.State(h)
			c.captureState(f, to, &s)
		} else if c.status {
			status, _ := e.Status(h)
			f.Status[to] = uint8(status)
		}
		if c.widths {
			radius, _ := e.Radius(h)
			f.Widths[to] = float32(2 * radius)
		}
		if c.normal {
			normal, _ := e.Normal(h)
			store(&f.Normal, to, normal)
		}
		if c.target {
			f.Target[to], _ = e.Target(h)
		}
		c.captureOwn(f, to, h)
	}
}

func gather[T any](to, from []T, rows []int32) {
	for i, row := range rows {
		to[i] = from[row]
	}
}

func (c *camera) captureState(f *write.Frame, to int, s *throng.State) {
	f.PathPercent[to], f.Arrived[to] = float32(s.PathPercent), s.Arrived
	store(&f.PathPoint, to, s.PathPoint.Sub(f.Origin))
	store(&f.Velocity, to, s.Velocity)
	if c.status {
		f.Status[to] = uint8(s.Status)
	}
	if c.heading {
		store(&f.Heading, to, s.Heading)
	}
}

func (c *camera) captureOwn(f *write.Frame, to int, h throng.Handle) {
	id := f.IDs[to]
	from := int(id)
	if c.rowOfID != nil {
		from = c.rowOfID[id]
	}
	for i, own := range c.own {
		switch {
		case own.OfWaypoints:
			// A particle on a graph that lacks the channel gets 0, as an empty cell does.
			value, _ := c.run.Engine.Channel(h, own.Name)
			if f.Channels[i].Numbers[to] = value; math.IsNaN(value) {
				f.Channels[i].Numbers[to] = 0
			}
		case own.Text != nil:
			f.Channels[i].Text[to] = own.Text[from]
		default:
			f.Channels[i].Numbers[to] = own.Numbers[from]
		}
	}
}

func store(columns *[3][]float32, row int, v throng.Vec) {
	columns[0][row], columns[1][row], columns[2][row] = float32(v.X), float32(v.Y), float32(v.Z)
}
