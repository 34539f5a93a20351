package scene

import (
	"context"
	"os"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
)

// LoadGraph reads one data file as a scene's [[graph]] would, for a program that
// has no scene. It returns what to give [throng.Engine.SetGraphs] and
// [throng.Engine.SetWalls]. A file without walls gives none.
//
// The options' Set gives the table's other keys, such as "graph.one_way=true" or
// "graph.edges=links.csv", with paths relative to the working folder. Besides
// "tag" and the cost channel, the graph holds only the channels in Channels.
//
// A street file's points are turned into metres. Set "origin=[lon, lat]" to choose
// the projection, which geo.New then gives for the program's own points.
func LoadGraph(ctx context.Context, path string, o Options) (throng.Graph, []throng.Wall, error) {
	if _, err := os.Stat(path); err != nil {
		return throng.Graph{}, nil, err
	}
	l := newLoader(document.Of(path, "graph", "file", path, schema), "", o)
	l.keepWalls = true
	if err := l.load(ctx); err != nil {
		return throng.Graph{}, nil, err
	}
	return l.Graphs[0], l.Walls, nil
}
