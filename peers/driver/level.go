package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

// A level is an engine that has its graph, and no particles yet.
type level struct {
	engine *throng.Engine
	graph  throng.BuiltGraph
	// mainland holds the rows of the largest island. A trip between islands would only
	// show how an engine gives up.
	mainland []int
	random   *rand.Rand
}

func loadLevel(ctx context.Context) (*level, error) {
	s, err := loadScene(ctx)
	if err != nil {
		return nil, err
	}
	l := &level{random: rand.New(rand.NewPCG(5, 6))}
	if l.engine, err = throng.New(s.Settings); err != nil {
		return nil, err
	}
	if err := cmp.Or(l.engine.SetGraphs(ctx, s.Graphs...), l.engine.SetWalls(s.Walls)); err != nil {
		l.engine.Close()
		return nil, err
	}
	l.graph = l.engine.Graphs()[0]
	islands, total := l.graph.Islands()
	rows := make([][]int, total)
	for row, island := range islands {
		if rows[island] = append(rows[island], row); len(rows[island]) > len(l.mainland) {
			l.mainland = rows[island]
		}
	}
	return l, nil
}

// loadScene reads the waypoints by way of a scene file, as the first release must.
func loadScene(ctx context.Context) (*scene.Scene, error) {
	path, err := filepath.Abs(*file)
	if err != nil {
		return nil, err
	}
	text := fmt.Sprintf("[particles]\ncount = 1\n[target]\npoints = [[0, 0]]\n[[graph]]\nfile = %q\n", path)
	if *radius > 0 {
		text += fmt.Sprintf("connect_radius = %v\n", *radius)
	}
	if *work != "trips" {
		text += "[avoidance]\n[path]\nmove_to_path = \"walk\"\n[travel]\nspeed = 3\n"
	}
	dir, err := os.MkdirTemp("", "throng-driver")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path = filepath.Join(dir, "level.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		return nil, err
	}
	return scene.Load(ctx, path, scene.Options{Workers: *workers})
}

func (l *level) anyRow() int { return l.mainland[l.random.IntN(len(l.mainland))] }

func (l *level) at(row int) throng.Vec {
	_, at := l.graph.Waypoint(row)
	return at
}
