package crowd

import (
	"fmt"
	"math"
)

const (
	// NeighbourLimit is the largest Settings.MaxNeighbours.
	NeighbourLimit = 64

	// PackingLimit is the most of a plane that equal discs can cover: π/√12.
	PackingLimit = 0.9068996821171089

	// largest bounds lengths, speeds, times and priorities, so that their
	// products stay within float32.
	largest = 1e9
)

// Settings hold for a whole crowd. Start from DefaultSettings.
// Lengths are in world units and times in seconds.
type Settings struct {
	Radius            float64 // of every particle, unless there is a Radius column
	Height            float64 // particles further apart in height ignore each other
	NeighbourDistance float64 // how far a particle looks, centre to centre
	MaxNeighbours     int     // how many of the nearest it avoids, up to NeighbourLimit
	TimeHorizon       float64 // how far ahead it avoids particles
	WallTimeHorizon   float64 // how far ahead it avoids walls
	Crowded           Crowded

	Model   Model
	TimeGap float64 // how far behind the one in front a Pedestrian walks
}

// A Model is a way to choose velocities.
type Model uint8

const (
	// ORCA takes the velocity nearest to the preferred one that is free of
	// collisions for TimeHorizon. It suits units in a game, of any size.
	ORCA Model = iota

	// Pedestrian is the collision-free speed model, in which people keep a TimeGap
	// to those in front. It ignores TimeHorizon, and heeds everyone within
	// NeighbourDistance, or in a very dense heap only MaxNeighbours. Start from
	// PedestrianSettings.
	Pedestrian
)

// String returns the model's name in a scene.
func (m Model) String() string {
	switch m {
	case ORCA:
		return "orca"
	case Pedestrian:
		return "pedestrian"
	}
	return fmt.Sprintf("Model(%d)", uint8(m))
}

// Crowded are the settings that make particles settle round a crowded destination.
type Crowded struct {
	Enabled bool

	// DensityThreshold is the share of the circle round a destination that discs
	// must cover to make it crowded: above 0, and at most PackingLimit.
	DensityThreshold float64

	// ReturnAfterBeingPushedAway makes a stopped particle walk back once its
	// destination has not been crowded for a few seconds.
	ReturnAfterBeingPushedAway bool
}

// DefaultSettings returns settings for ORCA, with discs the size of people in metres. Crowded is
// not enabled.
func DefaultSettings() Settings {
	return Settings{
		Radius:            0.25,
		Height:            2,
		NeighbourDistance: 3,
		MaxNeighbours:     10,
		TimeHorizon:       2,
		WallTimeHorizon:   0.5,
		Crowded:           Crowded{DensityThreshold: 0.6},
	}
}

// PedestrianSettings are the Pedestrian model's, in metres. They were calibrated
// together on measured crowds, so flows are no longer true once one is changed.
func PedestrianSettings() Settings {
	s := DefaultSettings()
	s.Model, s.Radius, s.TimeGap = Pedestrian, 0.15, 0.26
	s.NeighbourDistance, s.WallTimeHorizon = 1.5, 0.2
	s.Crowded.DensityThreshold = 0.15 // two people to a square metre
	return s
}

// Validate reports the first setting that is out of range, by its scene key.
func (s Settings) Validate() error {
	for _, setting := range [...]struct {
		key   string
		value float64
	}{
		{"radius", s.Radius},
		{"height", s.Height},
		{"neighbour_distance", s.NeighbourDistance},
		{"time_horizon", s.TimeHorizon},
		{"wall_time_horizon", s.WallTimeHorizon},
	} {
		if !positive(float32(setting.value)) {
			return fmt.Errorf("avoidance.%s is %v: it must be above 0 and at most %g", setting.key, setting.value, largest)
		}
	}
	if s.Model > Pedestrian {
		return fmt.Errorf("avoidance.model is %v: it must be %v or %v", s.Model, ORCA, Pedestrian)
	}
	if s.Model == Pedestrian && !positive(float32(s.TimeGap)) {
		return fmt.Errorf("avoidance.time_gap is %v: it must be above 0 and at most %g", s.TimeGap, largest)
	}
	if s.MaxNeighbours < 1 || s.MaxNeighbours > NeighbourLimit {
		return fmt.Errorf("avoidance.max_neighbours is %d: it must be from 1 to %d", s.MaxNeighbours, NeighbourLimit)
	}
	if t := s.Crowded.DensityThreshold; s.Crowded.Enabled && (math.IsNaN(t) || t <= 0 || t > PackingLimit) {
		return fmt.Errorf("avoidance.crowded.density_threshold is %v: it must be above 0 and at most %.4f, the tightest that discs can pack", t, PackingLimit)
	}
	return nil
}

func positive(v float32) bool { return v > 0 && v <= largest }
