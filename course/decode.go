package course

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// Keys of our own, for what BeamNG's format has no place for.
const (
	keyReverse  = "throngReverse"
	keyWaypoint = "throngWaypoint"
)

func decodeCourse(encoded json.RawMessage) (*Course, error) {
	r := newReader(encoded)
	classification := r.child("classification")
	c := &Course{
		Name:    r.word("name"),
		Start:   r.optionalID("startNode"),
		End:     r.optionalID("endNode"),
		Closed:  classification.flag("closed", false),
		Reverse: r.flag(keyReverse, false),
		origin:  &origin{loaded: r.object},
	}
	r.adopt("classification", classification)
	if laps := r.whole("defaultLaps", 1); laps >= 0 && laps <= math.MaxInt32 {
		c.Laps = int(laps)
	} else {
		r.fail("defaultLaps", "a count of laps from 1 up")
	}
	names := c.decodeStartPositions(r)
	r.each("pathnodes", func(item *reader) {
		c.Checkpoints = append(c.Checkpoints, decodeCheckpoint(item, names))
	})
	r.each("segments", func(item *reader) {
		c.Segments = append(c.Segments, Segment{item.id("from"), item.id("to"), &origin{id: item.whole("oldId", none), loaded: item.object}})
	})
	if r.err != nil {
		return nil, r.err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	c.rememberMeanings()
	return c, nil
}

// decodeStartPositions returns their names by id. Files may repeat a name or
// leave it out; then the id is added to it, since names are references here.
func (c *Course) decodeStartPositions(r *reader) map[int64]string {
	names, taken := map[int64]string{}, map[string]bool{"": true}
	r.each("startPositions", func(item *reader) {
		id := item.id("oldId")
		if _, repeated := names[id]; repeated {
			item.fail("oldId", "unique, but the id is repeated")
		}
		s := StartPosition{Name: item.word("name"), origin: &origin{id: id, loaded: item.object}}
		for taken[s.Name] {
			s.Name += fmt.Sprintf("#%d", id)
		}
		names[id], taken[s.Name] = s.Name, true
		s.Position, s.Rotation = item.vec("pos"), Quat{W: 1}
		if !empty(item.object["rot"]) {
			// BeamNG's quaternions turn the other way.
			q := item.numbers("rot", 4)
			s.Rotation = Quat{q[0], q[1], q[2], q[3]}.inverse()
		}
		c.StartPositions = append(c.StartPositions, s)
	})
	return names
}

// decodeCheckpoint reads a recovery id that leads nowhere as none: BeamNG's
// editor leaves those behind when a start position is deleted.
func decodeCheckpoint(r *reader, recoveries map[int64]string) Checkpoint {
	c := Checkpoint{
		ID:              r.id("oldId"),
		Name:            r.word("name"),
		Radius:          r.number("radius", 0),
		Hidden:          !r.flag("visible", true),
		UseAsSplit:      r.flag("useAsSplit", false),
		Recovery:        recoveries[r.whole("recovery", none)],
		ReverseRecovery: recoveries[r.whole("reverseRecovery", none)],
		origin:          &origin{loaded: r.object},
	}
	c.Waypoint = decodeAnchor(r, c.Name)
	if c.Waypoint != nil && empty(r.object["pos"]) {
		c.Waypoint.Required = true
	} else {
		c.Position = r.vec("pos")
	}
	if !empty(r.object["normal"]) {
		c.Normal = new(direction(r.vec("normal")))
	}
	if !empty(r.object["sidePadding"]) {
		padding := r.numbers("sidePadding", 2)
		c.PadLeft, c.PadRight = padding[0], padding[1]
	}
	custom := r.child("customFields")
	values := custom.child("values")
	custom.adopt("values", values)
	r.adopt("customFields", custom)
	if len(values.object) > 0 {
		c.Fields = Fields(values.object)
	}
	return c
}

// decodeAnchor returns nil unless the node is in mode navgraph, and names a
// waypoint by our own key or by having an id for its name.
func decodeAnchor(r *reader, name string) *Anchor {
	if r.word("mode") != "navgraph" {
		return nil
	}
	anchor := &Anchor{RadiusScale: r.number("navRadiusScale", 1)}
	if !empty(r.object[keyWaypoint]) {
		own := r.child(keyWaypoint)
		anchor.ID, anchor.Graph, anchor.Required = own.id("id"), own.word("graph"), own.flag("required", false)
		r.adopt(keyWaypoint, own)
		return anchor
	}
	id, err := strconv.ParseInt(name, 10, 64)
	if err != nil || id < 0 || id > maxID {
		return nil
	}
	anchor.ID = id
	return anchor
}

// rememberMeanings completes the origins of a course that was just loaded.
func (c *Course) rememberMeanings() {
	ids := c.fileIDs()
	c.origin.meant = c.encodeSettings()
	for i := range c.Checkpoints {
		c.Checkpoints[i].origin.recoveries = ids.recoveries(&c.Checkpoints[i])
	}
	for _, s := range c.Segments {
		s.origin.meant = s.encode(s.origin.id)
	}
	for _, s := range c.StartPositions {
		s.origin.meant = s.encode(ids)
	}
}
