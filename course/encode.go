package course

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// fileIDs numbers the things that have ids only in a file.
type fileIDs struct {
	starts   map[string]int64 // by name
	reserved map[int64]bool   // whatever is, or was, referred to
	last     int64
}

func (c *Course) fileIDs() *fileIDs {
	ids := &fileIDs{starts: map[string]int64{"": none}, reserved: map[int64]bool{}}
	for i := range c.Checkpoints {
		ids.reserved[c.Checkpoints[i].ID] = true
		if o := c.Checkpoints[i].origin; o != nil {
			r := reader{object: o.loaded}
			ids.reserved[r.whole("recovery", none)], ids.reserved[r.whole("reverseRecovery", none)] = true, true
		}
	}
	for _, s := range c.Segments {
		if s.origin != nil {
			ids.reserved[s.origin.id] = true
		}
	}
	// A copy of a loaded start position shares its origin, but needs its own id.
	used := map[int64]bool{}
	for _, s := range c.StartPositions {
		if o := s.origin; o != nil && !used[o.id] {
			ids.starts[s.Name], ids.reserved[o.id], used[o.id] = o.id, true, true
		}
	}
	for _, s := range c.StartPositions {
		if _, numbered := ids.starts[s.Name]; !numbered {
			ids.starts[s.Name] = ids.fresh()
		}
	}
	return ids
}

func (ids *fileIDs) fresh() int64 {
	for ids.last++; ids.reserved[ids.last]; {
		ids.last++
	}
	return ids.last
}

func (ids *fileIDs) recoveries(c *Checkpoint) [2]int64 {
	return [2]int64{ids.starts[c.Recovery], ids.starts[c.ReverseRecovery]}
}

// encode returns the whole file. The course must be valid.
func (c *Course) encode() object {
	ids := c.fileIDs()
	lists := map[string][]object{"pathnodes": {}, "segments": {}, "startPositions": {}}
	for i := range c.Checkpoints {
		checkpoint := &c.Checkpoints[i]
		lists["pathnodes"] = append(lists["pathnodes"], checkpoint.meaning().merge(checkpoint.encode(ids.recoveries(checkpoint))))
	}
	for _, s := range c.StartPositions {
		lists["startPositions"] = append(lists["startPositions"], s.origin.merge(s.encode(ids)))
	}
	// BeamNG has no default chain, so it is spelt out unless the file had none.
	segments := c.Segments
	if c.origin == nil || !empty(c.origin.loaded["segments"]) {
		segments = c.segments()
	}
	written := map[*origin]bool{nil: true}
	for _, s := range segments {
		var id int64
		if written[s.origin] {
			id = ids.fresh()
		} else {
			id, written[s.origin] = s.origin.id, true
		}
		lists["segments"] = append(lists["segments"], s.origin.merge(s.encode(id)))
	}
	file := c.origin.merge(c.encodeSettings())
	for key, list := range lists {
		if len(list) > 0 || c.origin == nil || !empty(file[key]) {
			file[key] = jsonOf(list)
		}
	}
	return file
}

func (c *Course) encodeSettings() object {
	start, end := c.Checkpoints[0].ID, int64(none)
	if c.Start != nil {
		start = *c.Start
	}
	if c.End != nil {
		end = *c.End
	}
	classification := c.origin.kept("classification")
	classification["closed"] = jsonOf(c.Closed)
	o := object{
		"name":           jsonOf(c.Name),
		"startNode":      jsonOf(start),
		"endNode":        jsonOf(end),
		"defaultLaps":    jsonOf(max(c.Laps, 1)),
		"classification": jsonOf(classification),
	}
	if c.Reverse {
		o[keyReverse] = jsonOf(true)
	}
	return o
}

// meaning returns the checkpoint's origin with its meant part, which is too
// costly to work out for every checkpoint on loading.
func (c *Checkpoint) meaning() *origin {
	if c.origin == nil {
		return nil
	}
	asLoaded := decodeCheckpoint(&reader{object: c.origin.loaded}, nil)
	return &origin{loaded: c.origin.loaded, meant: asLoaded.encode(c.origin.recoveries)}
}

func (c *Checkpoint) encode(recoveries [2]int64) object {
	o := object{
		"oldId":           jsonOf(c.ID),
		"name":            jsonOf(c.Name),
		"mode":            jsonOf("manual"),
		"navRadiusScale":  jsonOf(1),
		"pos":             jsonOfVec(c.Position),
		"radius":          jsonOf(c.Radius),
		"visible":         jsonOf(!c.Hidden),
		"useAsSplit":      jsonOf(c.UseAsSplit),
		"recovery":        jsonOf(recoveries[0]),
		"reverseRecovery": jsonOf(recoveries[1]),
		"sidePadding":     jsonOf([2]float64{c.PadLeft, c.PadRight}),
		"customFields":    jsonOf(c.Fields.encode(c.origin.kept("customFields"))),
	}
	if c.Normal != nil {
		o["normal"] = jsonOfVec(direction(*c.Normal))
	}
	if a := c.Waypoint; a != nil {
		o["mode"], o["navRadiusScale"] = jsonOf("navgraph"), jsonOf(a.scale())
		if a.Graph != "" || a.Required || c.Name != strconv.FormatInt(a.ID, 10) {
			o[keyWaypoint] = jsonOf(object{"id": jsonOf(a.ID), "graph": jsonOf(a.Graph), "required": jsonOf(a.Required)})
		}
	}
	return o
}

// encode fills in BeamNG's table of custom fields, keeping the rest of it.
func (f Fields) encode(custom object) object {
	values, types := object{}, object{}
	for name, value := range f {
		values[name], types[name] = value, jsonOf(fieldType(value))
	}
	custom["names"], custom["types"], custom["values"] = jsonOf(f.names()), jsonOf(types), jsonOf(values)
	if custom["tags"] == nil {
		custom["tags"] = jsonOf(object{})
	}
	return custom
}

// fieldType names the editor that BeamNG shows for a value.
func fieldType(value json.RawMessage) string {
	var list []float64
	switch {
	case value[0] == '-' || '0' <= value[0] && value[0] <= '9':
		return "number"
	case len(value) < 100 && json.Unmarshal(value, &list) == nil && len(list) == 3:
		return "vec3"
	}
	return "string"
}

func (s Segment) encode(id int64) object {
	o := object{"oldId": jsonOf(id), "from": jsonOf(s.From), "to": jsonOf(s.To)}
	if s.origin == nil {
		o["name"], o["mode"], o["capsules"] = jsonOf(fmt.Sprintf("Segment %d", id)), jsonOf("waypoint"), jsonOf(object{})
	}
	return o
}

func (s StartPosition) encode(ids *fileIDs) object {
	q := s.Rotation.orIdentity().inverse()
	return object{
		"oldId": jsonOf(ids.starts[s.Name]),
		"name":  jsonOf(s.Name),
		"pos":   jsonOfVec(s.Position),
		"rot":   jsonOf([4]float64{q.X, q.Y, q.Z, q.W}),
	}
}
