package write

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// stand turns each model so that its up axis is a normal, and it faces its heading as
// nearly as that allows. Of the two quaternions for that, it takes the one
// whose w is 0 or more. Without normals it does nothing.
func (q *quaternions) stand(heading, normal [3][]float32, yIsUp bool) {
	at := func(v [3][]float32, i int) spatial.Vec {
		return spatial.Vec{X: float64(v[0][i]), Y: float64(v[1][i]), Z: float64(v[2][i])}
	}
	for i := range min(len(q[0]), len(normal[0])) {
		up := at(normal, i).Unit()
		rest := [...]spatial.Vec{at(heading, i), {X: 1}, {Y: 1}} // the later two, for one that has no heading along the surface
		if yIsUp {
			rest[1], rest[2] = spatial.Vec{Z: 1}, spatial.Vec{X: 1}
		}
		var left spatial.Vec
		for _, facing := range rest {
			if left = up.Cross(facing); left.Len() > 1e-6 {
				break
			}
		}
		left = left.Unit()
		axes := [3]spatial.Vec{left.Cross(up), left, up}
		if yIsUp {
			axes = [3]spatial.Vec{left, up, axes[0]}
		}
		for part, value := range rotationTo(axes) {
			q[part][i] = float32(value)
		}
	}
}

// rotationTo returns the quaternion that takes x, y and z to three axes, by Shepperd's
// method: of four multiples of it, the one with the largest part is the most precise.
func rotationTo(axes [3]spatial.Vec) [4]float64 {
	x, y, z := axes[0], axes[1], axes[2]
	multiples := [4][4]float64{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 3
	for i := range 3 {
		if multiples[i][i] > multiples[best][best] {
			best = i
		}
	}
	q, length := multiples[best], 2*math.Sqrt(multiples[best][best])
	if q[3] < 0 {
		length = -length
	}
	for i := range q {
		q[i] = q[i]/length + 0 // adding zero clears a negative zero
	}
	return q
}
