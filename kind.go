package throng

import (
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/fault"
)

// A Kind is what a class of particles may use, what that costs them, and whom
// they give way to. Begin with [DefaultKind].
type Kind struct {
	cost.Kind
	// Priority is above 0. Of two particles, the one with less does more of the avoiding.
	Priority float64
	// Layer is from 0 to 31, and Avoids has a bit for each layer to avoid.
	Layer  int
	Avoids uint32
}

// DefaultKind returns a kind that goes anywhere, pays for distance alone, and
// avoids everyone.
func DefaultKind() Kind { return Kind{Kind: cost.DefaultKind(), Priority: 1, Avoids: ^uint32(0)} }

func validateKinds(kinds []Kind) error {
	if len(kinds) == 0 {
		return fault.Invalid.Errorf("there are no kinds: begin with DefaultSettings, or add DefaultKind")
	}
	if len(kinds) > maxIndex {
		return fault.Limit.Errorf("there are %d kinds: the limit is %d", len(kinds), maxIndex)
	}
	for i, k := range kinds {
		if err := k.Validate(); err != nil {
			return fault.Invalid.Wrap(err)
		}
		if !(float32(k.Priority) > 0 && k.Priority <= maxScale) {
			return fault.Invalid.Errorf("kind %d: priority is %v: use a number above 0, up to %v", i, float32(k.Priority), maxScale)
		}
		if err := inRange("layer", float64(k.Layer), 0, 31); err != nil {
			return fault.Invalid.Errorf("kind %d: %w", i, err)
		}
	}
	return nil
}
