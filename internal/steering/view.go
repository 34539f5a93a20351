package steering

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
)

// A view is all that the two passes over every row read and write, in one place for the
// kernels. The assembly finds its fields by name, through go_asm.h.
type view struct {
	agents   []agent
	cursors  []particle.Cursor
	seen     []bool
	epochs   []uint32  // of each flow field
	radii    []float32 // none if no particle has its own
	limits   []float32 // the greatest speeds
	outlooks []outlook

	at, wanted, velocity, heading points

	// These are some of the same columns, by the crowd's axes. Climbs are what is wanted
	// until the crowd has moved, and then what is got.
	wantedX, wantedY, vx, vy, climbs, heights []float32
	upAxis                                    int

	speed, stride float32 // the common speed, and the distance that it covers
	dt, perStep   float32 // in seconds, and one over that
	usualRadius   float32
}

// An outlook is what the pass before the crowd's step tells the one after it about a
// particle. That spares a second reading of every agent and cursor.
type outlook uint32

const (
	underWay   outlook = 1 << iota
	belowSlope         // it has not climbed, or come down, from the height at which its leg begins
	mayArrive          // the step may bring it within reach of its destination
)

// points are a column for each of the store's axes.
type points [3][]float32

func pointsOf(p *soa.Points) points { return points{p.X.Rows, p.Y.Rows, p.Z.Rows} }

func (p *points) at(row int) soa.Point      { return soa.Point{X: p[0][row], Y: p[1][row], Z: p[2][row]} }
func (p *points) set(row int, to soa.Point) { p[0][row], p[1][row], p[2][row] = to.X, to.Y, to.Z }

func (v *view) radius(row int) float32 {
	if row < len(v.radii) && v.radii[row] > 0 {
		return v.radii[row]
	}
	return v.usualRadius
}

// fillView readies the view and the workers, after lendColumns.
func (s *Steering) fillView() {
	st, p, legs := &s.step, &s.step.columns, &s.particles.Legs
	st.kernel, st.shards = kernelFor(s.kernel), slice.Resize(st.shards, s.pool.Workers())
	v := &st.view
	v.agents, v.cursors, v.seen, v.radii = s.agents.Rows, s.particles.Cursors.Rows, s.motion.LegSeen(), s.particles.Radii.Rows
	v.epochs, v.outlooks = v.epochs[:0], slice.Resize(v.outlooks, len(p.X))
	for _, f := range s.router.Fields {
		v.epochs = append(v.epochs, f.Epoch)
	}
	v.wantedX, v.wantedY, v.limits, v.vx, v.vy = p.PreferredX, p.PreferredY, p.MaxSpeed, p.VX, p.VY
	v.climbs, v.heights, v.at, v.heading = s.climbs.Rows, p.Height, pointsOf(&legs.Position), pointsOf(&legs.Stride)
	v.wanted, v.velocity, v.upAxis = points{v.wantedX, v.wantedY, v.climbs}, points{v.vx, v.vy, v.climbs}, 2
	if s.world.Up == geom.YUp {
		v.wanted, v.velocity, v.upAxis = points{v.wantedY, v.climbs, v.wantedX}, points{v.vy, v.climbs, v.vx}, 1
	}
	v.dt, v.perStep, v.usualRadius = float32(st.seconds), float32(1/st.seconds), float32(s.settings.Radius)
}

// lanes is the most rows that a kernel takes at a time.
const lanes = 16

// A pass works on some rows of a shard, and lists those that need more. A SIMD one takes
// only a multiple of the lanes.
type pass func(v *view, lo, hi int, s *shard)

// A kernel is the two passes in one instruction set.
type kernel struct{ prefer, walk pass }

// A shard is a worker's memory for the rows that it has in hand.
type shard struct {
	count   int
	listed  [shardSize + lanes]int32 // the kernels write past the count
	covered [shardSize]float32       // the distance that each row has come along its route
}

func (s *shard) list(row int) {
	s.listed[s.count] = int32(row)
	s.count++
}

// run makes a pass over a shard, with its Go twin for the rows that are left over. It
// returns those that are listed.
func (s *shard) run(v *view, lo, hi int, simd, twin pass) []int32 {
	rest := hi - (hi-lo)%lanes
	s.count = 0
	simd(v, lo, rest, s)
	twin(v, rest, hi, s)
	return s.listed[:s.count]
}
