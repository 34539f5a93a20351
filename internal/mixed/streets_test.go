package mixed

import (
	"context"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
)

// TestMixedStreets plays the same game with shapes, speeds, counts, itineraries and routes that
// attach to edges. The oracle knows none of those, so routes are compared with a fresh engine's.
func TestMixedStreets(t *testing.T) {
	defer func(o []operation, i []invariant) { operations, invariants = o, i }(operations, invariants)
	operations, invariants = streetOperations, streetInvariants
	defer func(all int) { *sequences = all }(*sequences)
	*sequences = (*sequences + 1) / 2
	TestMixedFeatures(t)
}

var streetOperations = []operation{
	{always, 1, allowedSetting("Attach", func(s *throng.Settings) *throng.Attachment { return &s.Path.Attach },
		throng.AttachToEdge, throng.AttachToEdge, throng.AttachToWaypoint)},
	{always, 1, allowedSetting("CountEdges", func(s *throng.Settings) *bool { return &s.CountEdges }, true, true, false)},
	{opening, 1, allowedSetting("JamDensity", func(s *throng.Settings) *float64 { return &s.Travel.JamDensity }, 0, 1, 3)},
	{opening, 1, allowedSetting("Avoidance", func(s *throng.Settings) **crowd.Settings { return &s.Avoidance }, nil, avoidance(0.1, false))},
	{opening, 1, setting("SearchBudget", func(s *throng.Settings) *int { return &s.SearchBudget }, 0, 0, 3, 40)},
	{opening, 1, setting("KeepRoutes", func(s *throng.Settings) *float64 { return &s.KeepRoutes }, 0, 0, 50)},
	{opening, 1, setting("RouteIndex", func(s *throng.Settings) *throng.IndexUse { return &s.RouteIndex }, throng.IndexOn, throng.IndexAuto)},
	{opening, 1, setting("MoveToPath", func(s *throng.Settings) *throng.Placement { return &s.Path.MoveToPath },
		throng.SnapToPath, throng.WalkToPath, throng.WalkToPath, throng.StayOffPath)},
	{opening, 1, setting("RelativePosition", func(s *throng.Settings) *float64 { return &s.Path.RelativePosition }, 0, 30, 100)},
	{opening, 1, setting("Smooth", func(s *throng.Settings) *bool { return &s.Path.Smooth }, false, true)},
	{opening, 1, setting("Spread", func(s *throng.Settings) *float64 { return &s.Path.Spread }, 0, 0.3)},
	{opening, 1, setting("Speed", func(s *throng.Settings) *float64 { return &s.Travel.Speed }, 0, 1, 2, 5)},
	{opening, 1, setting("VelocityBlend", func(s *throng.Settings) *float64 { return &s.Travel.VelocityBlend }, 100, 100, 40)},
	{opening, 1, setting("PenaltyChannel", func(s *throng.Settings) *string { return &s.Cost.PenaltyChannel }, "", "penalty")},
	{opening, 1, setting("Turn", func(s *throng.Settings) **cost.Turn { return &s.Cost.Turn }, nil, nil, turn(1))},
	{opening, 2, (*trial).changeKind},

	{always, 1, (*trial).replaceStreets},
	{midway, 2, (*trial).moveWaypoint},
	{midway, 2, (*trial).changeChannels},
	{opening, 4, (*trial).toggleEdge},
	{opening, 2, (*trial).toggleWaypoint},
	{always, 2, (*trial).replaceStreetGoal},
	{always, 2, (*trial).replaceStreetGoal},

	{always, 1, (*trial).add},
	{always, 1, (*trial).add},
	{always, 4, (*trial).giveStops},
	{midway, 1, (*trial).remove},
	{midway, 1, (*trial).push},
	{midway, 1, (*trial).teleport},
	{midway, 2, (*trial).retarget},
	{midway, 2, (*trial).assignGoal},
	{midway, 1, (*trial).assignKind},
	{midway, 1, (*trial).scaleSpeeds},
	{midway, 1, (*trial).lock},

	{midway, 1, (*trial).readEverything},
	{midway, 1, func(t *trial) { t.advance(pick(t.dice, 20., 60)) }},
	{always, 4, stepping.do},
}

type invariant = struct {
	name  string
	check func(t *trial)
}

var streetInvariants = []invariant{
	{"the twin has the same bits", (*trial).twinAgrees},
	{"arrivals and events lie within their step", (*trial).timesLieWithinStep},
	{"nobody jumps", everyParticle((*trial).doesNotJump)},
	{"nobody leaves its path", afterUpdates((*trial).keepsToPathOfTrip)},
	{"loads are those on the edges", (*trial).loadsLieOnRoutes},
	{"routes cost what a fresh engine's do", afterUpdates((*trial).costsAsFresh)},
}

// allowedSetting is setting for values that the other settings may rule out.
func allowedSetting[T any](name string, field func(*throng.Settings) *T, values ...T) func(*trial) {
	return func(t *trial) {
		s, value := t.settings, pick(t.dice, values...)
		if *field(&s) = value; s.Validate() == nil {
			t.setSettings(s, "%s = %+v", name, value)
		}
	}
}

// replaceStreets gives some edges bends, and slows some. None is sped up, which doesNotJump relies on.
func (t *trial) replaceStreets() {
	g := t.graph("main", vec{})
	pace := make([]float64, len(g.Edges))
	for i, e := range g.Edges {
		var bends []vec
		for k, count := 0, pick(t.dice, 0, 0, 1, 3); k < count; k++ {
			bends = append(bends, t.near(g.Points[e.From].Lerp(g.Points[e.To], float64(k+1)/float64(count+1)), 0.3))
		}
		g.Shapes, pace[i] = append(g.Shapes, bends), pick(t.dice, 1, 1, 0.5)
	}
	if t.oneIn(2) {
		g.EdgeChannels, g.SpeedChannel = map[string][]float64{"pace": pace}, "pace"
	}
	t.setGraphs([]throng.Graph{g}, "points %v, radius %v, edges %v, shapes %v, channels %v %v",
		g.Points, g.ConnectRadius, edgeList(g.Edges), g.Shapes, g.Channels, g.EdgeChannels)
}

func (t *trial) replaceStreetGoal() {
	index := t.IntN(min(len(t.goals)+1, 3))
	g := throng.Goal{Mode: pick(t.dice, throng.ModeClosest, throng.ModeRandom, throng.ModePosition, throng.ModeStops), GoNearest: t.oneIn(4)}
	if index < len(t.goals) && t.oneIn(2) {
		g.Mode = t.goals[index].Mode
	}
	for count := map[throng.Mode]int{throng.ModeClosest: 3, throng.ModeRandom: 3, throng.ModePosition: 1}[g.Mode]; count > 0; count -= 1 + t.IntN(3) {
		g.Targets = append(g.Targets, t.place())
	}
	t.goals = slices.Concat(t.goals[:index], []throng.Goal{g}, t.goals[min(index+1, len(t.goals)):])
	t.oracle = nil
	t.edit(func(e player) error { return e.SetGoal(index, g) }, "SetGoal %d: %+v", index, g)
}

func (t *trial) giveStops() {
	for _, p := range slices.Clone(t.particles) {
		if t.goals[p.goal].Mode != throng.ModeStops || t.oneIn(4) {
			continue
		}
		stops := make([]throng.Stop, 1+t.IntN(4))
		for i := range stops {
			s := throng.Stop{Position: t.place(), Goal: t.IntN(len(t.goals)), Dwell: pick(t.dice, 0, 0, 0.05, 2), Leave: pick(t.dice, 0, 0, t.engine.Time()+4)}
			s.ToGoal = t.goals[s.Goal].Mode != throng.ModeStops && t.oneIn(2)
			stops[i] = s
		}
		t.edit(func(e player) error { return e.SetStops(e.of(p), [][]throng.Stop{stops}) }, "particle %d: SetStops %+v", p.id, stops)
	}
}

// keepsToPathOfTrip lets off a particle that has reached a stop, and so may be on another trip.
func (t *trial) keepsToPathOfTrip(p *particle) {
	if t.arrivalsOf(p) == 0 {
		t.keepsToPath(p)
	}
}

func (t *trial) loadsLieOnRoutes() {
	loads := t.engine.EdgeLoads()
	if !slices.Equal(slices.Collect(t.engine.EdgeCounts()), slices.Collect(t.twin.EdgeCounts())) || !slices.Equal(loads, t.twin.EdgeLoads()) {
		t.failf("the counts or the loads are not the twin's")
	}
	// Each edge with a load is the first of that many particles' routes, and in their direction.
	room := map[[2]int64]int32{}
	for _, p := range t.particles {
		if waypoints := p.now.route.Waypoints; len(waypoints) > 1 {
			room[[2]int64(waypoints)]++
		}
	}
	unrouted := slices.ContainsFunc(t.particles, func(p *particle) bool { return !p.now.route.Found && !p.now.Arrived })
	for c := range t.engine.EdgeCounts() {
		if c.Index >= 0 && (loads[c.Index] < 0 || t.frame.updated && t.frame.current && !unrouted && loads[c.Index] > room[[2]int64{c.From, c.To}]) {
			t.failf("%+v has a load of %d, and the routes begin with %v", c, loads[c.Index], room)
		}
	}
}

// costsAsFresh compares a particle that is inside an edge with a new one that is put there.
func (t *trial) costsAsFresh(p *particle) {
	s, goal, r := &t.settings, t.goals[p.goal], p.now.route
	// It may have kept an old route, or be beside its edge: on a curve, or where the edge used to be.
	mayDiffer := slices.ContainsFunc(t.past, func(o *oracle) bool {
		return o.settings.KeepRoutes > 0 || o.settings.Path.Smooth || o.settings.Avoidance != nil || len(o.graphs) == 0 ||
			!slices.EqualFunc(o.graphs[0].Shapes, t.graphs[0].Shapes, slices.Equal) || !slices.Equal(o.graphs[0].Points, t.graphs[0].Points)
	})
	if s.Path.Attach != throng.AttachToEdge || s.Cost.Turn != nil || s.Path.RelativePosition > 0 || mayDiffer || !t.frame.current ||
		goal.Mode != throng.ModeClosest && goal.Mode != throng.ModePosition || !r.Found || r.Partial || len(r.Waypoints) < 2 || !t.oneIn(3) {
		return
	}
	fresh := t.fresh()
	defer fresh.Close()
	h := make([]throng.Handle, 1)
	t.must(fresh.Add(throng.Particles{
		Positions: []vec{p.now.PathPoint}, Kinds: []int{p.kind}, Goals: []int{p.goal}, Targets: []vec{r.End}, HasTargets: []bool{goal.Mode == throng.ModePosition},
	}, h))
	t.must(fresh.Update(context.Background()))
	for fresh.Counts().Searching {
		t.must(fresh.Update(context.Background()))
	}
	want, err := fresh.Route(h[0])
	t.must(err)
	// At a waypoint, or where two edges cross, the new one may set out by another edge.
	firstEdge := func(r throng.Route) map[int64]bool { return map[int64]bool{r.Waypoints[0]: true, r.Waypoints[1]: true} }
	atWaypoint := slices.ContainsFunc(t.graphs[0].Points, func(at vec) bool { return at.Dist(p.now.PathPoint) < slack })
	if len(want.Waypoints) > 1 && !want.Partial && !atWaypoint && maps.Equal(firstEdge(r), firstEdge(want)) && math.Abs(r.Cost-want.Cost) > 1e-3 {
		t.failf("particle %d at %v has the route %+v, and a new one %+v", p.id, p.now.PathPoint, r, want)
	}
}
