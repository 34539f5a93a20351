package course

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	keyDefaultStart = "defaultStartPosition"
	keyNavgraph     = "navgraphName"

	// These are our own, for what BeamNG's format has no place for.
	keyReverse  = "throngReverse"
	keyWaypoint = "throngWaypoint"
	keyImplied  = "throngImplied"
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
		origin:  &origin{loaded: r.object, ids: loadedIDs{map[int64]bool{}, map[int64]int64{}, map[int64]int64{}}},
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
	r.each("segments", c.decodeSegment)
	if r.err != nil {
		return nil, r.err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	c.Closed = classification.flag("closed", c.isCircuit())
	c.rememberMeanings()
	return c, nil
}

func (c *Course) decodeSegment(r *reader) {
	s := Segment{r.whole("from", none), r.whole("to", none), &origin{id: r.whole("oldId", none), loaded: r.object}}
	s.origin.meant = s.encode(s.origin.id)
	c.origin.ids.segments[s.origin.id] = none
	switch {
	case r.flag(keyImplied, false):
		return
	case s.From == none || s.To == none:
		c.origin.loose = append(c.origin.loose, looseSegment{s, len(c.Segments) + len(c.origin.loose)})
	default:
		c.Segments = append(c.Segments, s)
	}
	for _, id := range []int64{s.origin.id, s.From, s.To} {
		c.origin.ids.mentioned[id] = true
	}
}

// decodeStartPositions returns their names by id. Files may repeat a name or
// leave it out; then the id is added to it, since names are references here.
func (c *Course) decodeStartPositions(r *reader) map[int64]string {
	names, taken := map[int64]string{}, map[string]bool{"": true}
	r.each("startPositions", func(item *reader) {
		id := item.id("oldId")
		if c.origin.ids.starts[id] = none; item.flag(keyImplied, false) {
			return
		}
		c.origin.ids.mentioned[id] = true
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
	c.Waypoint = decodeAnchor(r)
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
// waypoint by our own key or by its id.
func decodeAnchor(r *reader) *Anchor {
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
	id, isID := waypointNamed(r.object)
	if !isID {
		return nil
	}
	anchor.ID = id
	return anchor
}

// waypointNamed returns the id in a node's navgraphName or, without one, in its name.
func waypointNamed(node object) (id int64, isID bool) {
	name := node[keyNavgraph]
	if empty(name) {
		name = node["name"]
	}
	id, err := strconv.ParseInt(strings.Trim(string(name), `"`), 10, 64)
	return id, err == nil && id >= 0 && id <= maxID
}

// rememberMeanings completes the origins of a course that was just loaded.
func (c *Course) rememberMeanings() {
	c.origin.meant = c.encodeSettings()
	c.origin.ids.mention(c.origin.loaded)
	starts := map[string]int64{"": none}
	for _, s := range c.StartPositions {
		starts[s.Name], s.origin.meant = s.origin.id, s.encode(s.origin.id)
	}
	for i := range c.Checkpoints {
		p := &c.Checkpoints[i]
		p.origin.recoveries = [2]int64{starts[p.Recovery], starts[p.ReverseRecovery]}
		c.origin.ids.mentioned[p.ID] = true
	}
	c.origin.highestID = slices.Max(slices.Collect(maps.Keys(c.origin.ids.mentioned)))
}
