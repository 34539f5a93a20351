package steering

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// randomView returns rows whose values are so coarse that zeros and ties are common.
// Each column ends at a page that must not be read.
func randomView(t *testing.T, rows int) *view {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	value := func() float32 { return float32(random.IntN(7)-3) * 0.7 }
	point := func() soa.Point { return soa.Point{X: value(), Y: value(), Z: value()} }
	column := func() []float32 {
		values := make([]float32, rows)
		for i := range values {
			values[i] = value()
		}
		return guard.Clone(t, values)
	}
	columns := func() points { return points{column(), column(), column()} }
	v := &view{
		epochs: guard.Clone(t, []uint32{0, 5, 6}), limits: column(), at: columns(), wanted: columns(), velocity: columns(), heading: columns(),
		upAxis: 1 + rows%2, speed: 1.4, stride: 0.9, dt: 0.3, perStep: 1 / 0.3, usualRadius: 0.25,
	}
	v.outlooks = guard.Clone(t, make([]outlook, rows))
	x, y, up := (v.upAxis+1)%3, (v.upAxis+2)%3, v.upAxis
	v.velocity[up] = v.wanted[up]
	v.wantedX, v.wantedY, v.vx, v.vy, v.climbs, v.heights = v.wanted[x], v.wanted[y], v.velocity[x], v.velocity[y], v.wanted[up], v.at[up]
	if rows%3 == 0 {
		v.radii = column()
	}
	for range rows {
		v.agents = append(v.agents, agent{
			aim: point(), bisector: point(), destination: point(), from: point(), reach: value(), epoch: 5, gate: random.Int32N(9) / 8,
		})
		v.cursors = append(v.cursors, particle.Cursor{Rate: max(value()+1.4, 0), Field: uint16(1 + random.IntN(9)/8), Flags: particle.Stored})
		v.seen = append(v.seen, random.IntN(9) > 0)
	}
	v.agents, v.cursors, v.seen = guard.Clone(t, v.agents), guard.Clone(t, v.cursors), guard.Clone(t, v.seen)
	return v
}

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	for _, rows := range []int{1, 15, 16, 17, 48, 63, shardSize - 1, shardSize} {
		var want string
		for _, kernel := range soa.Kernels() {
			var s shard
			v, k := randomView(t, rows), kernelFor(kernel)
			due := s.run(v, 0, rows, k.prefer, preferGo)
			for _, row := range due {
				v.want(int(row), v.agents[row].aim, v.cursors[row].Rate) // a review replaces whatever a kernel has left there
			}
			got, reviewed := fmt.Sprint(due, v.wanted, v.limits, v.outlooks), len(due)
			near := len(s.run(v, 0, rows, k.walk, walkGo))
			got += fmt.Sprint(s.listed[:near], s.covered, v.heading, v.climbs, v.heights)
			if rows == shardSize && (min(near, reviewed) < rows/20 || max(near, reviewed) > rows*9/10) {
				t.Errorf("%v lists %d and %d of %d rows, which tests little", kernel, reviewed, near, rows)
			}
			if kernel == soa.Go {
				want = got
			} else if got != want {
				t.Errorf("with %d rows, %v differs from go", rows, kernel)
			}
		}
	}
}
