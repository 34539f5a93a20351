package throng

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

// A Graph describes waypoints and how to join them. Begin with [NewGraph].
type Graph struct {
	// Name tells graphs apart, in a kind's mask and from one SetGraphs to the next.
	Name   string
	Points []Vec
	// IDs are unique, from 0 to MaxID. Without them, a waypoint's id is its row.
	IDs []int64
	// Channels hold a value for each waypoint, such as "tag".
	Channels map[string][]float64

	// ConnectRadius, if above 0, joins waypoints that are no further apart.
	// AutoRadius finds the smallest radius that joins them all instead, and
	// keeps it when they move. It is implied if there is no radius and Edges is nil.
	ConnectRadius float64
	AutoRadius    bool
	// MaxNeighbours, at most 64, caps the edges that the radius gives a waypoint. 0 is no cap.
	MaxNeighbours int

	// Edges are added to those of the radius, and EdgeChannels hold a value for each.
	Edges        []Edge
	EdgeChannels map[string][]float64
	// CostChannel names an edge channel to use in place of the distance.
	CostChannel string
	// Shapes, if not nil, holds for each edge the points that it bends at, between From and
	// To. An edge is travelled along them, and is as long as that. It is never smoothed.
	Shapes [][]Vec
	// SpeedChannel names an edge channel that multiplies the speed on each edge, and changes
	// no cost. LanesChannel names one that multiplies Travel.JamDensity. Both are above 0.
	SpeedChannel, LanesChannel string

	// Floor, if not nil, is the ground that the waypoints lie on: see [NewFloorGraph].
	// Its rim is a wall, with or without avoidance.
	Floor *floor.Floor

	// Carry makes particles ride along when the waypoints move, as on a mesh that deforms.
	// Each stays at the same fraction of its edge, and the edges of the connect radius stay as they
	// were at first. Routes are brought up to date in every step or, if RerouteEvery is above 1, in
	// at most one of so many. Targets and walls stay where they are.
	Carry        bool
	RerouteEvery int

	// Surface makes particles stand on the graph, at any slope: see [Engine.Normal]. Its
	// normals are the channels "nx", "ny" and "nz", or else come from the Faces.
	// Avoidance still works in the ground plane, and so fails on slopes over 45 degrees.
	Surface bool
	// Faces are a surface's polygons, as the ids of their corners, anticlockwise as seen from
	// outside. Particles are kept on them, and Path.Straighten lets routes cross them. Without
	// a radius or Edges, their sides are the edges.
	Faces [][]int64
}

// An Edge joins two waypoints, given by id.
type Edge struct {
	From, To int64
	OneWay   bool
}

// NewGraph returns the default graph of the points: an automatic radius, and at
// most six neighbours.
func NewGraph(points []Vec) Graph { return Graph{Name: "main", Points: points, MaxNeighbours: 6} }

// SetGraphs replaces the waypoints, which keep their identity by graph name and
// id. It rebuilds only the graphs whose points or edges differ, and for a changed channel it
// only works out the edges' costs again. The engine keeps no slice that it is given.
func (e *Engine) SetGraphs(ctx context.Context, graphs ...Graph) error {
	if err := cmp.Or(e.checkOpen(), validateGraphs(e.pool, graphs)); err != nil {
		return err
	}
	sources := make([]world.Source, len(graphs))
	for i := range graphs {
		sources[i] = graphs[i].source(e.settings)
	}
	posed, err := e.poseGraphs(ctx, sources)
	if err != nil {
		return err
	}
	next, err := e.buildGraphs(ctx, posed, sources)
	if err != nil {
		return err
	}
	return e.useGraphs(ctx, posed, next)
}

// useGraphs carries the particles to a pose of the graphs in use, which may be those very
// graphs, and then puts the next ones in their place.
func (e *Engine) useGraphs(ctx context.Context, posed, next *world.Graphs) error {
	if next == e.world.Graphs {
		return nil
	}
	if err := cmp.Or(checkFloors(next, e.settings.Up), checkSurfaces(next, e.settings), checkStreets(next, e.settings, e.race.Course() != nil)); err != nil {
		return err
	}
	moved := posed != e.world.Graphs
	if moved {
		if next = next.Recentred(); e.onlyPose(posed, next) && e.world.RerouteEvery(next) > 1 {
			return e.ride(next)
		}
	}
	baked, err := e.bake(ctx, next, e.settings)
	if err != nil {
		return err
	}
	track, err := racing.Compile(e.race.Course(), next, e.settings.Up.Vec())
	if err != nil {
		return fault.Invalid.Wrap(err)
	}

	if moved {
		e.invalidate(change{pose: posed})
	}
	c := change{newGraphs: next.Graph != e.world.Graph || next.Origin != e.world.Origin, checkpoints: e.race.SetTrack(track)}
	c.walls = moved || !next.SameFloors(e.world.Graphs)
	if c.newGraphs {
		c.points = e.world.Replace(e.pool, next, e.settings.Path.samples())
	} else {
		e.world.Graphs = next // only channels differ, so every number stays valid
	}
	c.metric, e.backlog.rerouteIn = e.useCosts(baked, !c.newGraphs), 0
	c.traffic = true
	e.invalidate(c)
	return nil
}

func (e *Engine) buildGraphs(ctx context.Context, from *world.Graphs, graphs []world.Source) (*world.Graphs, error) {
	ctx, timer := e.begin(ctx, graphPhase)
	defer timer.stop()
	layers := make([]*world.Layer, len(graphs))
	for i, g := range graphs {
		old := from.LayerNamed(g.Name)
		layer, err := world.BuildLayer(ctx, g, old, spatial.Options{Pool: e.pool, Kernel: e.kernel})
		if err != nil {
			return nil, blameGraph(g.Name, fault.Invalid.Wrap(err), len(graphs))
		}
		if layers[i] = layer; old == nil || layer.Graph != old.Graph {
			e.stats.GraphBuilds++
		}
	}
	return from.With(layers)
}

func (g *Graph) source(settings Settings) world.Source {
	s := world.Source{
		Name: g.Name, Points: g.Points, IDs: g.IDs, Channels: g.Channels,
		ConnectRadius: g.ConnectRadius, AutoRadius: g.AutoRadius || g.ConnectRadius == 0 && g.Edges == nil, MaxNeighbours: g.MaxNeighbours,
		Edges: make([]world.Edge, len(g.Edges)), EdgeChannels: g.EdgeChannels, CostChannel: g.CostChannel,
		Floor:  (*floorplan.Floor)(g.Floor),
		Shapes: g.Shapes, SpeedChannel: g.SpeedChannel, LanesChannel: g.LanesChannel,
		Traits: world.Traits{Carry: g.Carry, Surface: g.Surface, RerouteEvery: g.RerouteEvery}, Faces: g.Faces, Straighten: settings.Path.Straighten,
	}
	if s.AutoRadius && !g.AutoRadius && len(g.Faces) > 0 {
		s.AutoRadius, s.Edges = false, sidesOf(g.Faces)
	}
	for i, edge := range g.Edges {
		s.Edges[i] = world.Edge(edge)
	}
	return s
}

func validateGraphs(pool *scheduler.Pool, graphs []Graph) error {
	if len(graphs) == 0 || len(graphs) > MaxGraphs {
		return countClass(len(graphs)).Errorf("there are %d graphs: give 1 to %d", len(graphs), MaxGraphs)
	}
	waypoints, edges := 0, 0
	for i, g := range graphs {
		waypoints, edges = waypoints+len(g.Points), edges+len(g.Edges)
		switch {
		case waypoints > MaxWaypoints:
			return fault.Limit.Errorf("there are over %d waypoints, which is the limit: thin them out", MaxWaypoints)
		case edges > MaxEdges:
			return world.ErrTooManyEdges
		case slices.ContainsFunc(graphs[:i], func(other Graph) bool { return other.Name == g.Name }):
			return fault.Invalid.Errorf("two graphs are named %q: give each its own name", g.Name)
		}
		if err := g.validate(pool); err != nil {
			return blameGraph(g.Name, err, len(graphs))
		}
	}
	return nil
}

func (g *Graph) validate(pool *scheduler.Pool) error {
	if len(g.Points) == 0 {
		return fault.Invalid.Errorf("there are no waypoints: give at least one point")
	}
	return cmp.Or(
		checkManyPoints(pool, "waypoint", g.Points),
		g.validateSurface(),
		checkLength("id", g.IDs, len(g.Points), "waypoints"),
		inRange("connect_radius", g.ConnectRadius, 0, 10*maxCoordinate),
		inRange("max_neighbours", float64(g.MaxNeighbours), 0, maxNeighbours),
		checkChannels(g.Channels, len(g.Points), "waypoints"),
		checkChannels(g.EdgeChannels, len(g.Edges), "edges"),
		g.validateStreets())
}

func checkChannels(channels map[string][]float64, count int, things string) error {
	for _, name := range slices.Sorted(maps.Keys(channels)) {
		if err := checkExactLength(fmt.Sprintf("channel %q", name), channels[name], count, things); err != nil {
			return err
		}
	}
	return nil
}

// blameGraph names the graph in an error, if there is more than one.
func blameGraph(name string, err error, graphs int) error {
	if graphs == 1 {
		return err
	}
	return fmt.Errorf("graph %q: %w", name, err)
}
