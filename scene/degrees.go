package scene

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// loadCoordinates sets the projection of a scene that is in degrees. Its origin is
// the middle of the first graph, so that graph's file is read ahead of its turn.
func (l *loader) loadCoordinates(ctx context.Context) {
	key, origin, tables := l.root.Key("coordinates"), l.root.Key("origin"), l.root.Tables("graph")
	degrees := key.Choice("xy", "lonlat") == 1
	tables = slices.DeleteFunc(tables, func(t document.Value) bool { return !t.On() })
	lead := slices.IndexFunc(tables, func(t document.Value) bool { return degrees || !key.Given() && l.hasStreets(ctx, t) })
	var waypoints group
	if lead >= 0 {
		waypoints = l.readAhead(ctx, tables[lead])
		degrees = degrees || waypoints.Degrees
	}
	switch {
	case l.failed():
	case !degrees && origin.Given():
		origin.Fail(`origin is for a scene in degrees; add coordinates = "lonlat", or remove it`)
	case !degrees || lead < 0:
	case l.Settings.Up != throng.ZUp:
		l.root.Key("up").Fail(`up = "y" cannot go with coordinates = "lonlat", where y is north; remove it`)
	case l.root.Table("course").Key("file").Given():
		l.root.Table("course").Key("file").Fail(`a course file is not in degrees, so it cannot go with coordinates = "lonlat"; use [[course.checkpoint]] tables`)
	case l.hasFloor():
		key.Fail(`a floor is in metres, so it cannot go with coordinates = "lonlat"; project the scene's other points too`)
	case origin.Given():
		var err error
		at := point(origin)
		l.Projection, err = geo.New(at.X, at.Y)
		origin.Blame(err)
	default:
		// A point that is not in degrees is blamed, by its line, when it is projected.
		valid := slices.DeleteFunc(slices.Clone(waypoints.Points), func(p throng.Vec) bool { return geo.Check(p) != nil })
		l.Projection, _ = geo.Around(valid)
	}
}

// firstFile returns a table's file, or the first of its sequence, or "".
func (l *loader) firstFile(t document.Value) string {
	v := t.Key("file")
	if !v.Given() {
		return ""
	}
	first, _ := l.sequence(v, l.file(v))
	return first
}

func (l *loader) hasStreets(ctx context.Context, graph document.Value) bool {
	return read.IsStreets(ctx, l.firstFile(graph))
}

// readAhead returns a graph's waypoints as they are given, and keeps a file's for loadGroup.
func (l *loader) readAhead(ctx context.Context, t document.Value) group {
	file := l.firstFile(t)
	if file == "" || l.failed() {
		return group{Data: &read.Data{Points: points(t.Key("points"))}}
	}
	o := l.graphOptions(ctx, t)
	o.Faces = true // the particles, which may be scattered on them, are not loaded yet
	g, err := readGroup(ctx, file, l.reporting(o, file))
	if l.doc.Fail(explainMissing(t.Key("file"), err)); err != nil {
		return group{Data: &read.Data{}}
	}
	l.ahead = map[document.Value]group{t.Key("file"): g}
	return g
}

// readPositions reads the file that a key names, with its points in the engine's units.
func (l *loader) readPositions(ctx context.Context, key document.Value, file string, o read.Options) (g group, err error) {
	g, early := l.ahead[key]
	if !early {
		g, err = readGroup(ctx, file, l.reporting(o, file))
	}
	if err != nil {
		return g, err
	}
	l.Warnings = append(l.Warnings, g.Warnings...)
	return g, g.project(l.Projection)
}

// project turns the points of a group that has just been read into metres. A nil
// projection leaves them as they are.
func (g group) project(p *geo.Projection) error {
	for row := 0; p != nil && row < len(g.Points); row++ {
		if err := geo.Check(g.Points[row]); err != nil {
			return g.errorAt(&read.Column{}, row, "%w, or set coordinates = \"xy\" for a scene in metres", err)
		}
		g.Points[row] = p.Metres(g.Points[row])
	}
	return nil
}

// position reads a place that is typed in the scene, in the engine's units.
func (l *loader) position(v document.Value) throng.Vec { return l.inMetres(v, point(v)) }

// positions reads a list of such places.
func (l *loader) positions(v document.Value) []throng.Vec {
	all := points(v)
	for i := 0; l.Projection != nil && i < len(all); i++ {
		all[i] = l.inMetres(v.Item(i), all[i])
	}
	return all
}

// inMetres projects a place if the scene is in degrees, and blames a key if it is not.
func (l *loader) inMetres(source document.Value, at throng.Vec) throng.Vec {
	if l.Projection == nil {
		return at
	}
	source.Blame(geo.Check(at))
	return l.Projection.Metres(at)
}
