package throng

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/solver"
)

// CourseLine returns the course's fixed line through the graph for a kind: one
// lap of the cheapest routes from each checkpoint to the next, from the start.
// [course.Track.Locate] finds the checkpoints on it.
func (e *Engine) CourseLine(ctx context.Context, kind int) ([]Vec, error) {
	if e.race == nil {
		return nil, errNoCourse
	}
	if err := e.checkProfile(kind); err != nil {
		return nil, err
	}
	track, g := e.race.track, e.world.graph
	profile, order := e.profiles[e.profileOf[kind]], track.Line()
	p := &plan{squad: &squad{profile: profile}, field: solver.NewField(profile.network)}
	start := track.Checkpoints()[order[0]].Position
	line, at := []Vec{start}, solver.Start{Node: profile.nearest(start), Arc: none}
	for _, checkpoint := range order[1:] {
		p.clearSeeds()
		p.seedCheckpoint(checkpoint)
		if err := p.solveWhole(ctx, e.pool); err != nil {
			return nil, err
		}
		if at.Node == none || p.field.Hop(at).Arc == none {
			return nil, fmt.Errorf("no route leads to checkpoint %s: join the waypoints on the way to it",
				track.Checkpoints()[checkpoint].Label())
		}
		for ended := false; !ended; {
			line = append(line, g.Points[at.Node])
			hop := p.field.Hop(at)
			if ended = hop.Arc == solver.End; ended {
				hop.Arc = p.endings[hop.Node].gate
			}
			if hop.Arc != none {
				at = solver.Start{Node: g.Head[hop.Arc], Arc: hop.Arc}
			}
		}
	}
	if at.Node != none {
		line = append(line, g.Points[at.Node])
	}
	return slices.Compact(line), nil
}
