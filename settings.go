package throng

import (
	"slices"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/soa"
)

// Settings say how an engine routes and moves particles. Begin with [DefaultSettings].
type Settings struct {
	// Workers is the number of threads; 0 means one per processor. Neither it
	// nor Kernel changes any result, and both are fixed by New.
	Workers int
	Kernel  soa.Kernel
	// LabelPhases gives pprof samples the label "phase". That replaces the
	// calling goroutine's labels with those of the context that it passes.
	LabelPhases bool

	// Enabled, when false, makes Step and Update do nothing.
	Enabled bool
	// Seed picks every random draw, together with the particle's id.
	Seed uint64
	// Up is the axis that points up. The other two are the ground plane.
	Up Axis
	// SearchBudget is the most waypoints that one Step or Update settles; 0
	// means no limit. Meanwhile particles keep their old routes, or wait. It is exceeded after a
	// graph is rebuilt, and by a search that has been restarted several times: see
	// docs/embedding.md.
	SearchBudget int
	// CountEdges keeps count of the particles on each edge: see [Engine.EdgeCounts].
	CountEdges bool
	// KeepRoutes is the percentage of particles that take no notice of a change of costs or
	// doors, unless it bars their way. They are drawn anew for each Step or Update that brings
	// one. At 0 every route is always the cheapest.
	KeepRoutes float64
	// RouteIndex says when hub labels find routes in place of searches. The routes cost the same
	// either way. RouteIndexMB is the most memory for that, in millions of bytes; 0 means 1,000.
	RouteIndex   IndexUse
	RouteIndexMB int

	Path   Path
	Travel Travel
	Cost   cost.Settings
	// Kinds are the kinds of particle, at least one. The first is the default.
	Kinds []Kind
	// Avoidance, if not nil, keeps particles from colliding. Begin with
	// [crowd.DefaultSettings]. Spread and VelocityBlend then have no effect.
	Avoidance *crowd.Settings
	// Congestion, if not nil, makes routes avoid the places where the crowd is slow.
	Congestion *Congestion
}

// An IndexUse says when the route index serves. It never serves turn costs or particles
// under a search budget, nor a graph that it does not suit or that needs too much memory.
type IndexUse uint8

// The uses.
const (
	IndexAuto IndexUse = iota // for batches large enough to repay it
	IndexOn                   // for every batch
	IndexOff                  // never
)

// An Axis is a choice of up direction.
type Axis uint8

// The axes that may point up.
const (
	ZUp Axis = iota
	YUp
)

// Vec returns the axis as a unit vector.
func (a Axis) Vec() Vec { return geom.Axis(a).Vec() }

// A Placement says what happens to a particle when it gets its first route.
type Placement uint8

// The placements.
const (
	SnapToPath  Placement = iota // it is put on the path
	WalkToPath                   // it walks straight to its entry
	StayOffPath                  // it is never moved, but its path point is
)

// Path holds the settings that shape a route into a path. Smoothing, Spread and
// StayOffPath apply at once, and the rest when a particle gets its first route.
type Path struct {
	MoveToPath Placement
	// Attach says where routes begin and end. A change applies at once.
	Attach Attachment
	// Invert walks the path from the target back to the entry.
	Invert bool
	// RelativePosition is the percentage of its path at which a particle
	// begins, unless it walks; RelativePositionVar varies it by a percentage.
	RelativePosition, RelativePositionVar float64
	// Smooth puts SmoothSamples points, at most 64, on a spline between each
	// two waypoints.
	Smooth        bool
	SmoothSamples int
	// Straighten lets paths leave the edges and run at any angle, as far as the walls
	// and the ground's costs allow. Without walls or a floor it has no effect. It applies at once.
	// It cannot go with anything that needs paths to keep to their edges, such as Smooth, Invert,
	// turn costs or ModeCourse.
	Straighten bool
	// Spread is the furthest that a particle is shown beside its path.
	Spread float64
}

// Travel holds the settings for moving along a path.
type Travel struct {
	// Speed is in world units a second. SpeedKeys replace it, if there are any.
	Speed     float64
	SpeedKeys []SpeedKey
	// SpeedVar is the percentage by which each particle's speed may differ.
	SpeedVar float64
	// VelocityBlend is the percentage of the gap to its path point that a
	// particle closes in 1/30 s. At 100 there is no gap.
	VelocityBlend float64
	// JamDensity, if above 0, slows particles by their edge's load. It is how many fit on a
	// unit of an edge's length, in one direction. It implies CountEdges.
	JamDensity float64
}

// A SpeedKey is the speed at one time. Speed is linear between keys, and held
// outside them.
type SpeedKey struct{ Time, Speed float64 }

// DefaultSettings returns the defaults of a scene file.
func DefaultSettings() Settings {
	return Settings{
		Enabled: true,
		Path:    Path{SmoothSamples: 6},
		Travel:  Travel{Speed: 1, VelocityBlend: 100},
		Cost:    cost.DefaultSettings(),
		Kinds:   []Kind{DefaultKind()},
	}
}

func (s Settings) clone() Settings {
	s.Travel.SpeedKeys = slices.Clone(s.Travel.SpeedKeys)
	s.Cost = s.Cost.Clone()
	if s.Avoidance != nil {
		s.Avoidance = new(*s.Avoidance)
	}
	if s.Congestion != nil {
		s.Congestion = new(*s.Congestion)
	}
	s.Kinds = slices.Clone(s.Kinds)
	for i := range s.Kinds {
		s.Kinds[i].Kind = s.Kinds[i].Clone()
	}
	return s
}

// samples returns the number of points between two waypoints.
func (p Path) samples() int {
	if !p.Smooth {
		return 0
	}
	return p.SmoothSamples
}
