package cost

import (
	"errors"
	"fmt"
	"math"
)

// A Curve is a piecewise linear function through points {x, y}, in order of x.
// It is level before the first point and after the last. Two points with the
// same x make a step, which takes the later value at that x.
type Curve [][2]float64

// CurvePreset returns the curve called linear, expo, inverse_expo or yoyo.
func CurvePreset(name string) (Curve, error) {
	switch name {
	case "linear":
		return quarters(0, .25, .5, .75, 1), nil
	case "expo":
		return quarters(0, .01, .05, .25, 1), nil
	case "inverse_expo":
		return quarters(1, .25, .05, .01, 0), nil
	case "yoyo":
		return quarters(0, .5, 1, .5, 0), nil
	}
	return nil, fmt.Errorf("unknown curve %q: use linear, expo, inverse_expo, yoyo or a list of points", name)
}

func quarters(a, b, c, d, e float64) Curve {
	return Curve{{0, a}, {.25, b}, {.5, c}, {.75, d}, {1, e}}
}

// at returns the value at x of a curve that has a point.
func (c Curve) at(x float64) float64 {
	from := c[0]
	if x < from[0] {
		return from[1]
	}
	for _, to := range c[1:] {
		if x < to[0] {
			share := (x - from[0]) / (to[0] - from[0])
			return from[1] + float64(share*(to[1]-from[1]))
		}
		from = to
	}
	return from[1]
}

// validate checks that x runs upwards within 0..maxX and that y is finite.
func (c Curve) validate(maxX float64) error {
	if len(c) == 0 {
		return errors.New("it has no points: give at least one")
	}
	for i, p := range c {
		switch {
		case !(p[0] >= 0 && p[0] <= maxX):
			return fmt.Errorf("point %v is at %v: it must be from 0 to %v", p, p[0], maxX)
		case !finite(p[1]):
			return fmt.Errorf("point %v has the value %v: it must be finite", p, p[1])
		case i > 0 && p[0] < c[i-1][0]:
			return fmt.Errorf("point %v follows %v: list the points in rising order", p, c[i-1])
		}
	}
	return nil
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// amount reports whether x is finite and not negative.
func amount(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }
