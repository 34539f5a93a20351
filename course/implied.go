package course

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// BeamNG needs things spelt out that a Course leaves unsaid. They are written with
// keyImplied, and left out again on loading, so a course comes back as it was saved.

// impliedSegments returns what BeamNG needs besides the written segments. It has no
// default chain, and takes a course for closed only if segments lead back to the start.
func (c *Course) impliedSegments(written []Segment) (missing []Segment) {
	if len(written) == 0 {
		missing = c.segments()
	}
	start := c.startCheckpoint().ID
	if endsAtStart := c.End != nil && *c.End == start && len(c.Checkpoints) > 1; !c.Closed && !endsAtStart {
		return missing
	}
	next := map[int64][]int64{}
	for _, s := range slices.Concat(written, missing) {
		next[s.From] = append(next[s.From], s.To)
	}
	for queue, seen := []int64{start}, map[int64]bool{start: true}; len(queue) > 0; queue = queue[1:] {
		if len(next[queue[0]]) == 0 {
			missing = append(missing, Segment{From: queue[0], To: start})
		}
		for _, id := range next[queue[0]] {
			if !seen[id] {
				seen[id], queue = true, append(queue, id)
			}
		}
	}
	return missing
}

// isCircuit reports whether the segments lead back to the start, and never to an end.
func (c *Course) isCircuit() bool {
	start, leadsOn, returns := c.startCheckpoint().ID, map[int64]bool{}, false
	for _, s := range c.Segments {
		leadsOn[s.From], returns = true, returns || s.To == start
	}
	return returns && c.End == nil && !slices.ContainsFunc(c.Segments, func(s Segment) bool { return !leadsOn[s.To] })
}

func (c *Course) startCheckpoint() *Checkpoint {
	if c.Start == nil {
		return &c.Checkpoints[0]
	}
	return c.checkpoint(*c.Start)
}

// checkpoint returns the one with an id, which must exist.
func (c *Course) checkpoint(id int64) *Checkpoint {
	return &c.Checkpoints[slices.IndexFunc(c.Checkpoints, func(p Checkpoint) bool { return p.ID == id })]
}

// defaultStart names where BeamNG should put the vehicle: the start's recovery
// position, or else the start position nearest to it. There must be one.
func (c *Course) defaultStart() string {
	start := c.startCheckpoint()
	if start.Recovery != "" {
		return start.Recovery
	}
	nearest := c.StartPositions[0]
	for _, s := range c.StartPositions {
		if s.Position.Dist(start.Position) < nearest.Position.Dist(start.Position) {
			nearest = s
		}
	}
	return nearest.Name
}

// impliedStart returns a place just behind the start that faces it, with z up as
// in BeamNG.
func (c *Course) impliedStart() StartPosition {
	const radiiBehind = 1.5
	start, rest := c.startCheckpoint(), restFrame(spatial.Vec{})
	var way spatial.Vec
	segments := c.segments()
	if start.Normal != nil {
		way = *start.Normal
	} else if i := slices.IndexFunc(segments, func(s Segment) bool { return s.From == start.ID }); i >= 0 {
		way = c.checkpoint(segments[i].To).Position.Sub(start.Position)
	}
	if way = direction(way); way == (spatial.Vec{}) || !way.Finite() {
		way = rest.forward
	}
	place := start.Position.Sub(way.Scale(radiiBehind * start.Radius))
	if !place.Finite() {
		place = start.Position
	}
	return StartPosition{Name: "Start Position", Pose: Pose{place, rest.rotationTo(rest.facing(way))}}
}
