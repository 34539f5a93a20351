package world

import (
	"context"
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/spatial"
)

// Traits are the options of a Source that shape nothing in its layer. throng.Graph explains them.
type Traits struct {
	Carry, Surface bool
	RerouteEvery   int
}

// measurements are worked out from a layer's pose when they are first wanted.
type measurements struct {
	normalsOnce, longestOnce sync.Once
	normals                  []spatial.Vec
	longestEdge              float64
}

// A Crossing is how an arc lies on a mesh.
type Crossing uint8

// The crossings.
const (
	OffMesh    Crossing = iota // it is no side of a face
	AlongSide                  // it is one
	AlongChord                 // straightening has added it, across the faces
)

// Crossings tie the arcs of a layer to its mesh.
type Crossings struct {
	ByArc []Crossing
	// Sides holds an arc for each side of each face in turn, or none where the graph has no such edge.
	Sides []int32
	// Chords are empty unless the layer is Straightened. ChordArcs holds an arc for each.
	Chords       []surface.Chord
	ChordArcs    []int32
	Straightened bool
}

// IsChord reports whether straightening has added one of the layer's arcs.
func (l *Layer) IsChord(arc int32) bool { return l.Mesh != nil && l.Crossings.ByArc[arc] == AlongChord }

// HasChords reports whether straightening has added arcs to any layer.
func (g *Graphs) HasChords() bool {
	return slices.ContainsFunc(g.Layers, func(l *Layer) bool { return len(l.Crossings.Chords) > 0 })
}

// HasMesh reports whether any layer is a surface with faces.
func (g *Graphs) HasMesh() bool {
	return slices.ContainsFunc(g.Layers, func(l *Layer) bool { return l.Mesh != nil })
}

// FirstArc returns the number of a layer's first arc.
func (g *Graphs) FirstArc(layer int) int32 { return g.Graph.First[g.First[layer]] }

// Normals returns the unit normal at each node of a surface, or zero where it has none.
func (l *Layer) Normals() []spatial.Vec {
	l.measured.normalsOnce.Do(func() {
		var faces *surface.Faces
		if l.Mesh != nil {
			faces = &l.Mesh.Faces
		}
		l.measured.normals = surface.VertexNormals(l.Graph.Points, l.Channels, faces)
	})
	return l.measured.normals
}

// fitMesh gives the layer the mesh of a source, which is the old layer's if it can be.
func (l *Layer) fitMesh(g Source, old *Layer) error {
	if !g.Surface || len(g.Faces) == 0 {
		return nil
	}
	var faces surface.Faces
	var corners []int32
	for i, face := range g.Faces {
		corners = corners[:0]
		for _, id := range face {
			if corners = append(corners, l.node(id)); corners[len(corners)-1] == none {
				return fault.NotFound.Errorf("face %d has the corner %d, but no waypoint has that id: add the waypoint or drop the face", i, id)
			}
		}
		faces.Add(corners)
	}
	l.Crossings.Straightened = g.Straighten
	if old != nil && old.Grid == l.Grid && old.Mesh != nil && faces.Equal(&old.Mesh.Faces) {
		l.Mesh = old.Mesh
	} else {
		l.Mesh = surface.NewMesh(faces, l.Grid.Points())
	}
	return nil
}

// connect joins the waypoints by some links, and by the mesh's chords if it is straightened.
func (l *Layer) connect(ctx context.Context, links spatial.Links) (err error) {
	c, rows, given := &l.Crossings, l.Grid.Rows(), int32(len(links.Edges))
	if c.Straightened {
		c.Chords, links.Edges = l.Mesh.Chords(l.Grid.Points()), slices.Clip(links.Edges)
		for _, chord := range c.Chords {
			links.Edges = append(links.Edges, spatial.Edge{From: rows[chord.From], To: rows[chord.To]})
		}
	}
	if l.Graph, l.Radius, err = l.Grid.Connect(ctx, links); err != nil || l.Mesh == nil {
		return err
	}
	g := l.Graph
	c.ByArc, c.ChordArcs = make([]Crossing, len(g.Head)), make([]int32, len(c.Chords))
	for arc, edge := range g.Edge {
		if edge >= given {
			// Like an edge of the radius, a chord has no row in the edge channels.
			c.ByArc[arc], c.ChordArcs[edge-given], g.Edge[arc] = AlongChord, int32(arc), none
		}
	}
	for face := range l.Mesh.Len() {
		corners := l.Mesh.At(face)
		for i, from := range corners {
			c.Sides = append(c.Sides, l.markSide(from, corners[(i+1)%len(corners)]))
		}
	}
	return nil
}

// markSide notes the edges between two corners of a face, and returns an arc of the last, or none.
func (l *Layer) markSide(from, to int32) int32 {
	g, byArc, found := l.Graph, l.Crossings.ByArc, int32(none)
	for arc := g.First[from]; arc < g.First[from+1]; arc++ {
		if g.Head[arc] == to && byArc[arc] != AlongChord {
			byArc[arc], byArc[g.Twin[arc]], found = AlongSide, AlongSide, arc
		}
	}
	return found
}

// Source returns what would build the layer again.
func (l *Layer) Source() Source {
	rows := l.Grid.Rows()
	s := Source{
		Name: l.Name, Points: byRow(l.Graph.Points, rows), IDs: byRow(l.IDs, rows), Channels: map[string][]float64{},
		ConnectRadius: l.Links.Radius, AutoRadius: l.Links.Auto, MaxNeighbours: l.Links.MaxNeighbours,
		EdgeChannels: l.EdgeChannels, CostChannel: l.CostChannel, Floor: l.Floor,
		Shapes: l.Shapes, SpeedChannel: l.SpeedChannel, LanesChannel: l.LanesChannel,
		Traits: l.Traits, Straighten: l.Crossings.Straightened,
	}
	for name, values := range l.Channels {
		s.Channels[name] = byRow(values, rows)
	}
	for _, edge := range l.Links.Edges {
		s.Edges = append(s.Edges, Edge{s.IDs[edge.From], s.IDs[edge.To], edge.OneWay})
	}
	for face := 0; l.Mesh != nil && face < l.Mesh.Len(); face++ {
		var ids []int64
		for _, node := range l.Mesh.At(face) {
			ids = append(ids, l.IDs[node])
		}
		s.Faces = append(s.Faces, ids)
	}
	return s
}
