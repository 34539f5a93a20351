package scene

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
)

// A box bounds some points.
type box struct{ lo, hi throng.Vec }

func boxOf(points []throng.Vec) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b.lo = throng.Vec{X: min(b.lo.X, p.X), Y: min(b.lo.Y, p.Y), Z: min(b.lo.Z, p.Z)}
		b.hi = throng.Vec{X: max(b.hi.X, p.X), Y: max(b.hi.Y, p.Y), Z: max(b.hi.Z, p.Z)}
	}
	return b
}

func (b box) distance(p throng.Vec) float64 {
	return throng.Vec{X: max(b.lo.X-p.X, p.X-b.hi.X, 0), Y: max(b.lo.Y-p.Y, p.Y-b.hi.Y, 0), Z: max(b.lo.Z-p.Z, p.Z-b.hi.Z, 0)}.Len()
}

// warnOfPlaces tells of positions that seem to be in other units than the scene takes them for.
func (l *loader) warnOfPlaces() {
	if l.failed() {
		return
	}
	var corners []throng.Vec
	for _, g := range l.Graphs {
		b := boxOf(g.Points)
		corners = append(corners, b.lo, b.hi)
	}
	all, first := boxOf(corners), l.graphs[0].first
	switch {
	case l.Projection != nil && max(-all.lo.X, -all.lo.Y, all.hi.X, all.hi.Y) > geo.Reach:
		l.warn(l.root, "the waypoints reach over %.0f km from the origin, so lengths there are over 0.1%% too long; split the map, or project it yourself", geo.Reach/1000)
	case l.Projection == nil && !l.root.Key("coordinates").Given() && (first.Degrees || l.Settings.Up == throng.ZUp && looksLikeDegrees(first.Points)):
		l.warn(l.root, `the waypoints look like longitude and latitude, but are taken for plain distances; put coordinates = "lonlat" (or "xy") at the top of the scene`)
	}
	l.warnIfFar(l.root.Key("particles"), "particles", all, l.Particles.Positions, nil)
	l.warnIfFar(l.root.Key("particles"), "particles' own targets", all, l.Particles.Targets, l.Particles.HasTargets)
	var places []throng.Vec
	for _, stops := range l.Stops {
		for _, stop := range stops {
			if !stop.ToGoal && all.distance(stop.Position) > 0 {
				places = append(places, stop.Position)
			}
		}
	}
	l.warnIfFar(l.root, "stops", all, places, nil)
	for i, t := range l.root.Tables("target") {
		l.warnIfFar(t, "targets", all, l.Goals[i].Targets, nil)
	}
}

// looksLikeDegrees reports whether points are a speck far from (0, 0), within the
// range of degrees, and given to finer than a hundredth.
func looksLikeDegrees(points []throng.Vec) bool {
	b := boxOf(points)
	size := max(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y)
	fine := func(v float64) bool { return math.Abs(math.Remainder(v, 0.01)) > 1e-6 }
	return size > 0 && size < 10 && 8*size < max(math.Abs(b.lo.X), math.Abs(b.lo.Y)) && geo.Check(b.lo) == nil && geo.Check(b.hi) == nil &&
		slices.ContainsFunc(points, func(p throng.Vec) bool { return fine(p.X) || fine(p.Y) })
}

// warnIfFar tells of points that lie ten times the waypoints' extent away from them.
// If given is not nil, it marks the points that count.
func (l *loader) warnIfFar(about document.Value, what string, waypoints box, points []throng.Vec, given []bool) {
	far := 10 * waypoints.lo.Dist(waypoints.hi)
	if l.Projection != nil {
		far = min(max(far, 1000), 100_000)
	}
	count, farthest := 0, 0.0
	for i, p := range points {
		if away := waypoints.distance(p); away > far && far > 0 && (given == nil || given[i]) {
			count, farthest = count+1, max(farthest, away)
		}
	}
	if count > 0 {
		l.warn(about, "%d of the %s lie far from the graph, by up to %.4g; check that they are in the same coordinates, with x (or longitude) first", count, what, farthest)
	}
}
