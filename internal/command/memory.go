package command

import (
	"fmt"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/memory"
	"github.com/throng-sim/throng/scene"
)

// checkMemory refuses a scene that is sure not to fit, with so many more bytes for
// each particle's output. Go would end the process with a dump of its goroutines.
func checkMemory(s *scene.Scene, outputBytes int) error {
	limit, known := memory.Tightest()
	particles, need := memoryNeed(s, outputBytes)
	if !known || need <= limit.Left {
		return nil
	}
	return fmt.Errorf("%s: with %s the scene needs at least %s more memory, and %s leaves %s; allow more, or use fewer particles or waypoints (throng run --shard divides the particles)",
		s.Path, counted(particles, "particle"), megabytes(need), limit.Name, megabytes(limit.Left))
}

func megabytes(bytes int64) string { return counted(int(bytes/1e6), "megabyte") }

// memoryNeed returns the particles of a scene's shard, and the bytes that starting it
// takes. The figures are a little under the measured peaks, so that no scene which
// would fit is refused.
func memoryNeed(s *scene.Scene, outputBytes int) (particles int, need int64) {
	path := s.Settings.Path
	storesRoutes := func(g throng.Goal) bool {
		return g.GoNearest || g.Mode == throng.ModePosition && s.Particles.Targets != nil
	}
	each := 78 + outputBytes
	for _, feature := range []struct {
		used  bool
		bytes int
	}{
		{s.Settings.Avoidance != nil, 180},
		{s.Settings.Avoidance == nil && (path.Spread > 0 || s.Settings.Travel.VelocityBlend < 100 || path.MoveToPath == throng.StayOffPath), 64},
		{path.Invert, 160},
		{!path.Invert && len(s.Goals) == 1 && storesRoutes(s.Goals[0]), 80},
		{s.Course != nil, 160},
	} {
		if feature.used {
			each += feature.bytes
		}
	}
	particles = s.Count() / max(s.Shard.Count, 1)
	need = int64(particles) * int64(each)
	for _, g := range s.Graphs {
		need += 100*int64(len(g.Points)) + 16*int64(len(g.Edges))
	}
	return particles, need
}
