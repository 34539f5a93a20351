package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// day returns people who live by the city's junctions, and their stops. Each works in one of two
// districts, and goes to the closest shop at noon or on the way home.
func day(junctions string) (people, stops string) {
	const count, hour = 1200, 3600
	random := rand.New(rand.NewPCG(5, 6))
	var places [][2]float64
	for _, row := range strings.Fields(junctions)[1:] {
		cells := strings.Split(row, ",")
		x, _ := strconv.ParseFloat(cells[1], 64) // they were written as numbers
		y, _ := strconv.ParseFloat(cells[2], 64)
		places = append(places, [2]float64{x, y})
	}
	near := func(x, y, radius float64) string {
		for {
			if p := places[random.IntN(len(places))]; math.Hypot(p[0]-x, p[1]-y) < radius {
				return cells(p[0]+float64(random.IntN(7)-3), p[1]+float64(random.IntN(7)-3))
			}
		}
	}
	clock := func(from, minutes int) string {
		minute := 60*from + random.IntN(minutes)
		return fmt.Sprintf("%d:%02d", minute/60, minute%60)
	}
	homes, days := newTable("x,y,start"), newTable("particle,x,y,goal,dwell,leave")
	for id := range count {
		home, work := near(0, 0, math.Inf(1)), near([]float64{200, 470}[id%2], []float64{80, 270}[id%2], 60)
		fmt.Fprintf(homes, "%s,%d\n", home, 7*hour+random.IntN(2*hour))
		if id%3 == 0 {
			fmt.Fprintf(days, "%d,%s,,,%s\n%[1]d,,,shops,900,\n", id, work, clock(12, 45))
		}
		if fmt.Fprintf(days, "%d,%s,,,%s\n", id, work, clock(17, 90)); id%3 == 1 {
			fmt.Fprintf(days, "%d,,,shops,600,\n", id)
		}
		fmt.Fprintf(days, "%d,%s,,,\n", id, home)
	}
	return homes.String(), days.String()
}
