package read

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
	"github.com/paulmach/orb/geojson"

	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/spatial"
)

// A Plan is a floor's file: polygons, or else a mesh.
type Plan struct {
	// Polygons are each an outline and then its holes. They have no heights.
	Polygons [][][]spatial.Vec
	// Skipped counts the points and lines among the polygons.
	Skipped int
	Mesh    *Data
}

var (
	wktStart = regexp.MustCompile(`^(?i)\s*(SRID=\d+;)?\s*((MULTI)?(POLYGON|LINESTRING|POINT)|GEOMETRYCOLLECTION)\b`)
	wktSRID  = regexp.MustCompile(`(?i)SRID=\d+;`)
	// wktEnd finds the end of a geometry that another follows, as in a file with one on each line.
	wktEnd = regexp.MustCompile(`\) ?([A-Za-z])`)
)

// Floor reads WKT, GeoJSON, or the faces of an OBJ or PLY file.
func Floor(ctx context.Context, path string, options Options) (*Plan, error) {
	options.Faces, options.SkipEdges = true, true
	s, err := open(ctx, path, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	head, err := io.ReadAll(io.LimitReader(text.NewReader(s.stream(quietly)), 4096))
	if err != nil {
		return nil, err
	}
	switch {
	case wktStart.Match(head):
		return s.polygons(s.parseWKT)
	case bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")):
		return s.polygons(s.parseGeoJSON)
	}
	if format, err := s.recognise(); err != nil {
		return nil, err
	} else if format != OBJ && format != PLY {
		return nil, fault(s.name, 0, "save it as WKT or GeoJSON polygons, or as an OBJ or PLY mesh", "the file is not a floor plan")
	}
	mesh, err := s.read(points)
	return &Plan{Mesh: mesh}, err
}

func (s *source) polygons(parse func([]byte) (orb.Geometry, error)) (*Plan, error) {
	data, err := io.ReadAll(io.LimitReader(s.stream(withProgress), longestPipe+1))
	if err != nil {
		return nil, err
	}
	if len(data) > longestPipe {
		return nil, fault(s.name, 0, "simplify its polygons", "the plan is over the limit of 256 MiB")
	}
	geometry, err := parse(text.Decode(data))
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	if plan.add(geometry); len(plan.Polygons) == 0 {
		return nil, fault(s.name, 0, "export the walkable area as polygons, not its walls as lines", "the file has no polygons")
	}
	return plan, nil
}

func (s *source) parseWKT(data []byte) (orb.Geometry, error) {
	list := strings.Join(strings.Fields(wktSRID.ReplaceAllString(string(data), "")), " ")
	geometry, err := wkt.Unmarshal("GEOMETRYCOLLECTION(" + wktEnd.ReplaceAllString(list, "),$1") + ")")
	if err != nil {
		return nil, fault(s.name, 0, "write POLYGON ((x y, x y, ...), (a hole)) with two numbers for each point, or use a mesh for heights",
			"the WKT is cut short or malformed")
	}
	return geometry, nil
}

func (s *source) parseGeoJSON(data []byte) (orb.Geometry, error) {
	var document struct {
		Type     string
		Geometry *geojson.Geometry
		Features []struct{ Geometry *geojson.Geometry }
	}
	err := json.Unmarshal(data, &document)
	if err == nil && !strings.HasPrefix(document.Type, "Feature") {
		document.Geometry, err = geojson.UnmarshalGeometry(data)
	}
	if err != nil {
		line := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte{'\n'})
		}
		return nil, fault(s.name, line, copyAgain, "the file is not valid GeoJSON (%v)", err)
	}
	var all orb.Collection
	for _, feature := range append(document.Features, struct{ Geometry *geojson.Geometry }{document.Geometry}) {
		if feature.Geometry != nil {
			all = append(all, feature.Geometry.Geometry())
		}
	}
	return all, nil
}

func (p *Plan) add(geometry orb.Geometry) {
	switch g := geometry.(type) {
	case orb.Collection:
		for _, part := range g {
			p.add(part)
		}
	case orb.MultiPolygon:
		for _, part := range g {
			p.add(part)
		}
	case orb.Polygon:
		rings := make([][]spatial.Vec, len(g))
		for i, ring := range g {
			for _, corner := range ring {
				rings[i] = append(rings[i], spatial.Vec{X: corner[0], Y: corner[1]})
			}
		}
		if len(rings) > 0 {
			p.Polygons = append(p.Polygons, rings)
		}
	default:
		p.Skipped++
	}
}
