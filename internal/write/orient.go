package write

import (
	"math"
	"slices"
)

// quaternions holds columns of x, y, z and w.
type quaternions [4][]float32

// set turns a model to face each heading, without roll. The model faces +x if
// z is up, and +z if y is.
func (q *quaternions) set(heading [3][]float32, yIsUp bool) {
	n := min(len(heading[0]), len(heading[1]), len(heading[2]))
	for i := range q {
		q[i] = slices.Grow(q[i][:0], n)[:n]
	}
	forward, left, up := 0, 1, 2
	if yIsUp {
		forward, left, up = 2, 0, 1
	}
	for i := range n {
		f, l, u := float64(heading[forward][i]), float64(heading[left][i]), float64(heading[up][i])
		cosYaw, sinYaw := halfAngle(f, l)
		cosPitch, sinPitch := halfAngle(length(f, l), u)
		q[forward][i] = float32(sinYaw * sinPitch)
		q[left][i] = float32(-cosYaw * sinPitch)
		q[up][i] = float32(sinYaw * cosPitch)
		q[3][i] = float32(cosYaw * cosPitch)
	}
}

func length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// halfAngle returns the cosine and sine of half the angle of (x, y). It uses
// only square roots, which give the same bits on every machine.
func halfAngle(x, y float64) (cos, sin float64) {
	r := length(x, y)
	if r == 0 {
		return 1, 0
	}
	return math.Sqrt(max(0, r+x) / (2 * r)), math.Copysign(math.Sqrt(max(0, r-x)/(2*r)), y)
}
