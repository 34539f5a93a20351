package viewer

import (
	"context"
	"slices"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// state is the answer to GET /state. Its names are a promise to scripts.
type state struct {
	Frame  int     `json:"frame"`
	Time   float64 `json:"time"`
	StepMS float64 `json:"step_ms"`

	Particles int            `json:"particles"`
	Removed   int            `json:"removed"`
	Counts    map[string]int `json:"counts"`
	Waypoints int            `json:"waypoints"`
	Edges     int            `json:"edges"`
	Islands   int            `json:"islands"`
	Hints     []string       `json:"hints"`
	Error     string         `json:"error"`

	Playing       bool           `json:"playing"`
	ShowPaths     bool           `json:"show_paths"`
	PathColor     sketch.Color   `json:"path_color"`
	ConnectRadius float64        `json:"connect_radius"`
	AutoRadius    bool           `json:"auto_radius"`
	MaxNeighbours int            `json:"max_neighbours"`
	Speed         float64        `json:"speed"`
	Smooth        bool           `json:"smooth"`
	TurnWeight    float64        `json:"turn_weight"`
	Targets       [][][3]float64 `json:"targets"` // by goal and index
}

// readState also brings the ground up to date. The caller holds the lock, and
// gives the engine's counts, which take a pass over every particle.
func (v *Viewer) readState(ctx context.Context, counts throng.Counts) (state, error) {
	e := v.run.Engine
	v.updateGround()
	settings := e.Settings()
	s := state{
		Frame: v.run.Number(), Time: float64(v.run.Frame()) / v.scene.FPS, StepMS: float64(v.stepTime) / float64(time.Millisecond),
		Particles: e.Len(), Removed: max(v.run.Added()-e.Len()-counts.Unborn, 0), Counts: map[string]int{}, Error: v.failure,
		Waypoints: len(v.ground.Points), Edges: len(v.ground.Edges), Islands: len(v.ground.Islands),
		Playing: v.playing, ShowPaths: v.showPaths, PathColor: v.pathColor,
		MaxNeighbours: v.run.Graphs[0].MaxNeighbours, Speed: speedAt(settings.Travel, e.Time()), Smooth: settings.Path.Smooth,
		Targets: make([][][3]float64, len(v.run.Goals)),
	}
	s.ConnectRadius, s.AutoRadius = e.Graphs()[0].Radius()
	s.TurnWeight = turnWeight(settings)
	for _, t := range sketch.Tallies(counts) {
		s.Counts[t.Status.String()] = t.Count
	}
	for g, goal := range v.run.Goals {
		s.Targets[g] = make([][3]float64, len(goal.Targets))
		for i, at := range goal.Targets {
			s.Targets[g][i] = triple(at)
		}
	}
	var err error
	s.Hints, err = v.adviser.Hints(ctx, v.run, v.ground, counts)
	return s, err
}

// updateGround gives the ground a new version if anything that is sent with it has changed.
func (v *Viewer) updateGround() {
	e := v.run.Engine
	rebuilt := !v.ground.Shows(e)
	if rebuilt {
		v.ground = sketch.NewGround(e, v.space)
	}
	if tags := v.ground.Tags(v.run.Graphs); rebuilt || !slices.Equal(tags, v.tags) || !slices.Equal(e.Walls(), v.walls) {
		v.tags, v.walls = tags, slices.Clone(e.Walls())
		v.groundVersion++
	}
}

func triple(v throng.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func speedAt(travel throng.Travel, seconds float64) float64 {
	speed, keys := travel.Speed, travel.SpeedKeys
	for i, key := range keys {
		if speed = key.Speed; key.Time <= seconds {
			continue
		}
		if i > 0 {
			speed += (keys[i-1].Speed - key.Speed) * (key.Time - seconds) / (key.Time - keys[i-1].Time)
		}
		break
	}
	return speed
}
