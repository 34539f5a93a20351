package throng

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/spatial"
)

// A Census is where every particle was at one moment, indexed by place. It never
// changes, so any number of goroutines may use it, even while the engine steps.
type Census struct {
	grid    *spatial.Grid
	handles []Handle // by row
}

// Census indexes the particles' present positions. Take one after a step, and put all
// of that step's questions to it.
func (e *Engine) Census(ctx context.Context) (*Census, error) {
	positions := e.Positions()
	points, handles := make([]Vec, e.Len()), make([]Handle, e.Len())
	for row := range points {
		points[row], handles[row] = positions.At(row), e.Handle(row)
	}
	grid, err := spatial.NewGrid(ctx, points, spatial.Options{Kernel: e.kernel})
	if err != nil {
		return nil, fault.Limit.Wrap(err)
	}
	return &Census{grid, handles}, nil
}

// AppendWithin appends to dst the particles whose centres are no further from a place
// than a radius. Their order is the same on every run, but follows no rule to rely on.
func (c *Census) AppendWithin(dst []Handle, at Vec, radius float64) ([]Handle, error) {
	if err := cmp.Or(checkPoints("place", []Vec{at}), checkReach("the radius", radius)); err != nil {
		return dst, err
	}
	return c.appendHandles(dst, c.grid.Within(make([]int32, 0, 256), at, radius)), nil
}

// AppendNearest appends to dst the k particles nearest a place, or all if there are
// fewer. The nearest comes first, and a tie goes to the earlier row.
func (c *Census) AppendNearest(dst []Handle, at Vec, k int) ([]Handle, error) {
	if err := cmp.Or(checkPoints("place", []Vec{at}), checkReach("k", float64(k))); err != nil {
		return dst, err
	}
	return c.appendHandles(dst, c.grid.KNearest(make([]int32, 0, 256), at, min(k, len(c.handles)))), nil
}

func (c *Census) appendHandles(dst []Handle, nodes []int32) []Handle {
	for _, node := range nodes {
		dst = append(dst, c.handles[c.grid.Rows()[node]])
	}
	return dst
}
