package scene

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
)

// A Scatter places particles evenly at random. In a box, each position comes from
// the seed and the particle's id alone.
type Scatter struct {
	Count int
	// Box holds two opposite corners. Nil means the bounds of the waypoints.
	Box *[2]throng.Vec
	// Ground puts the particles on the first floor, or else on the first graph, and
	// keeps those that avoid each other apart. AnyHeight then ignores the box's z.
	Ground, AnyHeight bool
}

// Count returns the number of particles, in all shards together.
func (s *Scene) Count() int {
	if len(s.Particles.Positions) > 0 {
		return len(s.Particles.Positions)
	}
	return s.Scatter.Count
}

// spawn adds the particles in batches, so that a scatter is never held twice.
func (s *Scene) spawn(ctx context.Context, e *throng.Engine) error {
	const batchSize = 1 << 16
	lo, hi := s.Shard.span(s.Count())
	if err := e.Reserve(hi - lo); err != nil {
		return err
	}
	b := batcher{Scene: s, box: s.scatterBox(e)}
	if s.Scatter.Ground && len(s.Particles.Positions) == 0 {
		var err error
		if b.onGround, err = s.scatterOnGround(ctx, e, lo, hi); err != nil {
			return err
		}
	}
	size := batchSize
	if s.Particles.IDs != nil {
		size = hi - lo // ids in any order are checked more cheaply all at once
	}
	for ; lo < hi; lo += size {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.addWithStops(e, b.batch(lo, min(lo+size, hi)), lo); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scene) scatterBox(e *throng.Engine) (box [2]throng.Vec) {
	if s.Scatter.Box != nil {
		return *s.Scatter.Box
	}
	box[0], box[1] = e.Graphs()[0].Bounds()
	for _, g := range e.Graphs() {
		lo, hi := g.Bounds()
		box[0] = throng.Vec{X: min(box[0].X, lo.X), Y: min(box[0].Y, lo.Y), Z: min(box[0].Z, lo.Z)}
		box[1] = throng.Vec{X: max(box[1].X, hi.X), Y: max(box[1].Y, hi.Y), Z: max(box[1].Z, hi.Z)}
	}
	return box
}

// A batcher keeps the columns that it makes from one batch to the next.
type batcher struct {
	*Scene
	box       [2]throng.Vec
	onGround  []throng.Vec // the positions that are still to be added, if they were all found at once
	ids       []int64
	positions []throng.Vec
	births    []float64
}

func (b *batcher) batch(lo, hi int) throng.Particles {
	all := &b.Particles
	p := throng.Particles{
		Positions: cut(all.Positions, lo, hi), IDs: cut(all.IDs, lo, hi),
		Kinds: cut(all.Kinds, lo, hi), Goals: cut(all.Goals, lo, hi),
		Births: cut(all.Births, lo, hi), Starts: cut(all.Starts, lo, hi),
		Targets: cut(all.Targets, lo, hi), HasTargets: cut(all.HasTargets, lo, hi),
		SpeedScales: cut(all.SpeedScales, lo, hi), Radii: cut(all.Radii, lo, hi), Locked: cut(all.Locked, lo, hi),
	}
	if p.IDs == nil {
		p.IDs = generate(&b.ids, lo, hi, func(row int) int64 { return int64(row) })
	}
	if b.onGround != nil {
		p.Positions, b.onGround = b.onGround[:hi-lo], b.onGround[hi-lo:]
	} else if p.Positions == nil {
		p.Positions = generate(&b.positions, lo, hi, func(row int) throng.Vec { return b.scattered(p.IDs[row-lo]) })
	}
	if b.Births != nil {
		first, span, gaps := b.Births[0], b.Births[1]-b.Births[0], float64(max(b.Count()-1, 1))
		p.Births = generate(&b.births, lo, hi, func(row int) float64 { return first + span*float64(row)/gaps })
	}
	b.fillDefaults(&p)
	return p
}

// fillDefaults gives a batch the scene's default kind and goal, if it has none of its own.
func (s *Scene) fillDefaults(p *throng.Particles) {
	if p.Kinds == nil && s.DefaultKind > 0 {
		p.Kinds = slices.Repeat([]int{s.DefaultKind}, len(p.Positions))
	}
	if p.Goals == nil && s.DefaultGoal > 0 {
		p.Goals = slices.Repeat([]int{s.DefaultGoal}, len(p.Positions))
	}
}

// cut returns rows of an optional column. A short one is left for the engine to refuse.
func cut[T any](column []T, lo, hi int) []T {
	if len(column) == 0 {
		return nil
	}
	return column[min(lo, len(column)):min(hi, len(column))]
}

func generate[T any](buffer *[]T, lo, hi int, at func(row int) T) []T {
	*buffer = slices.Grow((*buffer)[:0], hi-lo)
	for row := lo; row < hi; row++ {
		*buffer = append(*buffer, at(row))
	}
	return *buffer
}

func (b *batcher) scattered(id int64) throng.Vec {
	const step = 0x9e3779b97f4a7c15
	stream := splitMix(b.Settings.Seed) + 3*uint64(id)*step
	between := func(lo, hi float64) float64 {
		stream += step
		return lo + float64((hi-lo)*(float64(splitMix(stream)>>11)/(1<<53)))
	}
	lo, hi := b.box[0], b.box[1]
	return throng.Vec{X: between(lo.X, hi.X), Y: between(lo.Y, hi.Y), Z: between(lo.Z, hi.Z)}
}

// splitMix scrambles bits as SplitMix64 does (Steele, Lea and Flood, 2014).
func splitMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
