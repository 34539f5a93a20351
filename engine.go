package throng

import (
	"context"
	"errors"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A Vec is a position or a direction, in world units.
type Vec = spatial.Vec

// A Handle names one particle until it is removed, and is stale after that. It
// belongs to the engine that gave it: another may take it for one of its own.
type Handle = soa.Handle

var (
	// ErrClosed is returned by an engine that is used after Close.
	ErrClosed = errors.New("the engine is closed: make another with New")
	// ErrStaleHandle is wrapped by the error for a handle that names no particle.
	ErrStaleHandle = errors.New("stale handle: its particle was removed")
)

// none stands for no waypoint, arc or point.
const none = spatial.None

// An Engine routes particles and moves them. Make one with [New].
type Engine struct {
	settings Settings
	kernel   soa.Kernel
	pool     *scheduler.Pool
	workers  []*worker
	closed   bool

	// What routes are made of.
	world     *world // has no layers before SetGraphs
	atlas     *atlas
	doors     doors
	model     *cost.Model
	profiles  []*profile
	profileOf []int // by kind
	goals     []*goal
	lastKey   int32 // of targets
	plans     []*plan
	race      *race // nil without a course

	walls        []Wall
	wallsChanged bool
	wallIndex    *crowd.Walls // nil without walls or avoidance
	avoider      avoider

	// The particles.
	store soa.Store
	columns
	ids    idIndex
	timers timers
	routes routeStore

	// Routing that is still to do.
	dirty      bool
	anyPending bool
	newcomers  bool    // some of the pending may be unplaced
	urgent     bool    // the fields were lost, and no budget holds until they are back
	suspects   bitset  // arcs whose particles may be better off turning round
	zones      []byte  // that hold them
	watches    []watch // the goals', side by side
	treeArcs   bitset  // scratch
	entries    entryScratch
	queue      []request
	rotation   int // the plan that a budget goes to first
	resumed    resumedSearch

	// Travel.
	clock        clock
	anyMarks     bool
	trail        trail
	arrivals     []Arrival
	events       []Event
	leaving      []Handle
	stats        Stats
	travelLabels context.Context
	travelShard  func(worker, shard int) // e.travel, made once: a method value allocates
}

// New returns an engine with no waypoints or particles, and one goal with no
// targets. Call [Engine.Close] to end its workers.
func New(settings Settings) (*Engine, error) {
	kernel, err := settings.Kernel.Resolve()
	if err = firstError(err, settings.Validate()); err != nil {
		return nil, err
	}
	e := &Engine{
		settings: Settings{Workers: settings.Workers, Kernel: settings.Kernel},
		kernel:   kernel,
		world:    &world{graph: &spatial.Graph{First: []int32{0}}},
		goals:    []*goal{{}},
	}
	e.hireWorkers(settings.Workers)
	e.atlas = newAtlas(e.world, 0)
	e.travelShard = e.travel
	e.timers.births.byBirth = true
	e.attachColumns()
	e.dropPlans()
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
func (e *Engine) Time() float64 { return e.clock.end }
