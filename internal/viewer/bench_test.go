package viewer

import (
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

// BenchmarkFrame times how long a page holds up an engine with a million particles.
func BenchmarkFrame(b *testing.B) {
	const side = 300
	var points []throng.Vec
	for i := range side * side {
		points = append(points, throng.Vec{X: float64(i % side), Y: float64(i / side)})
	}
	s := &scene.Scene{
		FPS: 30, Settings: throng.DefaultSettings(), Display: scene.Display{ShowPaths: true},
		Graphs: []throng.Graph{throng.NewGraph(points)}, Goals: []throng.Goal{{Targets: points[:1]}},
	}
	for i := range 1_000_000 {
		s.Particles.Positions = append(s.Particles.Positions, points[i*7919%len(points)])
	}
	v, err := New(b.Context(), s, Options{})
	must(b, err)
	defer v.Close()
	var f frame
	must(b, v.readFrame(b.Context(), &f, view{particles: mostParticles, picked: -1}))
	for b.Loop() {
		must(b, v.readFrame(b.Context(), &f, view{ground: v.groundVersion, particles: mostParticles, picked: -1}))
	}
}
