package course

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// encode returns the whole file. The course must be valid.
func (c *Course) encode() object {
	ids := c.fileIDs()
	nodes, starts := []object{}, []object{}
	for i := range c.Checkpoints {
		nodes = append(nodes, c.Checkpoints[i].encodeOver(ids.recoveries(&c.Checkpoints[i])))
	}
	for _, s := range c.StartPositions {
		starts = append(starts, s.origin.merge(s.encode(ids.starts[s.Name])))
	}
	written, segments := c.encodeSegments(ids)
	file := c.origin.merge(c.encodeSettings())
	hadStart := file.idAt(keyDefaultStart) != none
	ids.renumber(file)
	for _, s := range c.impliedSegments(written) {
		segments = append(segments, implied(s.encode(ids.fresh())))
	}
	switch {
	case c.origin != nil && (!hadStart || file.idAt(keyDefaultStart) != none):
	case len(starts) > 0:
		file[keyDefaultStart] = jsonOf(ids.starts[c.defaultStart()])
	default:
		id := ids.fresh()
		file[keyDefaultStart], starts = jsonOf(id), append(starts, implied(c.impliedStart().encode(id)))
	}
	for key, list := range map[string][]object{"pathnodes": nodes, "segments": segments, "startPositions": starts} {
		if len(list) > 0 || c.origin == nil || !empty(file[key]) {
			file[key] = jsonOf(list)
		}
	}
	return file
}

func implied(o object) object {
	o[keyImplied] = jsonOf(true)
	return o
}

// encodeSegments returns the segments that are written as the course's own, and the
// file's list of them, in which the loose ones are back in their places.
func (c *Course) encodeSegments(ids *fileIDs) (written []Segment, list []object) {
	written, list = c.Segments, []object{}
	var loose []looseSegment
	if c.origin == nil {
		written = c.segments()
	} else {
		loose = c.origin.loose
	}
	for rest := written; len(rest)+len(loose) > 0; {
		var s Segment
		if len(loose) > 0 && (len(rest) == 0 || loose[0].index <= len(list)) {
			s, loose = loose[0].Segment, loose[1:]
		} else {
			s, rest = rest[0], rest[1:]
		}
		list = append(list, s.origin.merge(s.encode(ids.number(s.origin, ids.newSegment))))
	}
	return written, list
}

func (c *Course) encodeSettings() object {
	start, end := c.startCheckpoint().ID, int64(none)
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

// encodeOver returns the loaded node with the checkpoint's changes. What the node
// meant is worked out here, since that is too costly for every checkpoint on loading.
func (c *Checkpoint) encodeOver(recoveries [2]int64) object {
	if c.origin == nil {
		return c.encode(recoveries)
	}
	asLoaded := decodeCheckpoint(&reader{object: c.origin.loaded}, nil)
	node := (&origin{loaded: c.origin.loaded, meant: asLoaded.encode(c.origin.recoveries)}).merge(c.encode(recoveries))
	named, isID := waypointNamed(node)
	switch {
	case c.Waypoint != nil && (!isID || named != c.Waypoint.ID):
		node[keyNavgraph] = jsonOf(strconv.FormatInt(c.Waypoint.ID, 10))
	case c.Waypoint == nil && string(node["mode"]) == `"navgraph"` && (isID || c.Position != asLoaded.Position || c.Radius != asLoaded.Radius):
		// BeamNG would put the node back on its waypoint, and lose the edit.
		node["mode"] = jsonOf("manual")
		delete(node, keyNavgraph)
	}
	return node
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
		o[keyNavgraph] = jsonOf(strconv.FormatInt(a.ID, 10))
		if a.Graph != "" || a.Required || len(c.origin.kept(keyWaypoint)) > 0 {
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

func (s StartPosition) encode(id int64) object {
	q := s.Rotation.orIdentity().inverse()
	return object{
		"oldId": jsonOf(id),
		"name":  jsonOf(s.Name),
		"pos":   jsonOfVec(s.Position),
		"rot":   jsonOf([4]float64{q.X, q.Y, q.Z, q.W}),
	}
}
