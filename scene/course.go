package scene

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/document"
)

func (l *loader) loadCourse() {
	t := l.root.Table("course")
	if !t.Given() || l.failed() {
		return
	}
	c := &course.Course{}
	t.Exclude("file", "checkpoint")
	if v := t.Key("file"); v.Given() {
		file := l.file(v)
		l.Inputs = append(l.Inputs, file)
		var err error
		if c, err = course.Load(file); err != nil {
			l.doc.Fail(err)
			return
		}
	}
	c.Closed = t.Key("closed").Bool(c.Closed)
	c.Reverse = t.Key("reverse").Bool(c.Reverse)
	c.Laps = t.Key("laps").Int(c.Laps, 1, math.MaxInt32)
	if t.Key("laps").Given() && c.Laps > 1 && !c.Closed {
		l.warn(t.Key("laps"), "an open course is raced once; for laps, set closed = true")
	}
	for _, start := range t.Tables("start_position") {
		if start.On() {
			c.StartPositions = append(c.StartPositions, l.startPositionOf(start))
		}
	}
	l.loadCheckpoints(c, t.Tables("checkpoint"))
	loadSegments(c, t)
	t.Blame(c.Validate())
	l.Course = c
}

// loadCheckpoints gives one without an id its index, or the next id that is free.
func (l *loader) loadCheckpoints(c *course.Course, tables []document.Value) {
	taken := map[int64]bool{}
	for _, t := range tables {
		if v := t.Key("id"); v.Given() {
			taken[id(v)] = true
		}
	}
	free := int64(0)
	for i, t := range tables {
		if !t.On() || l.failed() {
			continue
		}
		checkpoint := l.checkpointOf(t)
		if !t.Key("id").Given() {
			for free = max(free, int64(i)); taken[free]; {
				free++
			}
			checkpoint.ID, taken[free] = free, true
		}
		for _, key := range []document.Value{t.Key("recovery"), t.Key("reverse_recovery")} {
			if name := key.Text(""); name != "" && !slices.ContainsFunc(c.StartPositions, func(s course.StartPosition) bool { return s.Name == name }) {
				key.Fail("the recovery position %s does not exist; add a [[course.start_position]] of that name", key)
			}
		}
		alone := checkpoint
		alone.Recovery, alone.ReverseRecovery = "", ""
		t.Blame((&course.Course{Checkpoints: []course.Checkpoint{alone}}).Validate())
		c.Checkpoints, l.checkpoints = append(c.Checkpoints, checkpoint), append(l.checkpoints, t)
	}
}

func (l *loader) checkpointOf(t document.Value) course.Checkpoint {
	c := course.Checkpoint{
		ID:              id(t.Key("id")),
		Name:            t.Key("name").Text(""),
		Radius:          t.Key("radius").Number(0),
		Hidden:          !t.Key("visible").Bool(true),
		UseAsSplit:      t.Key("use_as_split").Bool(false),
		Recovery:        t.Key("recovery").Text(""),
		ReverseRecovery: t.Key("reverse_recovery").Text(""),
		Waypoint:        l.anchorOf(t),
	}
	if position := t.Key("position"); position.Given() || c.Waypoint == nil {
		c.Position = l.position(position)
	}
	if normal := t.Key("normal"); normal.Given() {
		normal.Blame(c.SetNormal(point(normal)))
	}
	if padding := t.Key("side_padding"); padding.IsList() {
		sides := pair(padding, "[left, right]")
		c.PadLeft, c.PadRight = sides[0], sides[1]
	} else {
		c.PadLeft, c.PadRight = padding.Number(0), padding.Number(0)
	}
	for name, field := range t.Key("fields").Pairs() {
		field.Blame(c.Fields.Set(name, field.Plain()))
	}
	return c
}

func (l *loader) anchorOf(t document.Value) *course.Anchor {
	if !t.Key("waypoint").Given() {
		return nil
	}
	scale := t.Key("radius_scale")
	a := &course.Anchor{ID: idIn(l.Labels.waypoints, t.Key("waypoint")), RadiusScale: scale.Number(1), Required: !t.Key("position").Given()}
	if a.RadiusScale <= 0 {
		scale.Want("a number above 0")
	}
	if graph := t.Key("graph"); graph.Given() {
		_, a.Graph = l.findGraph(graph)
	}
	return a
}

// checkAnchors blames the table of a checkpoint whose waypoint will not do.
func (l *loader) checkAnchors() {
	if l.failed() {
		return
	}
	rows := map[int]func(id int64) int{} // by graph
	lookUp := func(graph string, id int64) (at throng.Vec, radius float64, hasRadius, found bool) {
		i := slices.IndexFunc(l.Graphs, func(g throng.Graph) bool { return g.Name == graph || graph == "" })
		if i < 0 {
			return at, 0, false, false
		}
		if rows[i] == nil {
			rows[i] = l.graphs[i].first.rows()
		}
		row, g := rows[i](id), l.Graphs[i]
		if row < 0 {
			return at, 0, false, false
		}
		if radii := g.Channels["radius"]; radii != nil {
			radius = radii[row]
		}
		return g.Points[row], radius, radius > 0, true
	}
	for i, t := range l.checkpoints {
		if alone := l.Course.Checkpoints[i]; alone.Waypoint != nil && !l.failed() {
			alone.Recovery, alone.ReverseRecovery = "", ""
			_, err := (&course.Course{Checkpoints: []course.Checkpoint{alone}}).Compile(lookUp, l.Settings.Up.Vec())
			t.Key("waypoint").Blame(err)
		}
	}
}

func (l *loader) startPositionOf(t document.Value) course.StartPosition {
	s := course.StartPosition{Name: t.Key("name").Text("")}
	s.Position = l.position(t.Key("position"))
	if v := t.Key("rotation"); v.Len() == 4 {
		s.Rotation = course.Quat{X: v.Item(0).Number(0), Y: v.Item(1).Number(0), Z: v.Item(2).Number(0), W: v.Item(3).Number(1)}
	} else if v.Given() {
		v.Want("a quaternion: [x, y, z, w]")
	}
	return s
}

// loadSegments reads the keys that refer to checkpoints, by name or by id.
func loadSegments(c *course.Course, t document.Value) {
	const shared = -1
	byName, known := map[string]int64{}, []string{}
	for _, checkpoint := range c.Checkpoints {
		if _, taken := byName[checkpoint.Name]; taken {
			checkpoint.ID = shared
		}
		byName[checkpoint.Name], known = checkpoint.ID, append(known, checkpoint.Name)
	}
	find := func(v document.Value) int64 {
		if !v.IsText() {
			return v.Whole(0, 0, throng.MaxID)
		}
		id, found := byName[v.Text("")]
		if !found {
			v.Fail("%s names a missing checkpoint, %s; use an id, or one of %s", v.Name(), v, quoted(known))
		} else if id == shared {
			v.Fail("several checkpoints are named %s; rename them, or use ids", v)
		}
		return id
	}
	if v := t.Key("segments"); v.Given() {
		c.Segments = nil
		for _, chain := range v.Items() {
			if chain.Len() < 2 {
				chain.Want(`two or more checkpoints in order, such as ["start", "bridge"]`)
			}
			for i := 1; i < chain.Len(); i++ {
				c.Segments = append(c.Segments, course.Segment{From: find(chain.Item(i - 1)), To: find(chain.Item(i))})
			}
		}
	}
	if v := t.Key("start"); v.Given() {
		c.Start = new(find(v))
	}
	if v := t.Key("end"); v.Given() {
		c.End = new(find(v))
	}
}
