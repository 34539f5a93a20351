package geo

import "math"

// The math package's sine and arctangent differ in their last bits on arm64, where
// Go fuses their multiplications and additions. These are Taylor series, unfused.

const radiansPerDegree = math.Pi / 180

// sinCos returns the sine and the cosine of an angle from -180 to 180 degrees.
func sinCos(degrees float64) (sin, cos float64) {
	quarters := math.Round(degrees / 90)
	x := (degrees - float64(90*quarters)) * radiansPerDegree
	sin, cos = 1, 1
	for n := 18.0; n > 0; n -= 2 {
		sin, cos = 1-sin*x*x/(n*(n+1)), 1-cos*x*x/(n*(n-1))
	}
	sin = float64(sin * x)
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// angle returns the direction of (x, y) in degrees, as math.Atan2 does in radians.
func angle(y, x float64) float64 {
	if x < 0 {
		return math.Copysign(180, y) - angle(y, -x)
	}
	if y == 0 {
		return 0
	}
	const halvings = 4 // after which the series needs few terms
	for range halvings {
		x += hypot(x, y)
	}
	tangent, sum := y/x, 0.0
	for n := 17.0; n > 0; n -= 2 {
		sum = 1/n - float64(sum*tangent*tangent)
	}
	return sum * tangent * (1 << halvings) / radiansPerDegree
}

func hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
