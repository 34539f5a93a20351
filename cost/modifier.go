package cost

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Source says where a modifier reads its channel.
type Source uint8

const (
	// Vertex reads the waypoint being entered. x, y and z are built in.
	Vertex Source = iota
	// Edge reads the edge. length, and slope in degrees from 0 to 90, are built in.
	Edge
)

// A Modifier prices an attribute. The channel's range in each graph is mapped to
// 0..1, put through the curve and multiplied by the weight; the score is the
// absolute value of that. Where the channel has no value, as on a radius edge,
// the score is 0. Start from [DefaultModifier].
type Modifier struct {
	Enabled bool
	Source  Source
	// Channel names the attribute. Your own channel hides a built-in one.
	Channel string
	Weight  float64
	// LocalWeight names a channel of the same source that replaces Weight
	// wherever it has a value. It may be empty.
	LocalWeight string
	// Curve has x from 0 to 1.
	Curve Curve
}

// DefaultModifier returns an enabled, linear vertex modifier of weight 100,
// which still needs a channel.
func DefaultModifier() Modifier {
	return Modifier{Enabled: true, Weight: 100, Curve: quarters(0, .25, .5, .75, 1)}
}

func (m Modifier) validate() error {
	switch {
	case !m.Enabled:
		return nil
	case m.Source > Edge:
		return fmt.Errorf("the source is %d: use Vertex or Edge", m.Source)
	case m.Channel == "":
		return errors.New("it has no channel: name the one to read")
	case !finite(m.Weight):
		return fmt.Errorf("the weight is %v: it must be finite", m.Weight)
	}
	if err := m.Curve.validate(1); err != nil {
		return fmt.Errorf("curve: %w", err)
	}
	return nil
}

func (m Modifier) blame(index int, err error) error {
	return fmt.Errorf("cost modifier %d (channel %q): %w", index, m.Channel, err)
}

func (m Modifier) equal(other Modifier) bool {
	return m.Enabled == other.Enabled && m.Source == other.Source && m.Channel == other.Channel &&
		m.Weight == other.Weight && m.LocalWeight == other.LocalWeight && slices.Equal(m.Curve, other.Curve)
}

// Scores returns the score that a modifier, counted from 0, gives each arc. A
// disabled modifier scores 0.
func (m *Model) Scores(modifier int) ([]float64, error) {
	if modifier < 0 || modifier >= len(m.settings.Modifiers) {
		return nil, fmt.Errorf("there is no cost modifier %d: there are %d, counted from 0", modifier, len(m.settings.Modifiers))
	}
	scores := make([]float64, len(m.graph.Head))
	if mod := m.settings.Modifiers[modifier]; mod.Enabled {
		if err := m.addScores(scores, mod); err != nil {
			return nil, mod.blame(modifier, err)
		}
	}
	return scores, nil
}

// addScores adds a modifier's score to each arc's sum.
func (m *Model) addScores(sums []float64, mod Modifier) error {
	scores, err := m.read(mod.Source, mod.Channel)
	if err != nil {
		return err
	}
	var weights []float64
	if mod.LocalWeight != "" {
		if weights, err = m.read(mod.Source, mod.LocalWeight); err != nil {
			return err
		}
	}
	for _, p := range m.parts {
		lo, hi := m.span(mod.Source, p)
		normalise(scores[lo:hi])
	}
	for i, value := range scores {
		weight := mod.Weight
		if weights != nil && !math.IsNaN(weights[i]) {
			weight = weights[i]
		}
		scores[i] = 0
		if !math.IsNaN(value) {
			scores[i] = math.Abs(float64(mod.Curve.at(value) * weight))
		}
	}
	for arc, head := range m.graph.Head {
		if mod.Source == Vertex {
			sums[arc] += scores[head]
		} else {
			sums[arc] += scores[arc]
		}
	}
	return nil
}

// normalise maps the range of values to 0..1, or to 0 if they are all equal.
// Missing values stay missing.
func normalise(values []float64) {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v < lo {
			lo = v
		}
		if v > hi {
			hi = v
		}
	}
	// Halves, because the whole range may overflow.
	lo, hi = float64(lo/2), float64(hi/2)
	width := max(hi-lo, math.SmallestNonzeroFloat64)
	for i, v := range values {
		values[i] = (float64(v/2) - lo) / width
	}
}
