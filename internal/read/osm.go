package read

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/osm"
	"golang.org/x/text/encoding/charmap"

	"github.com/throng-sim/throng/spatial"
)

// An osmVisitor is shown a file's ways or its nodes: one of the two is nil. It must
// not keep what it is given.
type osmVisitor struct {
	way  func(*osm.Way) error
	node func(id int64, lon, lat float64) error
}

// An osmReader passes over a file twice, for the streets and then for their nodes.
// Most nodes belong to buildings and the like, and so are never stored.
type osmReader struct {
	streetMap
	wayIDs []osm.WayID
	ends   []int   // by way: where its nodes end in refs
	refs   []int64 // the ways' nodes, in order
	nodes  []int64 // the same, sorted and each once
	places []spatial.Vec
}

func readOSM(s *source, scan func(*source, osmVisitor) error) (*Data, error) {
	if s.SkipEdges {
		return nil, fault(s.name, 0, "give it as a graph's file; for particles or targets, export points as GeoJSON or CSV", "the file is an OpenStreetMap street map")
	}
	o := &osmReader{streetMap: streetMap{propertyTable: s.newPropertyTable(), data: Data{Degrees: true}}}
	if err := scan(s, osmVisitor{way: o.addWay}); err != nil {
		return nil, err
	}
	o.nodes = slices.Clone(o.refs)
	slices.Sort(o.nodes)
	o.nodes = slices.Compact(o.nodes)
	o.places = slices.Repeat([]spatial.Vec{{X: math.NaN()}}, len(o.nodes))
	if err := scan(s, osmVisitor{node: o.addNode}); err != nil {
		return nil, err
	}
	if err := o.join(); err != nil {
		return nil, err
	}
	return o.finish()
}

func (o *osmReader) addWay(way *osm.Way) error {
	if way.Tags.Find("highway") == "" || len(way.Nodes) < 2 {
		return nil
	}
	if counts, err := o.addLine(append(way.Tags, property{Key: "way_id", Value: strconv.FormatInt(int64(way.ID), 10)})); !counts || err != nil {
		return err
	}
	if len(o.refs)+len(way.Nodes) > o.Limit.Most {
		return o.Limit.exceeded(o.name, 0)
	}
	for _, node := range way.Nodes {
		o.refs = append(o.refs, int64(node.ID))
	}
	o.wayIDs, o.ends = append(o.wayIDs, way.ID), append(o.ends, len(o.refs))
	return nil
}

func (o *osmReader) addNode(id int64, lon, lat float64) error {
	i, used := slices.BinarySearch(o.nodes, id)
	if !used {
		return nil
	}
	if !(math.Abs(lon) <= 180 && math.Abs(lat) <= 90) {
		return fault(o.name, 0, fixPosition, "node %d has no valid lon and lat", id)
	}
	at := spatial.Vec{X: lon, Y: lat}
	if old := o.places[i]; old.Finite() && old != at {
		return fault(o.name, 0, "keep one version of each, as osmium time-filter does", "node %d is in two places", id)
	}
	o.places[i] = at
	return nil
}

// join makes a waypoint of each node that was found, and an edge of each two in a row.
func (o *osmReader) join() error {
	rows := make([]int32, len(o.nodes))
	for i, at := range o.places {
		if rows[i] = -1; at.Finite() {
			rows[i] = int32(len(o.data.Points))
			o.data.Points, o.data.IDs = append(o.data.Points, at), append(o.data.IDs, o.idOf(o.nodes[i]))
		}
	}
	start := 0
	for line, end := range o.ends {
		last := int32(-1)
		for _, ref := range o.refs[start:end] {
			i, _ := slices.BinarySearch(o.nodes, ref)
			if rows[i] < 0 && !o.SkipMissing {
				return fault(o.name, 0, `export whole ways, or set missing_nodes = "skip" to leave gaps there`,
					"way %d has node %d, which is missing from the file (%d missing in all)", o.wayIDs[line], ref, len(o.nodes)-len(o.data.Points))
			}
			if last >= 0 && rows[i] >= 0 {
				o.addEdge(line, last, rows[i])
			}
			last = rows[i]
		}
		start = end
	}
	return nil
}

// scanXML reads OpenStreetMap's XML. The osmxml package's scanner is not used,
// since it takes what an editor has deleted for real, and reads only UTF-8.
func scanXML(s *source, visit osmVisitor) error {
	input := s.elements(visit.node == nil)
	decoder := xml.NewDecoder(input)
	decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(charset), "utf") {
			return r, nil // it is UTF-8 by now
		}
		return charmap.Windows1252.NewDecoder().Reader(r), nil
	}
	for depth := 0; ; input.next() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			if depth++; depth > 1 {
				depth, err = 1, visitElement(s, decoder, start, visit)
			}
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return s.damaged("XML", line, err)
		}
	}
}

func visitElement(s *source, decoder *xml.Decoder, start xml.StartElement, visit osmVisitor) error {
	deleted := slices.ContainsFunc(start.Attr, func(a xml.Attr) bool {
		return a.Name.Local == "action" && a.Value == "delete" || a.Name.Local == "visible" && a.Value == "false"
	})
	switch name := start.Name.Local; {
	case deleted:
	case name == "way" && visit.way != nil:
		var way osm.Way
		if err := decoder.DecodeElement(&way, &start); err != nil {
			return err
		}
		return visit.way(&way)
	case name == "node" && visit.node != nil:
		node := osm.Node{Lon: math.NaN(), Lat: math.NaN()}
		if err := decoder.DecodeElement(&node, &start); err != nil {
			return err
		}
		return visit.node(int64(node.ID), node.Lon, node.Lat)
	case name == "remark":
		// Overpass ends a download that it gave up on with a remark, in well-formed XML.
		var remark string
		if err := decoder.DecodeElement(&remark, &start); err != nil || !strings.Contains(remark, "error") {
			return err
		}
		return fault(s.name, 0, "download it again, or a smaller area", "the download is cut short: it says %s", shown(strings.TrimSpace(remark)))
	}
	return decoder.Skip()
}
