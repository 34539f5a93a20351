package motion

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
)

// randomWarping has rows of every sort, in columns that end at a guard page.
func randomWarping(t *testing.T, rows int) (*warping, []*soa.Column[float32]) {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	number := func() float32 {
		if random.IntN(30) == 0 {
			return []float32{0, -1, float32(math.NaN()), float32(math.Inf(1))}[random.IntN(4)]
		}
		return random.Float32()
	}
	j := &warping{legs: &soa.Legs{}, waypoints: 9, odometer: 0.1}
	columns := []*soa.Column[float32]{&j.legs.Due}
	for _, p := range []*soa.Points{&j.legs.Position, &j.legs.End, &j.legs.Stride} {
		columns = append(columns, &p.X, &p.Y, &p.Z)
	}
	for range 10 {
		j.warps = append(j.warps, warp{soa.Point{X: number(), Y: number(), Z: number()}, number()})
		j.points = append(j.points, world.PathPoint{Point: soa.Point{X: random.Float32(), Y: random.Float32(), Z: random.Float32()}})
	}
	for range rows {
		c := particle.Cursor{To: random.Int32N(11) - 1, Arc: random.Int32N(11) - 1, Rate: number(), Field: uint16(random.Uint32())}
		if random.IntN(4) == 0 {
			c.Phase, c.Flags = particle.Phase(random.IntN(2)), particle.Flags(random.Uint32())
		}
		j.cursors = append(j.cursors, c)
		for _, column := range columns {
			column.Rows = append(column.Rows, number())
		}
	}
	j.cursors, j.warps, j.points = guard.Clone(t, j.cursors), guard.Clone(t, j.warps), guard.Clone(t, j.points)
	for _, column := range columns {
		column.Rows = guard.Clone(t, column.Rows)
	}
	return j, columns
}

func TestWarpKernelAgreesWithItsTwin(t *testing.T) {
	for _, kernel := range soa.Kernels() {
		for _, rows := range []int{1, 7, 8, 9, 16, 23, 56, 64, 512, 560, 1203} {
			twin, want := randomWarping(t, rows)
			j, got := randomWarping(t, rows)
			done, others := j.runSIMD(kernel, 0, rows, nil)
			others = j.run(done, rows, others)
			if !slices.Equal(others, twin.run(0, rows, nil)) || rows > 50 && len(others) == rows {
				t.Errorf("kernel %v left %d of %d rows, and not those that its twin did", kernel, len(others), rows)
			}
			expectSameBits(t, kernel, got, want)
		}
	}
}

// randomTurning has the rows of randomWarping. Its first three points are waypoints, and each
// of the rest leads to the one before.
func randomTurning(t *testing.T, rows int) (*turning, []particle.Cursor, []*soa.Column[float32]) {
	j, columns := randomWarping(t, rows)
	for i := range j.points {
		if j.points[i].Next = int32(i) - 1; i < 3 {
			j.points[i].Next = none
		}
	}
	return &turning{j.legs, j.points, 0.9, 0.91}, j.cursors, columns
}

func TestTurnKernelAgreesWithItsTwin(t *testing.T) {
	for _, kernel := range soa.Kernels() {
		for count := range cornerBatch + 1 {
			twin, cursors, want := randomTurning(t, 50+count)
			turning, _, got := randomTurning(t, 50+count)
			rows := make([]int32, count)
			for i := range rows {
				rows[i] = int32(len(cursors) - 1 - i - i/2)
			}
			rows, next := guard.Clone(t, append([]int32{0}, rows...))[1:], cursors[50:]
			laid := turning.turn(kernel, rows, next)
			if laid != twin.turnGo(rows, next) || count > 16 && (laid == 0 || laid == 1<<count-1) {
				t.Errorf("kernel %v laid %b of %d legs, and not those that its twin did", kernel, laid, count)
			}
			expectSameBits(t, kernel, got, want)
		}
	}
}

func TestGlideKernelAgreesWithThePipeline(t *testing.T) {
	for _, kernel := range soa.Kernels() {
		for _, first := range []int{0, 1, 47, 300} {
			twin, wantCursors, want := randomTurning(t, first+glideBatch)
			turning, cursors, got := randomTurning(t, first+glideBatch)
			var undone, wantUndone glided
			if !turning.glideSIMD(kernel, cursors, 3, first, &undone) {
				continue
			}
			for i := range glideBatch {
				c, row := &wantCursors[first+i], int32(first+i)
				next := *c
				next.To = twin.points[max(c.To, 0)].Next
				switch {
				case !(twin.legs.Due.Rows[row] <= twin.limit):
				case next.To == none || !c.Plain() || c.Rate == 0:
					wantUndone.others[i/32] |= 1 << (i % 32)
				case twin.turnGo([]int32{row}, []particle.Cursor{next}) == 0:
					wantUndone.sprinters[i/32] |= 1 << (i % 32)
				default:
					c.To = next.To
				}
			}
			sameEnd := func(a, b particle.Cursor) bool { return a.To == b.To && a.Arc == b.Arc }
			if undone != wantUndone || undone.sprinters == [8]uint32{} || !slices.EqualFunc(cursors, wantCursors, sameEnd) {
				t.Errorf("kernel %v left %x, want %x, or moved other cursors", kernel, undone, wantUndone)
			}
			expectSameBits(t, kernel, got, want)
		}
	}
}

func expectSameBits(t *testing.T, kernel soa.Kernel, got, want []*soa.Column[float32]) {
	t.Helper()
	sameBits := func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) || a != a && b != b }
	for i := range got {
		if !slices.EqualFunc(got[i].Rows, want[i].Rows, sameBits) {
			t.Errorf("kernel %v, %d rows: column %d differs", kernel, len(got[i].Rows), i)
		}
	}
}
