package motion

import (
	"context"
	"sync/atomic"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A leg is straight, and a mesh is not. A particle that is off the mesh's edges, as by its
// spread, a chord, a curve or a bridge, is draped: it is shown at the nearest point of the
// faces. Its path point goes on as before, so draping changes no route and no time.

// Drape shows every particle that is on a mesh on its faces. A crowd's positions are its
// state, so they are draped only by a step.
func (mo *Motion) Drape(ctx context.Context, inStep bool) error {
	if mo.settings.Placement == StayOffPath || mo.steered && !inStep || !mo.world.HasMesh() {
		return nil
	}
	mo.particles.AnyMarks = true
	d := &mo.draping
	d.astray.Store(false)
	err := mo.pool.Run(ctx, scheduler.Shards(mo.particles.Live(), soa.ShardSize), mo.drapeShard)
	d.onEdges = !d.astray.Load() && mo.keepsToEdges()
	return err
}

// draping is a cache that spares most particles a look. After a rebuild or a crowd, one may
// make for the end of its edge from beside that edge, and so be astray until it gets there.
type draping struct {
	onEdges bool // nobody is astray
	astray  atomic.Bool
}

// keepsToEdges reports whether the settings show particles on the very edges that they travel.
func (mo *Motion) keepsToEdges() bool {
	return !mo.steered && !mo.bodies.Attached() && mo.world.Points.Samples == 0
}

func (mo *Motion) drape(_, shard int) {
	p, w := mo.particles, mo.world
	lo, hi := scheduler.Span(p.Live(), soa.ShardSize, shard)
	keepsToEdges, astray := mo.keepsToEdges(), false
	// A racer that has bridged to a checkpoint may take up an edge from beside it, at any time.
	skipsEdges := keepsToEdges && mo.draping.onEdges && !w.HasChords() && !mo.race.On()
	for row := lo; row < hi; row++ {
		c := &p.Cursors.Rows[row]
		onEdge := keepsToEdges && c.Phase == particle.ToWaypoint && c.Arc != none
		if onEdge && skipsEdges || c.Phase == particle.Unplaced {
			continue
		}
		at := w.Global(p.Legs.Position.At(row))
		s := mo.siteOf(c, at)
		if !s.onMesh || onEdge && !s.onChord && s.holds(at) {
			continue
		}
		astray = astray || onEdge && !s.onChord
		if draped := w.Local(s.nearest(at).Vec(s.layer.Graph.Points)); draped != p.Legs.Position.At(row) {
			p.Legs.Position.Set(row, draped)
			p.Marks.Rows[row] |= particle.Pushed
		}
	}
	if astray {
		mo.draping.astray.Store(true)
	}
}

// A site is the part of a graph that a particle is at: an edge, or else one waypoint.
type site struct {
	layer           *world.Layer
	from, to        int32 // the layer's own nodes
	onMesh, onChord bool
}

// siteOf returns the site of a particle that is at a position.
func (mo *Motion) siteOf(c *particle.Cursor, at spatial.Vec) site {
	w := mo.world
	node := w.Points.Waypoint(c.To, c.Arc)
	if node == none {
		node = w.Nearest(at)
	}
	layer := w.LayerOf(node)
	l := w.Layers[layer]
	s := site{layer: l, from: node - w.First[layer], to: node - w.First[layer]}
	if c.Phase != particle.ToWaypoint || c.Arc == none {
		s.onMesh = l.Mesh != nil && l.Mesh.Has(s.to)
		return s
	}
	arc := c.Arc - w.FirstArc(layer)
	s.from, s.onMesh, s.onChord = l.Graph.Tail(arc), l.Mesh != nil && l.Crossings.ByArc[arc] != world.OffMesh, l.IsChord(arc)
	return s
}

// holds reports whether a position is on the site's edge, to within a thousandth of its length.
func (s site) holds(at spatial.Vec) bool {
	from, to := s.layer.Graph.Points[s.from], s.layer.Graph.Points[s.to]
	way, off := to.Sub(from), from.Lerp(to, surface.Share(from, to, at)).Sub(at)
	return off.Dot(off) <= 1e-6*way.Dot(way)
}

// nearest returns the point of the site, or of its mesh, that is nearest to a position.
func (s site) nearest(at spatial.Vec) surface.Blend {
	points := s.layer.Graph.Points
	share := surface.Share(points[s.from], points[s.to], at)
	switch {
	case !s.onMesh:
		return surface.Between(s.from, s.to, share)
	case share < 0.5:
		return s.layer.Mesh.Nearest(points, s.from, at)
	}
	return s.layer.Mesh.Nearest(points, s.to, at)
}

// OnSurface returns the point of a particle's mesh that is nearest to p, or p if it is on none.
func (mo *Motion) OnSurface(c particle.Cursor, p soa.Point) soa.Point {
	if !mo.world.HasMesh() {
		return p
	}
	at := mo.world.Global(p)
	if s := mo.siteOf(&c, at); s.onMesh {
		return mo.world.Local(s.nearest(at).Vec(s.layer.Graph.Points))
	}
	return p
}

// Place returns the layer that a particle is on, and where it is shown among that layer's
// waypoints. Off the edges and faces, that is its nearest waypoint. There must be a graph.
func (mo *Motion) Place(row int) (*world.Layer, surface.Blend) {
	c, w := &mo.particles.Cursors.Rows[row], mo.world
	at := w.Global(mo.particles.Legs.Position.At(row))
	if mo.settings.Placement == StayOffPath && c.Phase != particle.Unplaced {
		at = w.Global(mo.PathPoint(row))
	}
	s := mo.siteOf(c, at)
	if !s.onMesh && s.from == s.to {
		s.from = s.layer.Grid.Nearest(at, nil)
		s.to = s.from
	}
	return s.layer, s.nearest(at)
}

// edgeNormal returns the unit normal of the surface at a point of a particle's leg, blended along
// its edge, or zero if it is on no surface.
func (mo *Motion) edgeNormal(row int, p soa.Point) soa.Point {
	c, w := &mo.particles.Cursors.Rows[row], mo.world
	if c.To == none || !w.Layers[w.LayerOf(w.Points.Waypoint(c.To, c.Arc))].Surface {
		return soa.Point{}
	}
	at := w.Global(p)
	s := mo.siteOf(c, at)
	s.onMesh = false
	return geom.Narrow(s.nearest(at).Vec(s.layer.Normals()).Unit())
}
