// Package counting notes the particles that cross lines. It compares each particle's
// position before and after a step, and so knows nothing of how it moved.
package counting

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A Counter is a line. throng.Counter explains the fields.
type Counter struct {
	Name   string
	Line   [2]spatial.Vec
	Height float64
}

// A Crossing is a particle's passing of a counter. throng.Crossing explains the fields.
type Crossing struct {
	Time      float64
	ID        int64
	Handle    soa.Handle
	Counter   int
	Direction int
	Position  spatial.Vec
}

// Counters are the lines of one engine.
type Counters struct {
	world     *world.World
	particles *particle.Table
	pool      *scheduler.Pool

	// State.
	List      []Counter
	Straddles []Straddle

	// Scratch for a step.
	lines     []line
	nearby    lineIndex
	before    [3][]float32
	found     [][]Crossing // for each worker
	raw       []Crossing
	index     map[key]int // into Straddles
	findShard func(worker, shard int)
}

// A Straddle is a particle that has crossed a line and is still within its radius of it. In a
// crowd it may be jostled back and forth there, and that is no new crossing.
type Straddle struct {
	Last    Crossing // the latest, whether it was reported or not
	Counted int      // the direction of the one that was
}

type key struct {
	handle  soa.Handle
	counter int
}

// New returns counters with no lines.
func New(w *world.World, particles *particle.Table, pool *scheduler.Pool) *Counters {
	c := &Counters{world: w, particles: particles, pool: pool, found: make([][]Crossing, pool.Workers()), index: map[key]int{}}
	c.findShard = c.find
	return c
}

// Set replaces the lines.
func (c *Counters) Set(list []Counter) { c.List, c.Straddles = list, c.Straddles[:0] }

// Begin notes where the particles are before a step.
func (c *Counters) Begin() {
	if len(c.List) == 0 {
		return
	}
	at, n := &c.particles.Legs.Position, c.particles.Live()
	for axis, column := range [...][]float32{at.X.Rows, at.Y.Rows, at.Z.Rows} {
		c.before[axis] = append(c.before[axis][:0], column[:n]...)
	}
}

func (c *Counters) start(row int) soa.Point {
	return soa.Point{X: c.before[0][row], Y: c.before[1][row], Z: c.before[2][row]}
}

// End reports the step's crossings, by time, id and counter. The particles that leave by an
// exit must have been marked. Radius returns that of a row's particle, or 0 without avoidance.
func (c *Counters) End(ctx context.Context, radius func(row int) float32, report func(Crossing)) error {
	if len(c.List) == 0 {
		return nil
	}
	c.layOut()
	if err := c.pool.Run(ctx, scheduler.Shards(len(c.before[0]), soa.ShardSize), c.findShard); err != nil {
		return err
	}
	c.raw = c.raw[:0]
	for worker, found := range c.found {
		c.raw, c.found[worker] = append(c.raw, found...), found[:0]
	}
	c.findLeavers(radius)
	slices.SortFunc(c.raw, compare)
	c.debounce(radius)
	slices.SortFunc(c.raw, compare)
	for _, crossing := range c.raw {
		report(crossing)
	}
	return nil
}

func compare(a, b Crossing) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Counter, b.Counter))
}

func (c *Counters) find(worker, shard int) {
	up, at := c.world.Up, &c.particles.Legs.Position
	lo, hi := scheduler.Span(len(c.before[0]), soa.ShardSize, shard)
	for row := lo; row < hi; row++ {
		from, to := up.Ground(c.start(row)), up.Ground(at.At(row))
		if c.nearby.rulesOut(from, to) {
			continue
		}
		c.nearby.lines.Touching(flatBox(widen(from), widen(to)), func(some []line) {
			for i := range some {
				if share, direction := some[i].crossedBy(widen(from), widen(to)); direction != 0 {
					c.found[worker] = append(c.found[worker], c.crossing(row, some[i].counter, direction, share))
				}
			}
		})
	}
}

// findLeavers counts those that an exit removes as they touch a line. A particle arrives
// when its edge gets there, so its centre would never cross a counter that lies on the exit.
func (c *Counters) findLeavers(radius func(row int) float32) {
	for row, marks := range c.particles.Marks.Rows[:len(c.before[0])] {
		if marks&particle.Leaves == 0 {
			continue
		}
		from, to := widen(c.world.Up.Ground(c.start(row))), widen(c.world.Up.Ground(c.particles.Legs.Position.At(row)))
		c.nearby.lines.Touching(flatBox(to, to).Grown(float32(2*reach(radius(row)))), func(some []line) {
			for _, l := range some {
				_, crossed := l.crossedBy(from, to)
				if start := l.side(from); crossed == 0 && math.Abs(l.side(to)) < math.Abs(start) && l.within(to, radius(row)) {
					c.raw = append(c.raw, c.crossing(row, l.counter, directionFrom(start), 1))
				}
			}
		})
	}
}

func (c *Counters) crossing(row, counter, direction int, share float64) Crossing {
	clock, at := &c.particles.Clock, geom.Along(c.start(row), c.particles.Legs.Position.At(row), share)
	return Crossing{
		Time: clock.Start + float64(share*(clock.End-clock.Start)), ID: c.particles.ID(row), Handle: c.particles.Handle(row),
		Counter: counter, Direction: direction, Position: c.world.Global(at),
	}
}

// debounce drops the crossings of particles that straddle their line. One that then
// leaves the line on the side that it came from has crossed back, and that is added.
func (c *Counters) debounce(radius func(row int) float32) {
	clear(c.index)
	for i, s := range c.Straddles {
		c.index[key{s.Last.Handle, s.Last.Counter}] = i
	}
	c.raw = slices.DeleteFunc(c.raw, func(crossing Crossing) bool {
		i, straddles := c.index[key{crossing.Handle, crossing.Counter}]
		if straddles {
			c.Straddles[i].Last = crossing
		} else {
			c.Straddles = append(c.Straddles, Straddle{crossing, crossing.Direction})
		}
		return straddles
	})
	c.Straddles = slices.DeleteFunc(c.Straddles, func(s Straddle) bool {
		row, exists := c.particles.Row(s.Last.Handle)
		if exists && radius(row) > 0 && c.lines[s.Last.Counter].within(widen(c.world.Up.Ground(c.particles.Legs.Position.At(row))), radius(row)) {
			return false
		}
		if exists && s.Last.Direction != s.Counted {
			s.Last.Time = c.particles.Clock.End
			c.raw = append(c.raw, s.Last)
		}
		return true
	})
}
