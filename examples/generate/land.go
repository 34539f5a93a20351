package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// hills is a great hill and two small ones, with a marsh (tag 1) to the south.
func hills() string {
	t, random := newTable("x,y,z,tag"), rand.New(rand.NewPCG(3, 4))
	for row := range 30 {
		for column := range 48 {
			x, y := 2*float64(column)+random.Float64()-0.5, 2*float64(row)+random.Float64()-0.5
			hill := func(atX, atY, width, height float64) float64 {
				return height * math.Exp(-((x-atX)*(x-atX)+(y-atY)*(y-atY))/(width*width))
			}
			tag := 0.0
			if math.Hypot((x-47)/2, y-2) < 11 {
				tag = 1
			}
			t.row(x, y, hill(47, 28, 12, 9)+hill(24, 46, 8, 6)+hill(74, 12, 8, 5), tag)
		}
	}
	return t.String()
}

func travellers() string {
	t := newTable("x,y,kind")
	for i := range 200 {
		fmt.Fprintf(t, "%s,%s\n", cells(float64(i%5), 24+float64(i/5%8)), []string{"goat", "cart"}[i%2])
	}
	return t.String()
}

// circuit is an oval track, with a chicane that cuts across one end.
func circuit() string {
	t := newTable("x,y,tag")
	const points = 120
	for i := range points {
		angle := 2 * math.Pi * float64(i) / points
		t.row(100*math.Sin(angle), -50*math.Cos(angle), 0)
	}
	for y := -39.0; y <= 39; y += 3 {
		t.row(58+4*math.Sin(y/39*2*math.Pi), y, 1)
	}
	return t.String()
}
