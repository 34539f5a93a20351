package main

import (
	"math"
	"strings"
)

// The stadium is rings round a rectangle, and each is given by its distance from that.
const (
	coreX, coreY = 50, 30 // half the rectangle's sides
	pitchEdge    = 6
	standsEnd    = 62
	concourse    = 63
	outerWall    = 73

	sectors  = 32
	vomitory = 4.5 // the width of the way from a sector to the concourse
	lap      = 4*(coreX+coreY) + 2*math.Pi*standsEnd
)

// onRing returns the point of a ring that is abreast of a distance round the back of the stands.
func onRing(ring, along float64) (x, y float64) {
	along = math.Mod(along+lap, lap)
	for quarter, side := range [...]float64{coreY, coreX, coreY, coreX} {
		out := coreX + coreY - side
		u, v := out+ring, along-side
		if angle := (along - 2*side) / standsEnd; angle > math.Pi/2 && quarter < 3 {
			along -= 2*side + math.Pi/2*standsEnd
			continue
		} else if angle > 0 {
			u, v = out+ring*math.Cos(angle), side+ring*math.Sin(angle)
		}
		sin, cos := math.Sincos(float64(quarter) * math.Pi / 2)
		return u*cos - v*sin, u*sin + v*cos
	}
	return x, y
}

// An outline is a ring of a WKT polygon.
type outline []string

func (o *outline) add(ring, along float64) {
	*o = append(*o, strings.Replace(cells(onRing(ring, along)), ",", " ", 1))
}

func (o outline) String() string { return "(" + strings.Join(append(o, o[0]), ", ") + ")" }

// wholeRing has ten sides in each curve.
func wholeRing(ring float64) (o outline) {
	along := 0.0
	for _, side := range [...]float64{coreY, coreX, coreY, coreX} {
		along += 2 * side
		for i := range 11 {
			o.add(ring, along+float64(i)*math.Pi/20*standsEnd)
		}
		along += math.Pi / 2 * standsEnd
	}
	return o
}

// stadium is the plan of stands round a pitch, which nobody may enter. Each obstacle is a
// stretch of the wall behind the stands, and the barrier that runs from it between two sectors.
func stadium() string {
	rings := []string{wholeRing(outerWall).String(), wholeRing(pitchEdge).String()}
	for sector := range sectors {
		middle, half := float64(sector)*lap/sectors, (lap/sectors-vomitory)/2
		var o outline
		for _, corner := range [...][2]float64{
			{concourse, -half}, {concourse, 0}, {concourse, half}, {standsEnd, half}, {standsEnd, 0.3},
			{20, 0.3}, {20, -0.3}, {standsEnd, -0.3}, {standsEnd, -half},
		} {
			o.add(corner[0], middle+corner[1])
		}
		rings = append(rings, o.String())
	}
	return "POLYGON (\n" + strings.Join(rings, ",\n") + "\n)\n"
}
