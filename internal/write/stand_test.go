package write

import (
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/spatial"
)

func TestOrientStandsOnTheNormal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() spatial.Vec { // with many that lie along an axis, or are the same
		return spatial.Vec{X: float64(random.IntN(5) - 2), Y: float64(random.IntN(5) - 2), Z: float64(random.IntN(5) - 2)}.Unit()
	}
	column := func(v spatial.Vec) [3][]float32 { return [3][]float32{{float32(v.X)}, {float32(v.Y)}, {float32(v.Z)}} }
	for i := range 2000 {
		heading, normal, yIsUp := draw(), draw(), i%2 == 1
		if normal == (spatial.Vec{}) {
			continue
		}
		var q quaternions
		q.set(column(heading), yIsUp)
		q.stand(column(heading), column(normal), yIsUp)
		axis, w := spatial.Vec{X: float64(q[0][0]), Y: float64(q[1][0]), Z: float64(q[2][0])}, float64(q[3][0])
		rotate := func(v spatial.Vec) spatial.Vec { return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(w))).Scale(2)) }
		front, up := spatial.Vec{X: 1}, spatial.Vec{Z: 1}
		if yIsUp {
			front, up = up, spatial.Vec{Y: 1}
		}
		along := heading.Sub(normal.Scale(heading.Dot(normal)))
		if !(w >= 0 && rotate(up).Dist(normal) < 1e-5) || along.Len() > 1e-3 && rotate(front).Dist(along.Unit()) > 1e-5 {
			t.Fatalf("heading %v and normal %v give %v, %v", heading, normal, axis, w)
		}
	}
}
