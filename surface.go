package throng

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/internal/world"
)

// Normal returns the unit normal of the surface at a particle's place, blended from those of
// the waypoints round it. It is the up axis if the graph is not a Surface, or has no normal there.
func (e *Engine) Normal(h Handle) (Vec, error) {
	row, err := e.row(h)
	if err != nil {
		return Vec{}, err
	}
	if slices.ContainsFunc(e.world.Layers, func(l *world.Layer) bool { return l.Surface }) {
		if l, place := e.motion.Place(row); l.Surface {
			if normal := place.Vec(l.Normals()).Unit(); normal != (Vec{}) {
				return normal, nil
			}
		}
	}
	return e.settings.Up.Vec(), nil
}

// Channel returns the value of a waypoint channel at a particle's place: blended along its
// edge or across its face, and elsewhere that of the nearest waypoint. It is NaN on a graph
// that lacks the channel, and an error if all do.
func (e *Engine) Channel(h Handle, name string) (float64, error) {
	row, err := e.row(h)
	if err != nil {
		return 0, err
	}
	if !slices.ContainsFunc(e.world.Layers, func(l *world.Layer) bool { return l.Channels[name] != nil }) {
		return 0, fault.NotFound.Errorf("no graph has the waypoint channel %q: add it to a graph's Channels", name)
	}
	l, place := e.motion.Place(row)
	if values := l.Channels[name]; values != nil {
		return place.Number(values), nil
	}
	return math.NaN(), nil
}

// drape shows the particles on the meshes' faces, after a step or an update.
func (e *Engine) drape(stepped bool) {
	_ = e.motion.Drape(e.travelLabels, stepped) // with no context to end it, only a closed pool could fail
	e.backlog.undraped = false
}

func (g *Graph) validateSurface() error {
	switch {
	case g.RerouteEvery < 0:
		return fault.Invalid.Errorf("reroute_every is %d: give a number of steps, 1 or more", g.RerouteEvery)
	case g.Floor != nil && (g.Carry || g.Surface):
		return fault.Invalid.Errorf("a floor cannot go with carry or surface, since it never moves and its up is fixed: use a mesh as the graph instead")
	case g.Surface && len(g.Faces) == 0 && !surface.HasNormals(g.Channels):
		return fault.Invalid.Errorf("a surface needs normals: give it faces, or the channels nx, ny and nz")
	}
	if i := slices.IndexFunc(g.Faces, func(face []int64) bool { return len(face) < 3 }); i >= 0 {
		return fault.Invalid.Errorf("face %d has %d corners: give it three or more", i, len(g.Faces[i]))
	}
	return nil
}

// checkSurfaces refuses bends that belong to no waypoint or face, and straightening in two ways
// at once: across faces, and between walls, which takes ground that keeps still.
func checkSurfaces(g *world.Graphs, s Settings) error {
	special := slices.ContainsFunc(g.Layers, func(l *world.Layer) bool { return l.Carry || l.Mesh != nil })
	if special && g.HasShapes() {
		return fault.Invalid.Errorf("shape_channel cannot go with carry, or with a surface that has faces: make each bend a waypoint")
	}
	if i := slices.IndexFunc(g.Layers, func(l *world.Layer) bool { return l.Mesh == nil }); s.Path.Straighten && special && i >= 0 {
		return fault.Invalid.Errorf("straighten goes with carry or surface only if every graph is a surface with faces, and %q is not: make it one, or turn straighten off", g.Layers[i].Name)
	}
	return nil
}

// straightenMeshes gives the meshes chords, or takes them away, after that setting has changed.
func (e *Engine) straightenMeshes(ctx context.Context) error {
	if !e.world.HasMesh() {
		return nil
	}
	sources := make([]world.Source, len(e.world.Layers))
	for i, l := range e.world.Layers {
		sources[i] = l.Source()
		sources[i].Straighten = e.settings.Path.Straighten
	}
	ctx = context.WithoutCancel(ctx) // the settings are in use already
	next, err := e.buildGraphs(ctx, e.world.Graphs, sources)
	if err != nil {
		return err
	}
	return e.useGraphs(ctx, e.world.Graphs, next)
}

// sidesOf returns the sides of some faces as edges, each once.
func sidesOf(faces [][]int64) (edges []world.Edge) {
	seen := make(map[[2]int64]bool, 2*len(faces))
	for _, face := range faces {
		for i, from := range face {
			to := face[(i+1)%len(face)]
			if side := [2]int64{min(from, to), max(from, to)}; !seen[side] && from != to {
				seen[side], edges = true, append(edges, world.Edge{From: from, To: to})
			}
		}
	}
	return edges
}
