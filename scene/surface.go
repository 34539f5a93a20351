package scene

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/surface"
)

// loadSurface reads the keys for graphs that move, or that particles walk on, once the
// graph's edges are known.
func (l *loader) loadSurface(t document.Value, s *graphSource, g *throng.Graph) {
	every := t.Key("reroute_every")
	g.Carry, g.RerouteEvery, g.Surface = t.Key("carry").Bool(false), every.Int(0, 1, math.MaxInt32), t.Key("surface").Bool(false)
	if every.Given() && !g.Carry {
		l.warn(every, "reroute_every has no effect without carry = true")
	}
	if !g.Surface || l.failed() {
		return
	}
	if s.edges.faces == nil {
		s.edges.faces = facesByID(s.first)
	}
	s.wanted[cost.Vertex] = append(s.wanted[cost.Vertex], surface.NormalChannels[:]...)
	given, err := s.first.byName(surface.NormalChannels[:])
	if l.doc.Fail(err); len(s.edges.faces) == 0 && !surface.HasNormals(given) {
		t.Key("surface").Fail("a surface needs normals; use a mesh that has faces, or give the waypoints the channels nx, ny and nz")
	}
	if l.Settings.Avoidance != nil && !l.failed() {
		l.warnIfSteep(t.Key("surface"), s.first, given)
	}
}

// warnIfSteep tells of a surface that leans by over 45 degrees. Seen from above, as avoidance
// sees it, distances up such a slope are 29% short or more.
func (l *loader) warnIfSteep(key document.Value, g group, channels map[string][]float64) {
	var faces surface.Faces
	for _, face := range g.Faces {
		faces.Add(face)
	}
	steep, level := 0, 1.0
	for _, normal := range surface.VertexNormals(g.Points, channels, &faces) {
		if rise := math.Abs(normal.Dot(l.Settings.Up.Vec())); normal != (throng.Vec{}) && rise < math.Sqrt2/2-1e-6 {
			steep, level = steep+1, min(level, rise)
		}
	}
	if steep > 0 {
		l.warn(key, "avoidance works in the ground plane, and the surface is too steep for it at %d of its %d waypoints (up to %.0f degrees, where 45 is the most); "+
			"particles there will overlap or stick, so use spread in [path] instead, or correct up", steep, len(g.Points), math.Acos(level)*180/math.Pi)
	}
}

// facesByID returns a mesh's faces with ids in place of rows.
func facesByID(g group) (faces [][]int64) {
	count := 0
	for _, face := range g.Faces {
		count += len(face)
	}
	ids := make([]int64, 0, count)
	for _, face := range g.Faces {
		for _, row := range face {
			ids = append(ids, g.ID(int(row)))
		}
		if len(face) >= 3 {
			faces = append(faces, slices.Clip(ids[len(ids)-len(face):]))
		}
	}
	return faces
}

// facesAmong returns the faces that have all their corners in a group.
func facesAmong(faces [][]int64, waypoints group) [][]int64 {
	rowOf := waypoints.rows()
	return slices.DeleteFunc(slices.Clone(faces), func(face []int64) bool {
		return slices.ContainsFunc(face, func(id int64) bool { return rowOf(id) < 0 })
	})
}
