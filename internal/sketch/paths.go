package sketch

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng"
)

// A strand is a straight piece that one or more paths share.
type strand struct {
	from, to Point
	paths    int
}

// Paths are the ways that some particles have still to go.
type Paths struct {
	strands []strand
	// Ends holds where each traced path ends.
	Ends []Point
	// Sampled is true if some particles with a path were left out.
	Sampled bool
}

// TracePaths follows the paths of about most particles, and stops early once it
// has passed so many corners. The counts are the engine's present ones.
func TracePaths(e *throng.Engine, counts throng.Counts, space Space, most, corners int) Paths {
	rows, sampled := travellers(e, counts, most)
	paths := Paths{Sampled: sampled}
	indexOf := map[[2][3]uint32]int{}
	var line []throng.Vec
	for _, row := range rows {
		if corners <= 0 {
			paths.Sampled = true
			break
		}
		if line, _ = e.AppendPath(line[:0], e.Handle(row)); len(line) < 2 {
			continue
		}
		corners -= len(line)
		from := space.Point(line[0])
		for _, corner := range line[1:] {
			to := space.Point(corner)
			key := [2][3]uint32{from.bits(), to.bits()}
			if i, seen := indexOf[key]; seen {
				paths.strands[i].paths++
			} else {
				indexOf[key] = len(paths.strands)
				paths.strands = append(paths.strands, strand{from, to, 1})
			}
			from = to
		}
		paths.Ends = append(paths.Ends, from)
	}
	paths.strands = straighten(paths.strands)
	return paths
}

// straighten joins strands that carry straight on, which on a grid is most of them.
func straighten(strands []strand) []strand {
	joined := strands[:0]
	for _, s := range strands {
		if n := len(joined); n > 0 && joined[n-1].continuesAs(s) {
			joined[n-1].to = s.to
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func (s strand) continuesAs(next strand) bool {
	return s.to == next.from && s.paths == next.paths && s.to.sub(s.from).Unit().Dist(next.to.sub(next.from).Unit()) < 1e-6
}

// travellers returns the rows of about most particles that may have a path, in
// the order of their lots, so that any first part is a steady sample too.
func travellers(e *throng.Engine, counts throng.Counts, most int) (rows []int, sampled bool) {
	ids := e.IDs()
	candidates := counts.Moving + counts.Waiting + counts.Partial
	cutoff := lotCutoff(most, candidates)
	for row, id := range ids {
		if lot(id) > cutoff {
			continue
		}
		if s, _ := e.Status(e.Handle(row)); s == throng.Moving || s == throng.Waiting || s == throng.Partial {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(lot(ids[a]), lot(ids[b])) })
	return rows, len(rows) < candidates
}

// Strokes draws the paths: finer the more there are, and wider and brighter
// where many run together.
func (p Paths) Strokes(color Color) []Stroke {
	busiest := 16 // a handful of paths is never drawn at full width
	for _, s := range p.strands {
		busiest = max(busiest, s.paths)
	}
	room := 1 / math.Pow(float64(len(p.Ends)), 0.27)
	thinnest, faintest := min(max(4*room, 0.9), 2.2), max(2.4*room, 0.3)
	strokes := make([]Stroke, len(p.strands))
	for i, s := range p.strands {
		weight := math.Sqrt(float64(s.paths-1) / float64(busiest-1))
		strokes[i] = Stroke{s.from, s.to, color, float32(min(faintest+1.6*weight, 1)), float32(thinnest + 2.4*weight)}
	}
	return strokes
}
