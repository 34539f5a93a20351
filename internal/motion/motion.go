// Package motion puts particles on their routes and walks them along.
//
// A particle holds one straight leg, and a cursor that says what the leg leads to. A
// [Walker] steps a copy of the cursor from leg to leg, to measure or draw a path. A
// mover is a walker that writes back, and so moves its particle. Nearly all corners
// need neither, and go through the pipeline in corners.go.
//
// An update calls [Motion.ListStarts], [Motion.AdoptFields], [Motion.InvalidateRoutes],
// [Motion.Recheck], [Motion.FindEntries], [Motion.ReplanPending] and [Motion.AskFields], in
// that order, and at last [Motion.Search]. A step then calls [Motion.Travel], unless the
// particles are steered: see steered.go.
package motion

import (
	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/traffic"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no node, arc or point.
const none = spatial.None

// A Motion moves the particles of one engine.
type Motion struct {
	world     *world.World
	metric    *metric.Metric
	router    *route.Router
	particles *particle.Table
	race      *racing.Race
	traffic   *traffic.Traffic

	settings Settings
	steered  bool
	kernel   soa.Kernel
	pool     *scheduler.Pool
	workers  []*worker

	// Columns. All but the zones take no memory until a scene needs them.
	zones    soa.Column[byte] // as of when each particle was last set going
	routes   soa.Column[storedRoute]
	bodies   soa.Column[body]
	stops    soa.Column[stop]
	joints   soa.Column[joint]
	legSeen  soa.Column[bool] // see LegSeen
	dwelling soa.Column[byte] // see dwell.go

	routeStore     route.Store
	guides         []*guide // by flow field
	dirty          dirtyMap
	recheck        recheck
	entries        entryScratch
	baking         baking
	exitEnds       []bool // scratch, by node
	queue          []request
	stranded       []soa.Handle // see replanStranded
	searchedBefore bool         // since the fields were dropped
	searchers      [maxSearchers]searcher

	trail       trail
	draping     draping
	ride        ride
	steps       int
	travelShard func(worker, shard int) // mo.travel, bound once because that allocates
	drapeShard  func(worker, shard int) // likewise

	nextSlowing float64    // the time at which the loads next set the speeds
	slowed      bitset.Set // the arcs whose speeds that changed
	slowShard   func(worker, shard int)
}

// Settings are those of throng.Settings that shape paths and travel.
type Settings struct {
	Placement                             Placement
	Invert, Straighten                    bool
	RelativePosition, RelativePositionVar float64
	Spread, SpeedVar, VelocityBlend       float64
	KeepRoutes                            float64
	SearchBudget                          int
}

// A Placement says what happens to a particle when it gets its first route. The values
// are those of throng.Placement.
type Placement uint8

// The placements.
const (
	SnapToPath Placement = iota
	WalkToPath
	StayOffPath
)

// Layers are the parts of an engine that motion builds on.
type Layers struct {
	World     *world.World
	Metric    *metric.Metric
	Router    *route.Router
	Particles *particle.Table
	Race      *racing.Race
	Traffic   *traffic.Traffic
	Pool      *scheduler.Pool
	Kernel    soa.Kernel
}

// New returns a Motion that needs Configure before it is used.
func New(l Layers) *Motion {
	mo := &Motion{
		world: l.World, metric: l.Metric, router: l.Router, particles: l.Particles, race: l.Race, traffic: l.Traffic,
		pool: l.Pool, kernel: l.Kernel,
	}
	for index := range l.Pool.Workers() {
		mo.workers = append(mo.workers, newWorker(index))
	}
	mo.routes.Default = storedRoute{exit: none, wanted: none, home: none}
	mo.joints.Default = joint{exit: world.Nowhere, wanted: world.Nowhere}
	mo.zones.Attach(&mo.particles.Store)
	mo.travelShard, mo.slowShard, mo.drapeShard = mo.travel, mo.slow, mo.drape
	mo.addGuides()
	return mo
}

// Configure changes the settings.
func (mo *Motion) Configure(s Settings) {
	if mo.world.AttachToEdge {
		mo.joints.Attach(&mo.particles.Store)
	}
	if s.Placement != mo.settings.Placement {
		for row, c := range mo.particles.Cursors.Rows {
			if c.Phase == particle.Unplaced {
				mo.particles.Replan(row) // it may be snapped to an entry that it could not walk to
			}
		}
	}
	trailed := mo.trails() && mo.bodies.Attached()
	if mo.settings = s; trailed && !mo.trails() {
		for row := range mo.particles.Live() {
			mo.stopTrailing(row)
		}
	}
	if s.Placement == StayOffPath || s.Spread > 0 || s.VelocityBlend < 100 {
		mo.attachBodies()
	}
}

// Goal returns a particle's goal.
func (mo *Motion) Goal(row int) *route.Goal { return mo.router.Goals[mo.particles.Goals.At(row)] }

func (mo *Motion) groupOf(row int) *route.Group {
	return mo.router.Group(int(mo.particles.Goals.At(row)), int(mo.particles.Kinds.At(row)), mo.particles.Radii.At(row))
}

func (mo *Motion) profileOf(row int) *metric.Profile {
	return mo.metric.Sized(int(mo.particles.Kinds.At(row)), mo.particles.Radii.At(row))
}

// Racing reports whether a particle is routed by the course.
func (mo *Motion) Racing(row int) bool { return mo.race.On() && mo.Goal(row).Raced }

// Pace returns a particle's own share of the common speed.
func (mo *Motion) Pace(row int) float32 {
	pace := float64(mo.particles.Scales.At(row))
	if variation := mo.settings.SpeedVar; variation > 0 {
		pace *= 1 + float64(variation/100*mo.particles.SignedDraw(row, particle.ForSpeed))
	}
	return float32(pace)
}

// PathPoint returns the point that a particle's route goes on from, between steps.
func (mo *Motion) PathPoint(row int) soa.Point {
	switch p := mo.particles; {
	case mo.steered:
	case mo.bodies.Attached():
		return mo.bodies.Rows[row].path
	case p.Marks.Rows[row]&particle.Pushed != 0:
		return p.Legs.At(row, float32(p.Clock.To))
	}
	return mo.particles.Legs.Position.At(row)
}
