package scene

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

func (l *loader) loadWalls(ctx context.Context) {
	for _, table := range []string{"avoidance", "path"} {
		if v := l.root.Table(table).Key("walls"); v.IsText() {
			l.ownWalls = append(l.ownWalls, l.readWalls(ctx, v)...)
		} else {
			l.ownWalls = append(l.ownWalls, l.typedWalls(v)...)
		}
	}
	l.Walls = slices.Clone(l.ownWalls)
}

func (l *loader) typedWalls(v document.Value) (walls []throng.Wall) {
	for _, polyline := range v.Items() {
		if polyline.Len() < 2 || !polyline.Item(0).IsList() {
			polyline.Fail("a wall is a list of two or more points; write walls = [[[0, 0], [5, 0], [5, 5]], ...]")
		}
		corners := l.positions(polyline)
		for i := 1; i < len(corners); i++ {
			walls = append(walls, throng.Wall{corners[i-1], corners[i]})
		}
	}
	return walls
}

func (l *loader) readWalls(ctx context.Context, v document.Value) []throng.Wall {
	file := l.file(v)
	if l.failed() {
		return nil
	}
	l.Inputs = append(l.Inputs, file)
	data, err := l.readPositions(ctx, v, file, read.Options{Walls: true, Workers: l.options.Workers})
	if l.doc.Fail(explainMissing(v, err)); err != nil {
		return nil
	}
	if data.Format == read.GridMap {
		return appendWalls(nil, data.Walls)
	}
	if len(data.Edges) == 0 {
		v.Fail("%s has no lines to make walls of; export them as OBJ polylines", file)
	}
	walls := make([]throng.Wall, len(data.Edges))
	for i, ends := range data.Edges {
		walls[i] = throng.Wall{data.Points[ends[0]], data.Points[ends[1]]}
	}
	return walls
}

func appendWalls(walls []throng.Wall, segments [][2]throng.Vec) []throng.Wall {
	for _, segment := range segments {
		walls = append(walls, segment)
	}
	return walls
}
