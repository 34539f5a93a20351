package main

import (
	"fmt"
	"strings"
)

func plain() string {
	t := newTable("x,y")
	for y := -40.0; y <= 40; y += 5 {
		for x := -40.0; x <= 40; x += 5 {
			t.row(x, y)
		}
	}
	return t.String()
}

// army is four regiments, each of ten ranks of twenty, that face the middle.
func army() string {
	t := newTable("x,y")
	for rank := range 10 {
		for file := range 20 {
			out, along := 24+1.4*float64(rank), 1.4*(float64(file)-9.5)
			t.row(out, along)
			t.row(-out, along)
			t.row(along, out)
			t.row(along, -out)
		}
	}
	return t.String()
}

const hallWidth, hallHeight, porch = 36, 22, 4

// hallCell returns what is at a cell of a room with pillars, and with a door and
// a porch at each end.
func hallCell(x, y int) byte {
	inEndWall := x == porch || x == hallWidth-1-porch
	inDoor := y == hallHeight/2 || y == hallHeight/2-1
	inPillar := (x == 12 || x == 23) && (y == 5 || y == 16)
	if inEndWall && !inDoor || inPillar {
		return '@'
	}
	return '.'
}

func hall() string {
	var s strings.Builder
	fmt.Fprintf(&s, "type octile\nheight %d\nwidth %d\nmap\n", hallHeight, hallWidth)
	for y := range hallHeight {
		for x := range hallWidth {
			s.WriteByte(hallCell(x, y))
		}
		s.WriteByte('\n')
	}
	return s.String()
}

// audience is seated in rows, and does not all get up at once.
func audience() string {
	t := newTable("x,y,start")
	for y := 1; y < hallHeight-1; y++ {
		for x := porch + 3; x < hallWidth-porch-3; x++ {
			if y%3 != 0 && hallCell(x, y) == '.' {
				t.row(float64(x), float64(y), float64((7*x+13*y)%9)/2)
			}
		}
	}
	return t.String()
}
