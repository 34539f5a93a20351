package hint

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

// joiningAdvice says which settings would make one island of the first graph that has
// several. It tries them first, since a low cap on neighbours can defeat any radius.
func (a *Adviser) joiningAdvice(ctx context.Context, r *scene.Run) (string, error) {
	const cause = "No route leads from one island to another."
	for i, built := range r.Engine.Graphs() {
		radius, _ := built.Radius()
		if _, islands := built.Islands(); islands == 1 || radius == 0 {
			continue
		}
		needed, err := built.JoiningRadius(ctx)
		if err != nil {
			return "", err
		}
		var changes []string
		g := r.Graphs[i]
		if g.ConnectRadius, g.AutoRadius = radius, false; needed > radius {
			g.ConnectRadius = roundUp(needed)
			changes = append(changes, fmt.Sprintf("%s of %.4g", a.Words.Radius, g.ConnectRadius))
		}
		neighbours, joins, err := joiningCap(ctx, g)
		if neighbours != g.MaxNeighbours {
			changes = append(changes, fmt.Sprintf("%s at %d", a.Words.Neighbours, neighbours))
		}
		if err != nil || !joins || changes == nil {
			return cause, err
		}
		advice := strings.Join(changes, " with ")
		if needed > radius {
			advice = "A " + advice
		}
		return fmt.Sprintf("%s %s would join graph %q.", cause, advice, built.Name()), nil
	}
	return cause, nil
}

// joiningCap returns a cap on neighbours, the graph's own or a little more, with which
// it is one island.
func joiningCap(ctx context.Context, g throng.Graph) (neighbours int, joins bool, err error) {
	e, err := throng.New(throng.DefaultSettings())
	if err != nil {
		return 0, false, err
	}
	defer e.Close()
	own := g.MaxNeighbours
	for _, g.MaxNeighbours = range []int{own, 3, 6, 16, 0} {
		if g.MaxNeighbours != 0 && (own == 0 || g.MaxNeighbours < own) {
			continue
		}
		if err := e.SetGraphs(ctx, g); err != nil {
			return 0, false, err
		}
		if _, islands := e.Graphs()[0].Islands(); islands == 1 {
			return g.MaxNeighbours, true, nil
		}
	}
	return own, false, nil
}

// roundUp keeps three digits of a positive number.
func roundUp(v float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(v))) - 2)
	return math.Ceil(v/unit-1e-9) * unit
}
