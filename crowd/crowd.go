package crowd

import (
	"context"
	"fmt"
	"math"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// A Crowd steps particles that avoid each other. It holds settings and scratch
// memory, and no particles. Do not call its methods concurrently.
type Crowd struct {
	settings Settings
	walls    *Walls
	pool     *scheduler.Pool
	kernel   kernel
	workers  []worker

	// The present step.
	particles   Particles
	dt          float32
	plain       bool    // ORCA alone, as Solve gives it
	usualRadius float32 // without a Radius column
	insistence  float32 // how much a priority grows with each level of being blocked
	grid        grid
	tree        tree
	density     density
	chosen      []choice // for each slot

	// phase is what runPhase calls. Binding that once spares a closure a phase.
	phase    func(c *Crowd, w *worker, shard int)
	runPhase func(worker, shard int)
}

// A choice is what a step has decided for a row.
type choice struct {
	velocity vec
	waits    bool // it is settling, or held up by the one in front, and so is not blocked
}

// A worker is the scratch memory of one of the pool's workers.
type worker struct {
	batch  *batch
	sorter sorter
	walls  wallScratch
}

// New returns a crowd that works on the given pool, which may be nil.
func New(settings Settings, pool *scheduler.Pool, kernel soa.Kernel) (*Crowd, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	kernel, err := kernel.Resolve()
	if err != nil {
		return nil, err
	}
	c := &Crowd{settings: settings, pool: pool, kernel: kernelFor(kernel), workers: make([]worker, pool.Workers())}
	for i := range c.workers {
		c.workers[i].batch, c.workers[i].walls = new(batch), newWallScratch()
	}
	c.runPhase = func(worker, shard int) { c.phase(c, &c.workers[worker], shard) }
	return c, nil
}

// Settings returns the settings in use.
func (c *Crowd) Settings() Settings { return c.settings }

// SetSettings changes the settings from the next step on.
func (c *Crowd) SetSettings(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	c.settings = settings
	return nil
}

// SetWalls changes the walls from the next step on. Nil means none.
func (c *Crowd) SetWalls(walls *Walls) { c.walls = walls }

// Step moves the particles on by dt seconds. It writes X, Y, VX, VY, Sidestep
// and Arrival. With dt = 0, or after an error, it has changed nothing.
func (c *Crowd) Step(ctx context.Context, particles *Particles, dt float64) error {
	return c.advance(ctx, particles, dt, false)
}

// Solve replaces VX and VY with the plain ORCA velocities for a step of dt
// seconds, and moves nothing. It leaves out what Step adds: the sidestep, the
// guard against overlap and the crowded destination.
func (c *Crowd) Solve(ctx context.Context, particles *Particles, dt float64) error {
	return c.advance(ctx, particles, dt, true)
}

func (c *Crowd) advance(ctx context.Context, particles *Particles, dt float64, plain bool) error {
	if math.IsNaN(dt) || dt < 0 || dt > largest {
		return fmt.Errorf("dt is %v: it must be from 0 to %g seconds", dt, largest)
	}
	c.dt, c.plain = float32(dt), plain
	if err := particles.checkColumns(c.settles()); err != nil {
		return err
	}
	if c.dt == 0 || len(particles.X) == 0 {
		return nil
	}
	c.particles = *particles
	defer func() { c.particles = Particles{} }()
	if plain {
		c.particles.Sidestep, c.particles.Queueing = nil, nil
	}
	choose := (*Crowd).avoid
	c.usualRadius, c.insistence = float32(c.settings.Radius), 0
	if c.settings.Model == Pedestrian && !plain {
		choose, c.insistence = (*Crowd).walk, calibrated.insistence
	}

	if err := c.sortByCell(ctx); err != nil {
		return err
	}
	if c.settles() {
		if err := c.testDensities(ctx); err != nil {
			return err
		}
	}
	c.chosen = slice.Resize(c.chosen, len(c.tree.bodies)+1) // the kernels read a word past a choice
	if err := c.run(ctx, scheduler.Shards(c.tree.leaves, leavesPerTwig), choose); err != nil {
		return err
	}
	// Only this phase writes to the host's columns, so it must not stop halfway.
	return c.run(context.Background(), c.grid.shards, (*Crowd).commit)
}

// settles reports whether this step looks after crowded destinations.
func (c *Crowd) settles() bool { return c.settings.Crowded.Enabled && !c.plain }

func (c *Crowd) run(ctx context.Context, shards int, phase func(*Crowd, *worker, int)) error {
	c.phase = phase
	return c.pool.Run(ctx, shards, c.runPhase)
}

// commit gives a shard of rows their new velocities and moves them.
func (c *Crowd) commit(w *worker, shard int) {
	p := &c.particles
	lo, hi := c.grid.rows(shard)
	for bin := range c.grid.coarse.count() {
		first, end := c.grid.slotsOf(shard, bin)
		pages.Prefetch(c.chosen[first:end])
	}
	for row := lo; row < min(hi, len(p.Avoids)); row++ {
		if slot := c.grid.slots[row]; c.isGhost(row) {
			c.chosen[slot] = choice{velocity: c.ghostVelocity(w, &c.tree.bodies[slot])}
		}
	}
	if c.plain {
		for row := lo; row < hi; row++ {
			v := c.chosen[c.grid.slots[row]].velocity
			p.VX[row], p.VY[row] = v.x, v.y
		}
		return
	}
	for row := lo; c.settles() && row < hi; row++ {
		a, chosen := &p.Arrival[row], &c.chosen[c.grid.slots[row]]
		a.update(p, row, chosen.velocity, c.density.verdicts[row], c.settings.Crowded, c.dt)
		if a.full() || a.stopped {
			chosen.waits = true
		}
	}
	c.eachRow(lo, hi, c.kernel.move, moveGo)
}

// moveGo is the plain twin of the move kernels.
func moveGo(c *Crowd, lo, hi int) {
	p := &c.particles
	for row := lo; row < hi; row++ {
		chosen := c.chosen[c.grid.slots[row]]
		v := chosen.velocity
		p.VX[row], p.VY[row] = v.x, v.y
		if len(p.Sidestep) > 0 {
			p.Sidestep[row].update(p, row, v, chosen.waits, c.dt)
		}
		if v != (vec{}) {
			p.X[row], p.Y[row] = p.X[row]+float32(v.x*c.dt), p.Y[row]+float32(v.y*c.dt)
		}
	}
}
