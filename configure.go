package throng

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/steering"
	"github.com/throng-sim/throng/internal/traffic"
	"github.com/throng-sim/throng/soa"
)

// Settings returns a copy of the engine's settings.
func (e *Engine) Settings() Settings { return e.settings.clone() }

// SetSettings changes the settings, and redoes only what the change touches.
func (e *Engine) SetSettings(ctx context.Context, settings Settings) error {
	s, old := settings.clone(), e.settings
	err := cmp.Or(e.checkOpen(), s.Validate(), e.checkInUse(s), checkFloors(e.world.Graphs, s.Up), checkSurfaces(e.world.Graphs, s))
	if err != nil {
		return err
	}
	sameKinds := slices.EqualFunc(s.Kinds, old.Kinds, func(a, b Kind) bool { return a.Equal(b.Kind) })
	var baked *metric.BakedCosts
	if !sameKinds || s.Up != old.Up || !s.Cost.Equal(old.Cost) {
		if baked, err = e.bake(ctx, e.world.Graphs, s); err != nil {
			return err
		}
	}
	c := change{pace: s.Seed != old.Seed || s.Travel.SpeedVar != old.Travel.SpeedVar, walls: s.wallRule() != old.wallRule()}
	if s.Up != old.Up {
		track, err := racing.Compile(e.race.Course(), e.world.Graphs, s.Up.Vec())
		if err != nil {
			return fault.Invalid.Wrap(err)
		}
		c.checkpoints = e.race.SetTrack(track)
	}

	e.settings, e.backlog.routing = s, true
	e.travelLabels = e.labelled(context.Background(), travelPhase)
	e.world.Up, e.particles.Seed, e.particles.Clock.Speed = geom.Axis(s.Up), s.Seed, s.Travel.speed()
	if baked != nil {
		c.metric = e.useCosts(baked, sameKinds && sameTurns(s.Cost, old.Cost))
	}
	e.world.AttachToEdge = s.Path.Attach == AttachToEdge
	if s.Path.samples() != old.Path.samples() || s.Path.Attach != old.Path.Attach || s.Path.Straighten != old.Path.Straighten {
		c.points = e.world.Replace(e.pool, e.world.Graphs, s.Path.samples())
	}
	e.metric.Index = s.index(e.kernel)
	e.motion.Configure(s.motion())
	c.traffic = c.points != nil || s.traffic() != old.traffic()
	e.invalidate(c)
	if s.Path.Straighten != old.Path.Straighten {
		if err := e.straightenMeshes(ctx); err != nil {
			return err
		}
	}
	if s.Congestion == nil {
		e.endCongestion()
	}
	return e.steering.Configure(s.avoidance(), s.steeringKinds())
}

// checkInUse refuses settings that the present particles and goals rule out.
func (e *Engine) checkInUse(s Settings) error {
	if err := checkStreets(e.world.Graphs, s, false); err != nil {
		return err
	}
	if s.Workers != e.settings.Workers || s.Kernel != e.settings.Kernel {
		return fault.Invalid.Errorf("the workers and the kernel cannot change: make a new engine for others")
	}
	for _, g := range e.router.Goals {
		if g.Raced && s.Path.Invert {
			return errInvertedCourse
		}
		if g.Raced && s.Path.Straighten {
			return errStraightCourse
		}
		if g.HasStops && s.Path.Invert {
			return errInvertedStops
		}
		if g.Flees && s.Path.Invert {
			return errInvertedFlight
		}
		if err := s.Path.checkAttach(g.Mode, g.Targets); err != nil {
			return err
		}
		for kind, members := range g.Members() {
			if members > 0 && kind >= len(s.Kinds) {
				return fault.Invalid.Errorf("%d particles are of kind %d: give them another before removing it", members, kind)
			}
		}
	}
	return nil
}

func sameTurns(a, b cost.Settings) bool {
	return cost.Settings{Turn: a.Turn}.Equal(cost.Settings{Turn: b.Turn})
}

// The rest of this file picks out of the settings what each layer needs.

func (t Travel) speed() particle.Speed {
	speed := particle.Speed{Constant: t.Speed}
	for _, key := range t.SpeedKeys {
		speed.Keys = append(speed.Keys, particle.SpeedKey(key))
	}
	return speed
}

func (s Settings) index(kernel soa.Kernel) metric.IndexSettings {
	return metric.IndexSettings{Use: metric.IndexUse(s.RouteIndex), Memory: 1e6 * int64(cmp.Or(s.RouteIndexMB, 1000)), Kernel: kernel}
}

func (s Settings) motion() motion.Settings {
	return motion.Settings{
		Placement: motion.Placement(s.Path.MoveToPath), Invert: s.Path.Invert, Straighten: s.Path.Straighten,
		RelativePosition: s.Path.RelativePosition, RelativePositionVar: s.Path.RelativePositionVar,
		Spread: s.Path.Spread, SpeedVar: s.Travel.SpeedVar, VelocityBlend: s.Travel.VelocityBlend,
		SearchBudget: s.SearchBudget, KeepRoutes: s.KeepRoutes,
	}
}

func (s Settings) traffic() traffic.Settings {
	return traffic.Settings{Count: s.CountEdges, JamDensity: s.Travel.JamDensity}
}

// avoidance returns the crowd's settings, or nil if particles do not avoid each other. Those
// that are never moved cannot.
func (s Settings) avoidance() *crowd.Settings {
	if s.Path.MoveToPath == StayOffPath {
		return nil
	}
	return s.Avoidance
}

func (s Settings) steeringKinds() []steering.Kind {
	kinds := make([]steering.Kind, len(s.Kinds))
	for i, k := range s.Kinds {
		kinds[i] = steering.Kind{Priority: float32(k.Priority), Layer: uint8(k.Layer), Avoids: k.Avoids}
	}
	return kinds
}
