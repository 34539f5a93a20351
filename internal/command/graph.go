package command

import (
	"context"
	"io"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

func withoutParticles(s scene.Scene) *scene.Scene {
	s.Particles, s.Scatter = throng.Particles{}, scene.Scatter{}
	return &s
}

// Graph writes the edges at frame 0 as CSV, OBJ or PLY, and sums up each graph.
func Graph(ctx context.Context, c *Console, s *scene.Scene, path string) error {
	format, err := formatOf(path, GraphFormats...)
	if err != nil {
		return err
	}
	var meshes []mesh
	fill := func(w io.Writer, r *scene.Run) error {
		defer c.progressBeside(path, "writing", 0).Close()
		var graphs []write.Graph
		for _, g := range r.Engine.Graphs() {
			meshes = append(meshes, meshOf(g))
			graphs = append(graphs, meshes[len(meshes)-1].Graph)
		}
		switch format {
		case write.OBJ:
			return write.GraphOBJ(w, graphs...)
		case write.PLY:
			return write.GraphPLY(w, graphs...)
		}
		return writeEdges(ctx, w, s.Labels, meshes, r.Engine.Workers())
	}
	return c.inspect(ctx, withoutParticles(*s), path, fill, func(r *scene.Run) error {
		for i, g := range r.Engine.Graphs() {
			if err := c.describeGraph(ctx, g, r.Graphs[i], meshes[i].Edges); err != nil {
				return err
			}
		}
		return nil
	})
}

// A mesh is a graph to write, and the length of each edge along its shape.
type mesh struct {
	write.Graph
	lengths []float64
}

func meshOf(g throng.BuiltGraph) mesh {
	mesh := mesh{Graph: write.Graph{Name: g.Name(), Points: make([]throng.Vec, g.Len()), IDs: make([]int64, g.Len())}}
	for row := range g.Len() {
		mesh.IDs[row], mesh.Points[row] = g.Waypoint(row)
	}
	for link := range g.Links() {
		mesh.Edges = append(mesh.Edges, [2]int32{int32(link.From), int32(link.To)})
		mesh.OneWay, mesh.lengths = append(mesh.OneWay, link.OneWay), append(mesh.lengths, link.Length)
	}
	return mesh
}

func writeEdges(ctx context.Context, w io.Writer, labels scene.Labels, meshes []mesh, workers int) error {
	if err := write.NewTable(w, "graph", "from", "to", "length").Flush(); err != nil {
		return err
	}
	for _, mesh := range meshes {
		err := writeRows(ctx, w, labels, workers, len(mesh.Edges), nil, func(t *write.Table, row int) {
			from, to := mesh.Edges[row][0], mesh.Edges[row][1]
			t.Text(mesh.Name)
			t.ID(mesh.IDs[from])
			t.ID(mesh.IDs[to])
			addMeasure(t, mesh.lengths[row], true)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Console) describeGraph(ctx context.Context, g throng.BuiltGraph, given throng.Graph, edges [][2]int32) error {
	degrees := make([]int32, g.Len())
	for _, ends := range edges {
		degrees[ends[0]]++
		degrees[ends[1]]++
	}
	c.Sayf("graph %q: %s, %s%s", g.Name(), counted(g.Len(), "waypoint"), counted(len(edges), "edge"), radiusNote(g))
	c.Sayf("  degrees from %d to %d, %s on average", slices.Min(degrees), slices.Max(degrees), rounded(2*float64(len(edges))/float64(g.Len())))
	sizes := islandSizes(g)
	if len(sizes) == 1 {
		c.Sayf("  1 island")
		return nil
	}
	advice, err := joiningAdvice(ctx, g, given)
	if err == nil {
		c.Sayf("  %s, the largest of %s; %s", counted(len(sizes), "island"), counted(slices.Max(sizes), "waypoint"), advice)
	}
	return err
}
