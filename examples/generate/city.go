package main

import (
	"math"
	"math/rand/v2"
)

const (
	cityColumns, cityRows = 64, 36
	blockSize             = 10
	avenueEvery           = 8
)

// city returns a bent grid of streets and avenues, with parks and a river that
// only some avenues cross.
func city() (junctions, streets string) {
	random := rand.New(rand.NewPCG(1, 2))
	nodes, links := newTable("id,x,y,tag"), newTable("from,to")
	type street struct{ from, to int }
	var all []street
	for id := range cityColumns * cityRows {
		column, row := id%cityColumns, id/cityColumns
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			if hasStreet(column, row, step, random.Float64()) {
				all = append(all, street{id, id + step[0] + step[1]*cityColumns})
			}
		}
	}
	// Spread from one bridge, so that no junction is cut off.
	reached := map[int]bool{cityRows/2*cityColumns + 3*avenueEvery + avenueEvery/2: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, s := range all {
			if reached[s.from] || reached[s.to] {
				reached[s.from], reached[s.to] = true, true
			}
		}
	}
	for id := range cityColumns * cityRows {
		column, row := id%cityColumns, id/cityColumns
		x, y, tag := float64(column), float64(row), 1.0
		if !onAvenue(column) && !onAvenue(row) && !onBoulevard(column, row) {
			x, y, tag = x+0.4*(random.Float64()-0.5), y+0.4*(random.Float64()-0.5), 0
		}
		if reached[id] {
			nodes.row(float64(id), math.Round(blockSize*(x+1.6*math.Sin(y/7))), math.Round(blockSize*(y+1.3*math.Sin(x/9))), tag)
		}
	}
	for _, s := range all {
		if reached[s.from] {
			links.row(float64(s.from), float64(s.to))
		}
	}
	return nodes.String(), links.String()
}

func onAvenue(index int) bool { return index%avenueEvery == avenueEvery/2 }

func onBoulevard(column, row int) bool { return column == row || column+row == cityColumns }

func hasStreet(column, row int, step [2]int, chance float64) bool {
	toColumn, toRow := column+step[0], row+step[1]
	onLand := isBuilt(column, row) && isBuilt(toColumn, toRow)
	switch {
	case toColumn < 0 || toColumn >= cityColumns || toRow >= cityRows:
		return false
	case step[0] != 0 && step[1] != 0:
		return onLand && onBoulevard(column, row) && onBoulevard(toColumn, toRow)
	case step[0] == 0 && onAvenue(column):
		return onLand || column%(2*avenueEvery) > avenueEvery && inRiver(column, row, 3)
	case step[1] == 0 && onAvenue(row):
		return onLand
	}
	return onLand && chance < 0.8
}

func inRiver(column, row int, halfWidth float64) bool {
	return math.Abs(float64(row)-17-6*math.Sin(float64(column)/8.5+0.6)) < halfWidth
}

func isBuilt(column, row int) bool {
	x, y := float64(column), float64(row)
	inPark := math.Hypot(x-9, y-10) < 3.2 || math.Hypot(x-36, y-26) < 3.6 || math.Hypot(x-55, y-8) < 2.6
	inside := math.Pow(math.Abs(x-31.5)/32.5, 3.5)+math.Pow(math.Abs(y-17.5)/18.5, 3.5) < 1
	return inside && !inPark && !inRiver(column, row, 1.7)
}
