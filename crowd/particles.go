package crowd

import (
	"errors"
	"fmt"

	"github.com/throng-sim/throng/internal/slice"
)

// A Point is a place in the ground plane, and a height above it.
type Point struct{ X, Y, Height float32 }

func (p Point) ground() vec { return vec{p.X, p.Y} }

// farthest bounds coordinates, so that squared distances stay within float32.
const farthest = 1e18

func (p Point) valid() bool {
	return max(magnitude(p.X), magnitude(p.Y), magnitude(p.Height)) <= magnitude(farthest)
}

// Particles are the host's columns, a row for each particle. A Crowd remembers
// nothing about rows, so the host may add, remove and reorder them between
// steps, as long as it treats all columns alike. A new row's Sidestep and
// Arrival are zero values.
type Particles struct {
	X, Y                   []float32 // position in the ground plane; Step moves it
	VX, VY                 []float32 // velocity over the last step; Step replaces it
	PreferredX, PreferredY []float32 // the velocity that it would take if alone
	MaxSpeed               []float32 // 0 is the same as locked

	// Each of these may be nil.
	Height   []float32  // default 0; only the host changes it
	Radius   []float32  // default Settings.Radius
	Priority []float32  // above 0, default 1; the higher gives way less
	Layer    []uint8    // 0 to 31, default 0
	Avoids   []uint32   // a bit for each layer that it avoids, default all
	Locked   []bool     // a locked particle never moves
	Sidestep []Sidestep // without it, symmetric set-ups and narrow doors can jam for good
	Queueing []bool     // its way is slow but open, as to a busy exit, so it waits its turn

	// These are needed with Settings.Crowded, and ignored without it.
	Destination []Destination
	Arrival     []Arrival
}

func (p *Particles) point(row int) Point {
	return Point{p.X[row], p.Y[row], slice.At(p.Height, row, 0)}
}
func (p *Particles) preferred(row int) vec {
	return vec{p.PreferredX[row], p.PreferredY[row]}
}
func (p *Particles) layerBit(row int) uint32 { return 1 << (slice.At(p.Layer, row, 0) & 31) }
func (p *Particles) avoids(row int) uint32   { return slice.At(p.Avoids, row, ^uint32(0)) }

func (p *Particles) checkColumns(crowded bool) error {
	if p == nil {
		return errors.New("the particles are nil: pass their columns")
	}
	for _, column := range [...]struct {
		name   string
		rows   int
		needed bool
	}{
		{"Y", len(p.Y), true},
		{"VX", len(p.VX), true},
		{"VY", len(p.VY), true},
		{"PreferredX", len(p.PreferredX), true},
		{"PreferredY", len(p.PreferredY), true},
		{"MaxSpeed", len(p.MaxSpeed), true},
		{"Height", len(p.Height), false},
		{"Radius", len(p.Radius), false},
		{"Priority", len(p.Priority), false},
		{"Layer", len(p.Layer), false},
		{"Avoids", len(p.Avoids), false},
		{"Locked", len(p.Locked), false},
		{"Sidestep", len(p.Sidestep), false},
		{"Queueing", len(p.Queueing), false},
		{"Destination", len(p.Destination), crowded},
		{"Arrival", len(p.Arrival), crowded},
	} {
		if column.rows != len(p.X) && (column.needed || column.rows > 0) {
			return fmt.Errorf("column %s has %d rows and X has %d: give it one for each particle", column.name, column.rows, len(p.X))
		}
	}
	return nil
}
