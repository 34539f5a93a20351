package cost

import (
	"fmt"
	"slices"
)

// Settings are the costs that every kind pays. Start from [DefaultSettings].
type Settings struct {
	// Turn prices changes of direction. Nil turns that off.
	Turn *Turn
	// PenaltyChannel names a waypoint channel whose value is paid on entering a
	// waypoint. A negative value counts as 0. Empty turns that off.
	PenaltyChannel string
	// Modifiers price attributes of waypoints and edges. Their scores are summed.
	Modifiers []Modifier
	// ReferenceWeight is the score that costs as much as the length of the
	// graph's longest edge. It is above 0.
	ReferenceWeight float64
}

// DefaultSettings returns settings under which distance is the only cost.
func DefaultSettings() Settings { return Settings{ReferenceWeight: 100} }

// Validate reports the first value that is out of range.
func (s Settings) Validate() error {
	if !amount(s.ReferenceWeight) || s.ReferenceWeight == 0 {
		return fmt.Errorf("the reference weight is %v: it must be finite and above 0", s.ReferenceWeight)
	}
	if s.Turn != nil {
		if err := s.Turn.validate(); err != nil {
			return err
		}
	}
	for i, m := range s.Modifiers {
		if err := m.validate(); err != nil {
			return m.blame(i, err)
		}
	}
	return nil
}

// Clone returns a copy that shares no memory with s.
func (s Settings) Clone() Settings {
	if s.Turn != nil {
		s.Turn = &Turn{Weight: s.Turn.Weight, Ramp: slices.Clone(s.Turn.Ramp)}
	}
	s.Modifiers = slices.Clone(s.Modifiers)
	for i, m := range s.Modifiers {
		s.Modifiers[i].Curve = slices.Clone(m.Curve)
	}
	return s
}

// Equal reports whether s and other hold the same values.
func (s Settings) Equal(other Settings) bool {
	return s.Turn.equal(other.Turn) && s.PenaltyChannel == other.PenaltyChannel &&
		s.ReferenceWeight == other.ReferenceWeight && slices.EqualFunc(s.Modifiers, other.Modifiers, Modifier.equal)
}
