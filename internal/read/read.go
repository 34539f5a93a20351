package read

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/internal/text"
)

// Options says how to read a file. The zero value suits waypoints.
type Options struct {
	// Columns maps a meaning (x, y, z, id, from, to, or a channel's new name) to
	// a column of a table or a PLY file, given by its name or its number from 1.
	Columns map[string]string
	// Limit is the most points allowed. The default is MostWaypoints.
	Limit Limit
	// SkipEdges saves the work of finding the file's own edges.
	SkipEdges bool
	// Walls asks for the outlines of a grid map.
	Walls bool
	// Faces asks for the faces of a mesh.
	Faces bool
	// Labels numbers the ids that are text or negative. Files that refer to each
	// other's ids must share it.
	Labels *label.Set
	// Ways picks the lines of a street file, and SkipMissing lets them lack nodes.
	Ways        Ways
	SkipMissing bool
	// Wanted, if not nil, names the only properties of streets to keep. A map has
	// hundreds, and each would take memory for every edge.
	Wanted []string
	// Workers is the most threads to use. The default is one per processor.
	Workers int
	// Progress is called now and then with the bytes read and the file's size.
	Progress func(done, total int64)
}

// A content is what a table is expected to list.
type content int

const (
	points content = 1 << iota
	edges
	stops
)

// Points reads a file of points, with its own edges if it has any.
func Points(ctx context.Context, path string, options Options) (*Data, error) {
	return load(ctx, path, options, points)
}

func load(ctx context.Context, path string, options Options, want content) (*Data, error) {
	s, err := open(ctx, path, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.read(want)
}

func (s *source) read(want content) (*Data, error) {
	format, err := s.recognise()
	if err != nil {
		return nil, err
	}
	var d *Data
	switch format {
	case PLY:
		d, err = readPLY(s)
	case OBJ:
		d, err = readOBJ(s)
	case GridMap:
		d, err = readGridMap(s)
	case Scenario:
		d, err = readScenario(s)
	case OSM:
		d, err = readOSM(s, scanXML)
	case PBF:
		d, err = readOSM(s, scanPBF)
	case GeoJSON:
		d, err = readGeoJSON(s)
	default:
		d, err = readTable(s, want)
	}
	if err == nil {
		err = d.checkUniqueIDs(s.name, s.Labels)
	}
	if err != nil {
		return nil, err
	}
	d.Format = format
	return d, nil
}

var (
	plyStart      = regexp.MustCompile(`^(?i)\s*ply[ \t]*[\r\n]`)
	mapStart      = regexp.MustCompile(`^(?i)\s*type[ \t]+\w+\s+(height|width)[ \t]+\d`)
	scenarioStart = regexp.MustCompile(`^(?i)\s*version[ \t]+[\d.]+\s+\d+[ \t].*\.map[ \t]`)
	osmStart      = regexp.MustCompile(`^(?s)\s*(<\?.*?\?>\s*|<!--.*?-->\s*)*<osm[\s>]`)
	pbfStart      = regexp.MustCompile(`^(?s)\x00\x00.{1,2}\n\tOSMHeader`)
	geoJSONStart  = regexp.MustCompile(`^(?s)\s*\{.*("features"\s*:\s*\[|"type"\s*:\s*"(Feature|FeatureCollection|GeometryCollection|(Multi)?(Point|LineString|Polygon))")`)
	objStart      = regexp.MustCompile(`^(\s*(#|mtllib |usemtl |[ogs] ).*[\r\n])*\s*v[ \t]+[-+.\d]`)
)

// recognise goes by the content, and by the extension if that says nothing.
func (s *source) recognise() (Format, error) {
	head, err := io.ReadAll(io.LimitReader(text.NewReader(s.stream(quietly)), 4096))
	if err == nil && osmStart.Match(head) {
		return OSM, nil
	}
	if err = cmp.Or(err, s.refuseForeign(head)); err != nil {
		return "", err
	}
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(s.name), ".gz"), ".bz2")
	extension := Format(strings.TrimPrefix(filepath.Ext(name), "."))
	switch {
	case len(head) == 0:
		return "", fault(s.name, 0, copyAgain, "the file is empty")
	case plyStart.Match(head):
		return PLY, nil
	case pbfStart.Match(head):
		return PBF, nil
	case bytes.IndexByte(head, 0) >= 0:
		line := 1 + bytes.Count(head[:bytes.IndexByte(head, 0)], []byte{'\n'})
		return "", fault(s.name, line, "save it as CSV, PLY or OBJ", "the file has a NUL byte, so it is damaged or in an unknown binary format")
	case mapStart.Match(head):
		return GridMap, nil
	case scenarioStart.Match(head):
		return Scenario, nil
	case objStart.Match(head):
		return OBJ, nil
	case geoJSONStart.Match(head):
		return GeoJSON, nil
	case extension == "json":
		return "", fault(s.name, 0, "save its points as CSV or GeoJSON; a course goes in [course]", "the file is JSON, but not GeoJSON")
	case extension == GeoJSON, extension == PLY, extension == OBJ, extension == GridMap, extension == Scenario:
		return extension, nil
	}
	return Table, nil
}
