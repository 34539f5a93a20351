package command

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/text"
)

const (
	mostJams = 5
	jamWidth = 20 // in radii
)

// sayBlocked says where the blocked particles are, the largest jams first.
func (p *performance) sayBlocked(count int) {
	if count == 0 {
		return
	}
	e := p.run.Engine
	var blocked []throng.Vec
	for _, row := range byID(e, nil) {
		if status, _ := e.Status(e.Handle(int(row))); status == throng.Blocked {
			blocked = append(blocked, e.Positions().At(int(row)))
		}
	}
	p.Sayf("warning: no progress, and no queue that moves, for %s:", counted(count, "blocked particle"))
	width := jamWidth * e.Settings().Avoidance.Radius
	for jam := 0; jam < mostJams && len(blocked) > 0; jam++ {
		centre, before := thickest(blocked, width), len(blocked)
		blocked = slices.DeleteFunc(blocked, func(at throng.Vec) bool { return at.Dist(centre) <= 2*width })
		if p.scene.Projection != nil {
			centre = p.scene.Projection.Degrees(centre)
			p.Sayf("  %s near [%.6f, %.6f]", text.Grouped(before-len(blocked)), centre.X, centre.Y)
		} else {
			p.Sayf("  %s near [%.1f, %.1f, %.1f]", text.Grouped(before-len(blocked)), centre.X, centre.Y, centre.Z)
		}
	}
	if len(blocked) > 0 {
		p.Sayf("  %s elsewhere", text.Grouped(len(blocked)))
	}
	p.Sayf("  look there for locked or waiting particles in the way, two streams in a narrow place, or a target that is full")
}

// thickest returns the middle of the points in the cube that holds the most.
func thickest(points []throng.Vec, side float64) throng.Vec {
	type cube struct {
		sum   throng.Vec
		count int
	}
	var best cube
	cubes := map[throng.Vec]cube{}
	for _, at := range points {
		key := throng.Vec{X: math.Floor(at.X / side), Y: math.Floor(at.Y / side), Z: math.Floor(at.Z / side)}
		c := cube{cubes[key].sum.Add(at), cubes[key].count + 1}
		if cubes[key] = c; c.count > best.count {
			best = c
		}
	}
	return best.sum.Scale(1 / float64(best.count))
}
