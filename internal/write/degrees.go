package write

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// place returns the fields of a position. A cache stays in local metres, which is
// what a 3D program needs; a CSV has degrees if the scene does.
func (s *Frames) place(group, prefix string, origin spatial.Vec, parts [3][]float32) []field {
	fields := point(group, prefix, origin, parts)
	if s.format != CSV || s.options.Projection == nil {
		return fields
	}
	const steps = 1e8 // to a degree, which is about a millimetre
	rows := min(len(parts[0]), len(parts[1]))
	lon, lat := make([]float64, rows), make([]float64, rows)
	for row := range rows {
		at := s.options.Projection.Degrees(origin.Add(spatial.Vec{X: float64(parts[0][row]), Y: float64(parts[1][row])}))
		// Adding 0 turns -0 into 0.
		lon[row], lat[row] = math.Round(at.X*steps)/steps+0, math.Round(at.Y*steps)/steps+0
	}
	fields[0] = field{name: prefix + "x", kind: numbers, numbers: lon}
	fields[1] = field{name: prefix + "y", kind: numbers, numbers: lat}
	return fields
}
