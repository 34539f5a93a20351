package read

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/spatial"
)

// members holds a JSON object whose values are not yet decoded.
type members = map[string]json.RawMessage

// A geoJSONReader decodes a feature at a time, so that a large file is never held whole.
type geoJSONReader struct {
	*source
	input   *elementReader
	decoder *json.Decoder

	streets streetMap
	rowAt   map[orb.Point]int32
	corners int // of all lines

	points   []spatial.Vec
	channels *propertyTable

	features int
	others   int    // polygons, and features without a geometry
	system   string // the name of the coordinate system, if the file gives one
}

func readGeoJSON(s *source) (*Data, error) {
	if err := s.countPositions(); err != nil {
		return nil, err
	}
	// Every property of a point is kept, since the output may copy it.
	all := *s
	all.Wanted = nil
	g := &geoJSONReader{source: s, input: s.elements(withProgress), rowAt: map[orb.Point]int32{}, channels: all.newPropertyTable()}
	g.streets.propertyTable, g.decoder = s.newPropertyTable(), json.NewDecoder(g.input)
	// There are several objects in a file with a feature on each line.
	for {
		token, err := g.decoder.Token()
		if errors.Is(err, io.EOF) {
			return g.finish()
		}
		if err == nil && token != json.Delim('{') {
			err = errors.New("there is text after its end")
		}
		if err == nil {
			err = g.readObject()
		}
		if err != nil {
			return nil, s.damaged("GeoJSON", 0, err)
		}
	}
}

// readObject reads a collection, a feature or a bare geometry, after its opening brace.
func (g *geoJSONReader) readObject() error {
	object := members{}
	for g.input.next(); g.decoder.More(); g.input.next() {
		token, err := g.decoder.Token()
		var value json.RawMessage
		switch key, _ := token.(string); {
		case err != nil:
		case key == "features":
			err = g.readFeatures()
		default:
			err = g.decoder.Decode(&value)
			if slices.Contains([]string{"type", "crs", "id", "properties", "geometry", "geometries", "coordinates"}, key) {
				object[key] = value
			}
		}
		if err != nil {
			return err
		}
	}
	if _, err := g.decoder.Token(); err != nil {
		return err
	}
	if object["crs"] != nil {
		var crs struct{ Properties struct{ Name string } }
		_ = json.Unmarshal(object["crs"], &crs) // a system without a name is taken for degrees
		g.system = crs.Properties.Name
	}
	switch jsonText(object["type"]) {
	case "FeatureCollection":
		return nil
	case "Feature":
		return g.addFeature(object)
	}
	geometry, _ := json.Marshal(object) // it was valid JSON
	return g.addFeature(members{"geometry": geometry})
}

func (g *geoJSONReader) readFeatures() error {
	if token, err := g.decoder.Token(); token != json.Delim('[') {
		return errors.Join(err, errors.New("its features are not a list"))
	}
	for ; g.decoder.More(); g.input.next() {
		var feature members
		if err := g.decoder.Decode(&feature); err != nil {
			return err
		}
		if err := g.addFeature(feature); err != nil {
			return err
		}
	}
	_, err := g.decoder.Token()
	return err
}

// brokenPosition matches a list of one number or with a null, which orb does not refuse.
var brokenPosition = regexp.MustCompile(`[\[,]\s*null|\[\s*[-+.\deE]+\s*\]`)

func (g *geoJSONReader) addFeature(feature members) error {
	g.features++
	if jsonText(feature["geometry"]) == "" {
		g.others++
		return nil
	}
	if brokenPosition.Match(feature["geometry"]) {
		return fault(g.name, 0, fixPosition, "feature %d has a position without two numbers, or a null", g.features)
	}
	var geometry geojson.Geometry
	var named members
	err := geometry.UnmarshalJSON(feature["geometry"])
	if err == nil && feature["properties"] != nil {
		err = json.Unmarshal(feature["properties"], &named)
	}
	if err != nil {
		return fault(g.name, 0, "correct or remove it", "feature %d is not valid GeoJSON (%.200v)", g.features, err)
	}
	var properties []property
	for _, key := range slices.Sorted(maps.Keys(named)) {
		properties = append(properties, property{Key: key, Value: jsonText(named[key])})
	}
	if id := jsonText(feature["id"]); id != "" && named["id"] == nil {
		properties = append(properties, property{Key: "id", Value: id})
	}
	return g.addGeometry(geometry.Geometry(), properties)
}

// jsonText returns a value as a table's cell would hold it.
func jsonText(value json.RawMessage) (cell string) {
	if !bytes.HasPrefix(value, []byte(`"`)) && string(value) != "null" {
		return string(value)
	}
	_ = json.Unmarshal([]byte(text.String(value)), &cell) // it was checked when it was read
	return cell
}

func (g *geoJSONReader) addGeometry(geometry orb.Geometry, properties []property) (err error) {
	switch geometry := geometry.(type) {
	case orb.Point:
		if len(g.points) == g.Limit.Most {
			return g.Limit.exceeded(g.name, 0)
		}
		g.points = append(g.points, spatial.Vec{X: geometry.X(), Y: geometry.Y()})
		return g.channels.add(properties)
	case orb.MultiPoint:
		if len(geometry) > 1 { // its points cannot share an id
			properties = slices.DeleteFunc(slices.Clone(properties), func(p property) bool { return p.Key == "id" })
		}
		for i := 0; i < len(geometry) && err == nil; i++ {
			err = g.addGeometry(geometry[i], properties)
		}
	case orb.LineString:
		return g.addLines(orb.MultiLineString{geometry}, properties)
	case orb.MultiLineString:
		return g.addLines(geometry, properties)
	case orb.Collection:
		for i := 0; i < len(geometry) && err == nil; i++ {
			err = g.addGeometry(geometry[i], properties)
		}
	default:
		g.others++
	}
	return err
}

func (g *geoJSONReader) addLines(parts orb.MultiLineString, properties []property) error {
	m := &g.streets
	if counts, err := m.addLine(properties); !counts || err != nil || g.SkipEdges {
		return err
	}
	for _, part := range parts {
		if g.corners += len(part); g.corners > g.Limit.Most {
			return g.Limit.exceeded(g.name, 0)
		}
		for i, at := range part {
			if _, met := g.rowAt[at]; !met {
				g.rowAt[at], m.data.Points = int32(len(m.data.Points)), append(m.data.Points, spatial.Vec{X: at.X(), Y: at.Y()})
			}
			m.addEdge(m.rows-1, g.rowAt[part[max(i-1, 0)]], g.rowAt[at])
		}
	}
	return nil
}
