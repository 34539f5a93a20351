package throng

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng/internal/congestion"
	"github.com/throng-sim/throng/internal/counting"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/itinerary"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/steering"
	"github.com/throng-sim/throng/internal/traffic"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A Vec is a position or a direction, in world units.
type Vec = spatial.Vec

// A Handle names one particle until it is removed, and is stale after that. It
// belongs to the engine that gave it: another may take it for one of its own.
// It has an integer form, and marshals itself as text and as binary.
type Handle = soa.Handle

// HandleFromUint64 returns the handle whose Uint64 method gave a number.
func HandleFromUint64(number uint64) Handle { return soa.HandleFromUint64(number) }

// none stands for no waypoint or row.
const none = spatial.None

// An Engine routes particles and moves them. Make one with [New].
type Engine struct {
	settings  Settings
	walls     []Wall
	meter     *congestion.Meter
	edgeMeter *congestion.EdgeMeter // nil without congestion
	ownRadii  radiusRange
	kernel    soa.Kernel
	pool      *scheduler.Pool
	closed    bool

	// The layers. Each knows only those before it: see docs/architecture.md.
	world       *world.World
	metric      *metric.Metric
	router      *route.Router
	particles   *particle.Table
	race        *racing.Race
	traffic     *traffic.Traffic
	motion      *motion.Motion
	steering    *steering.Steering
	counters    *counting.Counters
	itineraries *itinerary.Planner

	backlog backlog

	arrivals     []Arrival
	crossings    []Crossing
	events       []Event
	stats        Stats
	travelLabels context.Context
}

// New returns an engine with no waypoints or particles, and one goal with no
// targets. Call [Engine.Close] to end its workers.
func New(settings Settings) (*Engine, error) {
	kernel, err := settings.Kernel.Resolve()
	if err = cmp.Or(fault.Invalid.Wrap(err), settings.Validate()); err != nil {
		return nil, err
	}
	e := &Engine{
		settings:  Settings{Workers: settings.Workers, Kernel: settings.Kernel},
		kernel:    kernel,
		pool:      scheduler.New(settings.Workers),
		world:     world.New(),
		particles: particle.New(),
	}
	e.metric = metric.New(e.world, spatial.Options{Pool: e.pool, Kernel: kernel})
	e.router = route.New(e.world, e.metric, e.pool)
	e.race = racing.New(e.world, e.particles, e.pool.Workers())
	e.traffic = traffic.New(e.world, e.particles, e.pool.Workers())
	layers := motion.Layers{
		World: e.world, Metric: e.metric, Router: e.router, Particles: e.particles, Race: e.race, Traffic: e.traffic,
		Pool: e.pool, Kernel: kernel,
	}
	e.motion = motion.New(layers)
	e.steering = steering.New(layers, e.motion)
	e.itineraries = itinerary.New(layers, e.motion)
	e.counters = counting.New(e.world, e.particles, e.pool)
	if err := e.SetSettings(context.Background(), settings); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close ends the workers. After it, the engine can be read but not changed.
func (e *Engine) Close() {
	e.closed = true
	e.pool.Close()
}

func (e *Engine) checkOpen() error {
	if e.closed {
		return ErrClosed
	}
	return nil
}

// Kernel returns the instruction set in use, which is never [soa.Auto].
func (e *Engine) Kernel() soa.Kernel { return e.kernel }

// Workers returns the number of workers in use.
func (e *Engine) Workers() int { return e.pool.Workers() }

// Time returns the seconds that have been stepped.
func (e *Engine) Time() float64 { return e.particles.Clock.End }
